package check

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// traits are what a diagnostic is known by when its lines have moved.
type traits struct {
	rule    string
	message string
	line    string
	around  string
}

// likenesses are the ways in which two diagnostics may be one, the surest first. So of two that
// read alike, it is the one among new lines that counts as new.
var likenesses = []func(traits) traits{
	func(t traits) traits { return t },
	func(t traits) traits { return traits{rule: t.rule, message: t.message, line: t.line} },
	func(t traits) traits { return traits{rule: t.rule, message: t.message} },
	// The message may name a file that was renamed, or a consequence that has changed.
	func(t traits) traits { return traits{rule: t.rule, line: t.line} },
}

// unmatched returns the diagnostics of now for which none of before is left. Each excuses only one.
func unmatched(now, before checked) []lint.Diagnostic {
	fresh := describe(now)
	old := describe(before)
	for _, likeness := range likenesses {
		fresh = slices.DeleteFunc(fresh, func(d described) bool {
			at := slices.IndexFunc(old, func(o described) bool {
				return likeness(o.traits) == likeness(d.traits) && !d.isWorseThan(o)
			})
			if at < 0 {
				return false
			}
			old = slices.Delete(old, at, at+1)
			return true
		})
	}
	found := make([]lint.Diagnostic, len(fresh))
	for i, d := range fresh {
		found[i] = d.Diagnostic
	}
	return found
}

type described struct {
	lint.Diagnostic
	traits
	places int // A mistake that a file repeats is one diagnostic, with a related place for each time.
}

func (d described) isWorseThan(old described) bool {
	return d.Severity > old.Severity || d.places > old.places
}

func describe(file checked) []described {
	all := make([]described, len(file.found))
	for i, d := range file.found {
		line := source.LineAt(file.Text, d.Span.Start)
		above := source.LineAt(file.Text, max(0, line.Start-len("\r\n")))
		below := source.LineAt(file.Text, source.NextLine(file.Text, line.End))
		all[i].Diagnostic = d
		all[i].traits = traits{
			rule:    d.Rule,
			message: withoutFigures(d.Message),
			line:    bare(line.In(file.Text)) + "\n" + bare(d.Span.In(file.Text)),
			around:  bare(above.In(file.Text)) + "\n" + bare(below.In(file.Text)),
		}
		if d.Span.Start == 0 {
			// What is said of a whole file marks nothing of its own. Only its message tells it apart.
			all[i].line = withoutPath(all[i].message, file.Path)
		}
		for _, related := range d.Related {
			if related.Path == file.Path {
				all[i].places++
			}
		}
	}
	return all
}

// bare leaves out what changes in a line when it is moved, or another is put after it.
func bare(line string) string { return strings.Trim(line, " \t\r,") }

// withoutFigures leaves out line numbers and sizes, but no figure in the user's quoted text.
func withoutFigures(message string) string {
	isQuoted := false
	return strings.Map(func(r rune) rune {
		if r == '"' {
			isQuoted = !isQuoted
		}
		if !isQuoted && (unicode.IsDigit(r) || r == ',') {
			return -1
		}
		return r
	}, message)
}

// withoutPath leaves out the words that name the file, its folder or a place for it.
func withoutPath(message, path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	folder := filepath.Base(filepath.Dir(path))
	words := slices.DeleteFunc(strings.Fields(message), func(word string) bool {
		word = strings.Trim(word, `"'.,;:`)
		return word == name || word == folder || word == filepath.Base(path) || strings.Contains(word, "/")
	})
	return strings.Join(words, " ")
}
