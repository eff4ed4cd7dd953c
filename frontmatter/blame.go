package frontmatter

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/source"
)

// blame picks the fault to show when every try has failed. The first try's may be on a line that
// the rescue mends, and the last try's on a sound line that the rescue broke.
func blame(written draft, first *Problem, all []quoting, version catalog.Version) *Problem {
	mending := slices.DeleteFunc(all, func(q quoting) bool { return opensBlock(q.value, written.text[q.end():]) })
	mended := written.edited(rescueEdits(written.text, mending))
	if _, problem := mended.read(version); problem != nil && problem.Cause == Syntax {
		return problem
	}
	return &Problem{Syntax, first.Span, first.Detail + ", and the retry with values in quotes breaks a value of several lines"}
}

// opensBlock reports whether value is YAML that goes on in the lines below it.
func opensBlock(value, below string) bool {
	next := strings.TrimLeft(below, "\r\n")
	return strings.IndexByte(`|>&!#"'[{`, value[0]) >= 0 && next != "" && strings.IndexByte(" \t-]}", next[0]) >= 0
}

// entryStart returns the start of the last unindented line at or before offset.
func entryStart(text string, offset int) int {
	start := source.LineAt(text, offset).Start
	for start > 0 && (start == len(text) || isSpace(text[start])) {
		start = source.LineAt(text, start-1).Start
	}
	return start
}
