// Package imports finds the @paths in a file of instructions, as Claude Code does.
package imports

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Mention is an @ that a path may follow. Most are prose: @team, @types/node.
type Mention struct {
	At    int // The offset of the @.
	Place Place
	// Paths are what the client looks for. An item of a list is read with and without its marks, so there can be two.
	Paths []Path
}

// Path is a path as the client reads it.
type Path struct {
	Span source.Span
	Text string // Without escapes.
}

// Place is the sort of text that a mention stands in.
type Place uint8

// The places.
const (
	Prose  Place = iota
	HTML         // A block that a tag opens, where the client finds no import.
	Quoted       // Code or the like, which the client searches only by accident.
)

// Find returns the mentions of a file, in order. It leaves out an @ in quoted text that the client passes over too.
func Find(text string, v catalog.Version) []Mention {
	candidates := signsIn(text)
	if len(candidates) == 0 {
		return nil
	}
	l := readLayout(text, v)
	var mentions []Mention
	for _, at := range candidates {
		found := l.mention(at, v)
		if found.Place != Quoted || found.Paths != nil {
			mentions = append(mentions, found)
		}
	}
	return mentions
}

// signsIn returns the offset of each @ that is not in the middle of a word, as that of an address is.
func signsIn(text string) []int {
	var offsets []int
	for at := 0; ; at++ {
		skipped := strings.IndexByte(text[at:], '@')
		if skipped < 0 {
			return offsets
		}
		at += skipped
		if at == 0 || !isAlphanumeric(text[at-1]) {
			offsets = append(offsets, at)
		}
	}
}

func isAlphanumeric(c byte) bool {
	return c < utf8.RuneSelf && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)))
}

func (l *layout) mention(at int, v catalog.Version) Mention {
	found := Mention{At: at, Place: Quoted}
	if _, inHTML := holding(l.html, at); inHTML {
		found.Place = HTML
	}
	if run, inProse := holding(l.prose, at); inProse && !isEscaped(l.text[run.Start:at]) {
		found.Place = Prose
		before := l.text[run.Start:at]
		if startsWord(before) || endsInEscape(before) {
			found.add(l.text[:run.End], v)
		}
	}
	if run, isVerbatim := holding(l.verbatim, at); isVerbatim && startsWord(l.text[run.Start:at]) {
		found.add(l.text[:run.End], v)
	}
	return found
}

func startsWord(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return before == "" || js.IsSpace(last)
}

// isEscaped reports whether a backslash escapes the character that follows a text.
func isEscaped(before string) bool {
	backslashes := len(before) - len(strings.TrimRight(before, `\`))
	return backslashes%2 == 1
}

// endsInEscape reports whether a text ends in an escaped mark, after which a new run of prose starts.
func endsInEscape(before string) bool {
	last := len(before) - 1
	return strings.IndexByte("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", before[last]) >= 0 && isEscaped(before[:last])
}

// add reads the path after the mention's @, in a text that ends where the client stops reading.
func (m *Mention) add(text string, v catalog.Version) {
	start := m.At + 1
	written, _, _ := strings.Cut(firstWord(text[start:]), "#")
	bare := strings.TrimRight(written, ".,;:!?)]}")
	if v >= catalog.ImportDropsPunctuation && Extension(bare) == ".md" {
		written = bare
	}
	found := Path{source.Span{Start: start, End: start + len(written)}, strings.ReplaceAll(written, `\ `, " ")}
	if startsPath(written) && !slices.Contains(m.Paths, found) {
		m.Paths = append(m.Paths, found)
	}
}

// firstWord returns a text up to a space or a backslash. A backslash before a plain space keeps both.
func firstWord(text string) string {
	for i, c := range text {
		isPair := strings.HasPrefix(text[i:], `\ `) || (c == ' ' && strings.HasSuffix(text[:i], `\`))
		if !isPair && (c == '\\' || js.IsSpace(c)) {
			return text[:i]
		}
	}
	return text
}

func startsPath(written string) bool {
	if written == "" || written == "/" {
		return false
	}
	return isAlphanumeric(written[0]) || strings.IndexAny(written, "._-/") == 0 || strings.HasPrefix(written, "~/")
}

// Extension returns that of a path with forward slashes, in lower case. A name such as .gitignore has none.
func Extension(name string) string {
	return strings.ToLower(path.Ext(strings.TrimPrefix(path.Base(name), ".")))
}

// IsText reports whether the client imports a file of that name.
func IsText(name string) bool {
	extension := Extension(name)
	return extension == "" || slices.Contains(catalog.ImportExtensions, extension)
}

// IsProse reports whether a name is that of a page of text, which people import far more often than code.
func IsProse(name string) bool {
	return slices.Contains([]string{".md", ".mdc", ".mdx", ".markdown", ".txt"}, Extension(filepath.ToSlash(name)))
}

// Spell returns a path as it is written after an @, or "" when no import can name it.
func Spell(name string) string {
	if !startsPath(name) {
		name = "./" + name
	}
	written := strings.ReplaceAll(name, " ", `\ `)
	if firstWord(written) != written || strings.Contains(written, "#") {
		return ""
	}
	return written
}

// IsBlank reports whether nothing of a file is sent.
func IsBlank(text string, v catalog.Version) bool {
	body := js.Trim(text[bodyStart(text, v):])
	return body == "" || (strings.HasPrefix(body, "<!--") && Sent(text, v) == "")
}

// Sent returns what the client sends of a file: no frontmatter, and no comment that starts a block.
func Sent(text string, v catalog.Version) string {
	if !strings.Contains(text, "<!--") {
		return js.Trim(text[bodyStart(text, v):])
	}
	l := readLayout(text, v)
	cuts := []source.Edit{{Span: source.Span{End: l.body}}}
	for _, comment := range l.comments {
		rest := source.Span{Start: comment.End, End: source.NextLine(text, comment.End)}
		if js.Trim(rest.In(text)) == "" {
			comment.End = len(text) - len(strings.TrimLeft(text[rest.End:], "\r\n"))
		}
		cuts = append(cuts, source.Edit{Span: comment})
	}
	return js.Trim(source.Apply(text, cuts))
}
