// Package document judges a file against the fields of its kind, as a client of one version does.
// It gives a tree and its flaws, as data. Package markdown does the same for frontmatter, so that
// cc-statusline need not link a YAML parser.
package document

import (
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Document is a file, or one of the definitions in a file that holds several.
type Document struct {
	Kind    *catalog.Kind
	Version catalog.Version
	Text    string // Spans point into it. It differs from the saved bytes when those are UTF-16.

	// Root is what was written, whether or not the client takes it. It is nil when there is a Problem, or nothing.
	Root    *jsontree.Value
	Problem *Problem
	Loads   bool
	Nodes   []*Node // Root and what the client looks at below it, parents first.
	Flaws   []Flaw
	// LostWithHooks is a key that is dropped because the hooks are.
	LostWithHooks string

	Parts []*Document     // The definitions, if the kind has Names.
	Entry jsontree.Member // Of a part: its name, and Root.

	Header  source.Span   // Of frontmatter: the text between the fences.
	Body    source.Span   // Of frontmatter: the rest, trimmed.
	Rescued []source.Span // The values that the client put in quotes, to make the YAML parse.

	lost     map[*jsontree.Value]bool
	standIns []standIn
	notAMap  *jsontree.Value // What a JSON file holds in place of Root.
}

// Problem is why the client finds no keys in a file.
type Problem struct {
	Cause     ProblemCause
	Span      source.Span
	Detail    string // The parser's phrase.
	Removable bool   // Deleting Span removes this problem and loses no value.
}

// ProblemCause is the kind of a Problem.
type ProblemCause uint8

// The causes of a Problem.
const (
	NoOpener ProblemCause = iota + 1
	NoCloser
	TooLarge
	BadSyntax
	NotAMap
	Unread // The client never opens the file, or can't.
)

// Has reports whether the document has a problem with that cause.
func (d *Document) Has(cause ProblemCause) bool { return d.Problem != nil && d.Problem.Cause == cause }

// ReadJSON reads the saved text of a file whose kind is written in JSON.
func ReadJSON(kind *catalog.Kind, saved string, v catalog.Version) *Document {
	d := &Document{Kind: kind, Version: v, Text: saved}
	if kind.Syntax == catalog.SettingsJSON {
		if IsUTF16(saved) {
			d.Text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(saved[:len(saved)&^1])
		}
		d.Loads = js.Trim(d.Text) == ""
		if d.Loads {
			return d
		}
	}
	switch root, err := jsontree.Parse(d.Text); {
	case kind.Syntax == catalog.BareJSON && strings.HasPrefix(saved, source.BOM):
		d.Problem = &Problem{BadSyntax, source.Span{End: len(source.BOM)}, "it starts with a byte-order mark", true}
	case err != nil:
		d.Problem = &Problem{BadSyntax, err.Span, err.Message, err.Removable}
	case root.Kind != jsontree.Object:
		d.Problem = &Problem{Cause: NotAMap, Span: root.Span, Detail: root.Kind.String()}
		d.notAMap = root
	default:
		d.Judge(root)
	}
	return d
}

// IsUTF16 reports whether a file is saved as Windows PowerShell writes it.
func IsUTF16(saved string) bool { return strings.HasPrefix(saved, "\xff\xfe") }

// Judge makes root the document's Root, and finds its flaws.
func (d *Document) Judge(root *jsontree.Value) {
	d.Root = root
	d.Loads = true
	if d.Kind.Names == nil {
		d.walkRoot()
		return
	}
	for entry := range root.Effective() {
		part := &Document{Kind: d.Kind, Version: d.Version, Text: d.Text, Root: entry.Value, Entry: entry, Loads: true}
		part.walkRoot()
		d.Loads = d.Loads && part.Loads && TextFault(entry.Key, d.Kind.Names.Refuses) == 0
		d.Parts = append(d.Parts, part)
	}
	for _, part := range d.Parts {
		part.Loads = d.Loads
	}
}

// Definitions returns the document's parts, or itself if its kind has none.
func (d *Document) Definitions() []*Document {
	if d.Kind.Names != nil {
		return d.Parts
	}
	return []*Document{d}
}

// Member returns the member at a path of keys as the client reads it, unless it drops it.
// Its Value is nil when there is none.
func (d *Document) Member(path ...string) jsontree.Member {
	member := jsontree.Member{Value: d.Root}
	for _, key := range path {
		member = member.Value.Member(key)
		at := slices.IndexFunc(d.standIns, func(s standIn) bool { return s.written == member.Value })
		if at >= 0 {
			member.Value = d.standIns[at].read
		}
		if d.Drops(member.Value) {
			return jsontree.Member{}
		}
	}
	return member
}

// Drops reports whether a flaw loses that very value.
func (d *Document) Drops(value *jsontree.Value) bool { return d.lost[value] }

// Value returns what the client makes of a top-level key.
func (d *Document) Value(name string) Reading {
	if value := d.Root.Get(name); value != nil {
		if field := d.Kind.Field(name); field != nil {
			return Read(d.Kind, field, value, d.Version)
		}
	}
	return Reading{}
}

// MeantHeader returns the Header as its author sees it: up to a line of dashes,
// even if the client stops at dashes amid a line.
func (d *Document) MeantHeader() source.Span {
	end := source.LineAt(d.Text, d.Header.End).Start
	for line := range strings.Lines(d.Text[end:]) {
		if strings.HasPrefix(js.Trim(line), "---") {
			return source.Span{Start: d.Header.Start, End: end}
		}
		end += len(line)
	}
	closer := d.Text[d.Header.End:source.LineAt(d.Text, d.Header.End).End]
	if js.Trim(strings.TrimLeft(closer, "-")) != "" {
		return source.Span{Start: d.Header.Start, End: end} // Amid text, so they close nothing.
	}
	return d.Header
}

// Conflict returns the first marker of a merge conflict among the keys. One in a prompt may be an example.
func (d *Document) Conflict() (line source.Span, found bool) {
	end := len(d.Text)
	switch {
	case d.Has(NoOpener):
		end = source.NextLine(d.Text, 0)
	case d.Header != source.Span{}:
		end = d.MeantHeader().End
	}
	at := len(d.Text) - len(strings.TrimPrefix(d.Text, source.BOM))
	for text := range strings.Lines(d.Text[at:max(at, end)]) {
		switch marker, _, _ := strings.Cut(strings.TrimRight(text, "\r\n"), " "); marker {
		case "<<<<<<<", "|||||||", "=======", ">>>>>>>":
			return source.Span{Start: at, End: source.LineAt(d.Text, at).End}, true
		}
		at += len(text)
	}
	return source.Span{}, false
}
