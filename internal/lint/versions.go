package lint

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// versionRun is a run of versions on which a file gets the same diagnostics.
type versionRun struct {
	first, last catalog.Version
	found       []Diagnostic
}

// splitVersions splits the versions from low to high by bisection. The client changes each behaviour
// once, so two versions that agree also agree with all between them.
func splitVersions(low, high versionRun, check func(catalog.Version) []Diagnostic) []versionRun {
	if slices.EqualFunc(low.found, high.found, sameDiagnostic) {
		return []versionRun{{low.first, high.last, high.found}}
	}
	if high.first-low.last == 1 {
		return []versionRun{low, high}
	}
	between := low.last + (high.first-low.last)/2
	middle := versionRun{between, between, check(between)}
	before := splitVersions(low, middle, check)
	return append(before[:len(before)-1], splitVersions(before[len(before)-1], high, check)...)
}

// firstVersion returns the first release after failing on which something works, if it works on the newest.
func firstVersion(failing catalog.Version, works func(catalog.Version) bool) (catalog.Version, bool) {
	if failing >= catalog.Newest || !works(catalog.Newest) {
		return 0, false
	}
	return failing + catalog.Version(sort.Search(int(catalog.Newest-failing), func(i int) bool { return works(failing + catalog.Version(i)) })), true
}

func sameDiagnostic(a, b Diagnostic) bool {
	return sameMistake(a, b) && a.Message == b.Message && a.olderClient == b.olderClient
}

func sameMistake(a, b Diagnostic) bool {
	return a.Span == b.Span && a.Rule == b.Rule && a.Severity == b.Severity && a.Effect == b.Effect
}

// stretch is the versions that have a mistake and, if it is a mismatch, all do the same with it.
type stretch struct {
	first, last catalog.Version
	olderClient string
}

// mergeVersions gives one diagnostic for each mistake: its worst, with the versions that have it.
func mergeVersions(all []versionRun, target config.Target) []Diagnostic {
	var merged []Diagnostic
	var spread [][]stretch
	for _, e := range all {
		earlier := len(merged)
		for _, d := range e.found {
			here := stretch{e.first, e.last, d.olderClient}
			at := slices.IndexFunc(merged[:earlier], func(m Diagnostic) bool { return sameDiagnostic(m, d) })
			if at < 0 { // Only the wording differs, and that for the older client is the stricter.
				at = slices.IndexFunc(merged[:earlier], func(m Diagnostic) bool { return sameMistake(m, d) })
			}
			if at >= 0 {
				spread[at] = extend(spread[at], here)
				continue
			}
			at = slices.IndexFunc(merged[:earlier], func(m Diagnostic) bool { return m.Span == d.Span })
			if at < 0 {
				merged, spread = append(merged, d), append(spread, []stretch{here})
				continue
			}
			switch {
			case d.olderClient != "" && d.Message == merged[at].Message: // One mismatch, which costs more on some versions.
				merged[at].Severity, merged[at].Effect = max(merged[at].Severity, d.Severity), max(merged[at].Effect, d.Effect)
				spread[at] = extend(spread[at], here)
			case cmp.Or(cmp.Compare(d.Severity, merged[at].Severity), cmp.Compare(d.Effect, merged[at].Effect)) >= 0:
				merged[at], spread[at] = d, []stretch{here}
			}
		}
	}
	for i := range merged {
		merged[i].Message += versionNote(spread[i], target)
	}
	return merged
}

func extend(runs []stretch, next stretch) []stretch {
	if last := &runs[len(runs)-1]; last.olderClient == next.olderClient {
		last.last = next.last
		return runs
	}
	return append(runs, next)
}

func versionNote(runs []stretch, target config.Target) string {
	if only := runs[0]; only.olderClient == "" {
		if only.first == target.Low && only.last == target.High {
			return ""
		}
		return " (on " + only.versions(target) + ")"
	}
	clauses := make([]string, len(runs))
	for i, r := range runs {
		outcome := r.olderClient
		if r.first == r.last {
			outcome = singular(outcome)
		}
		clauses[i] = r.versions(target) + ", which " + outcome
	}
	link := "allows"
	if target.Source == config.FromInstalled {
		link = "is"
	}
	return fmt.Sprintf("; %s %s %s", target.Source, link, strings.Join(clauses, ", and "))
}

func (r stretch) versions(target config.Target) string {
	switch {
	case r.last == target.High && target.Open:
		return r.first.String() + " and later"
	case r.last == r.first:
		return r.first.String()
	case r.last.IsRelease():
		return r.first.String() + " to " + r.last.String()
	}
	return r.first.String() + " up to " + (r.last + 1).String()
}

// singular turns "ignore it" into "ignores it".
func singular(clause string) string {
	return strings.Replace(clause, " ", "s ", 1)
}
