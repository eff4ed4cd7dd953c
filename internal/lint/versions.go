package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// versionRun is a range of versions on which a file gets the same diagnostics.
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
	last := len(before) - 1
	return append(before[:last], splitVersions(before[last], high, check)...)
}

func sameDiagnostic(a, b Diagnostic) bool {
	return sameMistake(a, b) && a.Message == b.Message && a.olderClient == b.olderClient
}

func sameMistake(a, b Diagnostic) bool {
	return a.Span == b.Span && a.Rule == b.Rule && a.Severity == b.Severity && a.Effect == b.Effect
}

// versionRange is the versions that have a mistake and, if it is a mismatch, all do the same with it.
type versionRange struct {
	first, last catalog.Version
	olderClient string
}

// mistake is a diagnostic with the versions that have it.
type mistake struct {
	Diagnostic
	ranges []versionRange
}

// mergeVersions gives one diagnostic for each mistake: its worst, with the versions that have it.
func mergeVersions(runs []versionRun, target config.Target) []Diagnostic {
	var mistakes []*mistake
	for _, run := range runs {
		earlier := mistakes
		for _, d := range run.found {
			here := versionRange{run.first, run.last, d.olderClient}
			if known := findMistake(earlier, d); known != nil {
				known.merge(d, here)
			} else {
				mistakes = append(mistakes, &mistake{d, []versionRange{here}})
			}
		}
	}
	var merged []Diagnostic
	for _, m := range mistakes {
		m.Message += versionNote(m.ranges, target)
		merged = append(merged, m.Diagnostic)
	}
	return merged
}

// findMistake returns what an older client's diagnostics have most like d in its place, or nil.
func findMistake(earlier []*mistake, d Diagnostic) *mistake {
	samePlace := func(a, b Diagnostic) bool { return a.Span == b.Span }
	for _, alike := range []func(a, b Diagnostic) bool{sameDiagnostic, sameMistake, samePlace} {
		for _, m := range earlier {
			if alike(m.Diagnostic, d) {
				return m
			}
		}
	}
	return nil
}

func (m *mistake) merge(d Diagnostic, here versionRange) {
	isNoBetter := cmp.Or(cmp.Compare(d.Severity, m.Severity), cmp.Compare(d.Effect, m.Effect)) >= 0
	switch {
	case sameMistake(m.Diagnostic, d): // At most the wording differs, and that for the older client is the stricter.
		m.extend(here)
	case d.olderClient != "" && d.Message == m.Message: // One mismatch, which costs more on some versions.
		m.Severity = max(m.Severity, d.Severity)
		m.Effect = max(m.Effect, d.Effect)
		m.extend(here)
	case isNoBetter:
		*m = mistake{d, []versionRange{here}}
	}
}

func (m *mistake) extend(next versionRange) {
	last := &m.ranges[len(m.ranges)-1]
	if last.olderClient == next.olderClient {
		last.last = next.last
		return
	}
	m.ranges = append(m.ranges, next)
}

func versionNote(ranges []versionRange, target config.Target) string {
	first := ranges[0]
	if first.olderClient == "" {
		if first.first == target.Low && first.last == target.High {
			return ""
		}
		return " (on " + first.versions(target) + ")"
	}
	clauses := make([]string, len(ranges))
	for i, r := range ranges {
		outcome := r.olderClient
		if r.first != r.last {
			outcome = plural(outcome)
		}
		clauses[i] = r.versions(target) + ", which " + outcome
	}
	link := "allows"
	if target.Source == config.FromInstalled {
		link = "is"
	}
	return fmt.Sprintf("; %s %s %s", target.Source, link, strings.Join(clauses, ", and "))
}

func (r versionRange) versions(target config.Target) string {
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

// plural turns "ignores it" into "ignore it", and "won't load it" into itself.
func plural(clause string) string {
	verb, rest, _ := strings.Cut(clause, " ")
	return strings.TrimSuffix(verb, "s") + " " + rest
}
