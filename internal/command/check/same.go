package check

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

// traits are what a diagnostic is known by when its lines have moved.
type traits struct {
	message string
	line    string
	around  string
}

// likenesses are the ways in which two diagnostics of a rule may be one, the surest first. So of two that
// read alike, it is the one among new lines that counts as new.
var likenesses = []func(now, old *described) bool{
	func(now, old *described) bool { return now.traits == old.traits },
	func(now, old *described) bool { return now.message == old.message && now.line == old.line },
	func(now, old *described) bool { return now.message == old.message },
	// The message may name a file that was renamed, or a consequence that has changed.
	func(now, old *described) bool { return now.line == old.line },
	// Some of its places were mended, the first perhaps among them.
	func(now, old *described) bool { return len(old.Related) > 0 && !now.marksMoreThan(old) },
}

// markOld marks the diagnostics of now for which one of before is left. Each excuses only one.
func markOld(now, before []*described) {
	now = slices.Clone(now)
	before = slices.Clone(before)
	for _, isAlike := range likenesses {
		now = slices.DeleteFunc(now, func(d *described) bool {
			at := slices.IndexFunc(before, func(old *described) bool {
				return d.Rule == old.Rule && isAlike(d, old) && !d.isWorseThan(old)
			})
			if at < 0 {
				return false
			}
			before = slices.Delete(before, at, at+1)
			d.isOld = true
			return true
		})
	}
}

type described struct {
	lint.Diagnostic
	traits
	// marks counts the texts that it points at. A mistake that is repeated is one diagnostic, with a
	// related place for each time.
	marks map[string]int
	isOld bool
}

func (d *described) isWorseThan(old *described) bool {
	return d.Severity > old.Severity || (len(d.Related) > 0 && d.marksMoreThan(old))
}

func (d *described) marksMoreThan(old *described) bool {
	for text, count := range d.marks {
		if count > old.marks[text] {
			return true
		}
	}
	return false
}

func describe(snapshot *project.Snapshot, file checked) []*described {
	all := make([]*described, len(file.found))
	for i, d := range file.found {
		all[i] = &described{Diagnostic: d, traits: traitsOf(file, d), marks: marksOf(snapshot, file, d)}
	}
	return all
}

func traitsOf(file checked, d lint.Diagnostic) traits {
	line := source.LineAt(file.Text, d.Span.Start)
	above := source.LineAt(file.Text, max(0, line.Start-len("\r\n")))
	below := source.LineAt(file.Text, source.NextLine(file.Text, line.End))
	marked := d.Span.In(file.Text)
	t := traits{
		message: withoutFigures(d.Message),
		line:    bare(line.In(file.Text)) + "\n" + bare(marked),
		around:  bare(above.In(file.Text)) + "\n" + bare(below.In(file.Text)),
	}
	if d.Span.Start == 0 && !strings.ContainsFunc(marked, unicode.IsLetter) {
		// What is said of a whole file marks nothing of its own. Only its message tells it apart.
		t.line = withoutPath(t.message, file.Path)
	}
	return t
}

func marksOf(snapshot *project.Snapshot, file checked, d lint.Diagnostic) map[string]int {
	marks := map[string]int{withoutSpace(d.Span.In(file.Text)): 1}
	for _, related := range d.Related {
		text := file.Text
		if related.Path != file.Path {
			text, _ = snapshot.Read(related.Path) // One that can't be read marks nothing.
		}
		marked := ""
		if related.Span.End <= len(text) {
			marked = related.Span.In(text)
		}
		marks[withoutSpace(marked)]++
	}
	return marks
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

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
