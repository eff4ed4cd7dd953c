package lint

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// whyNotClean is the second clause: the result checks clean. It loads, and has no new error or
// warning. A file whose keys start to count has no warning at all, and nothing that may be meant
// as a limit and isn't one. That it has no key that we don't know follows from the first clause.
func (t *trial) whyNotClean() string {
	tolerated := map[string]int{}
	if !t.startsToCount() {
		for _, d := range t.checker.Check(t.file) {
			tolerated[identity(&d)]++
		}
	}
	for _, d := range t.checker.Check(t.fixed) {
		tolerated[identity(&d)]--
		if d.Severity >= Warning && tolerated[identity(&d)] < 0 {
			return "the result would still be wrong: " + d.Message
		}
	}
	if !t.after.Loads || (t.after.Problem != nil && t.after.Text != "") {
		return "Claude Code would still not take the file"
	}
	if !t.startsToCount() {
		return ""
	}
	for _, definition := range t.after.Definitions() {
		if key := strayLimit(definition); key != "" {
			return "the file would then load without the " + source.Quote(key) + " that it seems meant to have"
		}
	}
	return ""
}

// identity is the same for a mistake before and after a fix, which may move it, or ease a mismatch.
func identity(d *Diagnostic) string {
	if d.Rule == MismatchRule && len(d.Keys) > 0 {
		return d.Rule + " " + strings.Join(d.Keys, " ")
	}
	return d.Message
}

// startsToCount reports whether the client has not been reading the file's keys, or not all of them.
func (t *trial) startsToCount() bool {
	sameBody := t.before.Body.In(t.before.Text) == t.after.Body.In(t.after.Text)
	return !t.before.Loads || t.before.Root == nil || !sameBody
}
