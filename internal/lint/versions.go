package lint

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/config"
)

// era is a run of versions on which a file gets the same diagnostics.
type era struct {
	first, last catalog.Version
	found       []Diagnostic
}

// eras splits the versions from low to high by bisection. The client changes each behaviour
// once, so two versions that agree also agree with all between them.
func eras(low, high era, check func(catalog.Version) []Diagnostic) []era {
	if slices.EqualFunc(low.found, high.found, sameDiagnostic) {
		return []era{{low.first, high.last, high.found}}
	}
	if high.first-low.last == 1 {
		return []era{low, high}
	}
	between := low.last + (high.first-low.last)/2
	middle := era{between, between, check(between)}
	before := eras(low, middle, check)
	return append(before[:len(before)-1], eras(before[len(before)-1], high, check)...)
}

// firstVersion returns the first release after failing on which something works, if it works on the newest.
func firstVersion(failing catalog.Version, works func(catalog.Version) bool) (catalog.Version, bool) {
	if failing >= catalog.Newest || !works(catalog.Newest) {
		return 0, false
	}
	return failing + catalog.Version(sort.Search(int(catalog.Newest-failing), func(i int) bool { return works(failing + catalog.Version(i)) })), true
}

func sameDiagnostic(a, b Diagnostic) bool {
	return sameMistake(a, b) && a.Message == b.Message
}

func sameMistake(a, b Diagnostic) bool {
	return a.Span == b.Span && a.Rule == b.Rule && a.Severity == b.Severity && a.Effect == b.Effect
}

// mergeEras gives one diagnostic for each mistake: its worst, with the versions that have it.
func mergeEras(all []era, target config.Target) []Diagnostic {
	var merged []Diagnostic
	var spread []era
	for _, e := range all {
		earlier := len(merged)
		for _, d := range e.found {
			at := slices.IndexFunc(merged[:earlier], func(m Diagnostic) bool { return sameDiagnostic(m, d) })
			if at < 0 { // Only the wording differs, and that for the older client is the stricter.
				at = slices.IndexFunc(merged[:earlier], func(m Diagnostic) bool { return sameMistake(m, d) })
			}
			if at >= 0 {
				spread[at].last = e.last
				continue
			}
			at = slices.IndexFunc(merged[:earlier], func(m Diagnostic) bool { return m.Span == d.Span })
			if at < 0 {
				merged, spread = append(merged, d), append(spread, e)
				continue
			}
			// One mismatch may cost more on some of the versions that have it.
			goesOn := d.olderClient != "" && d.olderClient == merged[at].olderClient && d.Message == merged[at].Message
			switch {
			case goesOn:
				merged[at].Severity, merged[at].Effect = max(merged[at].Severity, d.Severity), max(merged[at].Effect, d.Effect)
				spread[at].last = e.last
			case cmp.Or(cmp.Compare(d.Severity, merged[at].Severity), cmp.Compare(d.Effect, merged[at].Effect)) >= 0:
				merged[at], spread[at] = d, e
			}
		}
	}
	for i := range merged {
		merged[i].Message += versionNote(merged[i], spread[i], target)
	}
	return merged
}

func versionNote(d Diagnostic, e era, target config.Target) string {
	versions := e.first.String()
	switch {
	case e.last == target.High && target.Open:
		versions += " and later"
	case e.last != e.first && e.last.IsRelease():
		versions += " to " + e.last.String()
	case e.last != e.first:
		versions += " up to " + (e.last + 1).String()
	}
	if d.olderClient == "" {
		if e.first == target.Low && e.last == target.High {
			return ""
		}
		return " (on " + versions + ")"
	}
	verb, rest, _ := strings.Cut(d.olderClient, " ")
	if e.first == e.last {
		verb += "s"
	}
	link := "allows"
	if target.Source == config.FromInstalled {
		link = "is"
	}
	return fmt.Sprintf("; %s %s %s, which %s %s", target.Source, link, versions, verb, rest)
}
