package ide

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
)

// Workspace is the files among which names and paths are followed.
type Workspace struct {
	Documents []*Document
	Folders   []string // What lies in none of these is read, and never changed.
}

// withUnlisted returns the documents, and the other files that may use a name. Only an agent is
// named in a skill's other pages, and finding those means a look into every skill's folder.
func (w *Workspace) withUnlisted(isForAgent bool) []*Document {
	all := w.withImported()
	if !isForAgent {
		return all
	}
	pages := make([][]project.File, len(w.Documents))
	host.InParallel(len(pages), func(i int) { pages[i] = w.Documents[i].Snapshot.PagesOf(&w.Documents[i].File) })
	for i, d := range w.Documents {
		for _, page := range pages[i] {
			if !slices.ContainsFunc(all, func(other *Document) bool { return other.Path == page.Path }) {
				document := *d
				document.File = page
				all = append(all, &document)
			}
		}
	}
	return all
}

// withImported returns the documents, and the files that they import. Those are instructions too, wherever they lie.
func (w *Workspace) withImported() []*Document {
	all := slices.Clone(w.Documents)
	for _, d := range w.Documents {
		if !d.Kind.Imports {
			continue
		}
		for _, imported := range d.Snapshot.Imports(&d.File, d.Target.High) {
			isSame := func(other *Document) bool { return other.Path == imported.Path }
			if imported.From == nil || imported.Fate != project.Sent || slices.ContainsFunc(all, isSame) {
				continue
			}
			document := *d
			document.File = project.File{Path: imported.Path, Kind: catalog.Instructions, Text: imported.Text}
			all = append(all, &document)
		}
	}
	return all
}

// Name is the name of an agent, a skill, an output style or an MCP server, at a cursor.
type Name struct {
	// Text has no plugin's or folder's prefix. It is the part that a rename changes.
	Text string
	// Span is where that part is written. It is empty in a file whose place gives the name.
	Span source.Span

	mention    project.Mention
	definition *project.Definition // Nil for a name that is built in, or defined where we can't see.
	in         *Document
}

func (n *Name) subject() catalog.Subject {
	if n.definition != nil {
		return n.definition.Subject
	}
	return n.mention.Subject
}

// Reference is the places where one file uses a name.
type Reference struct {
	In    *Document
	Spans []source.Span
}

// NameAt returns the name at offset, or nil. Elsewhere in the keys of a definition, it is that file's own.
func (d *Document) NameAt(offset int) *Name {
	for _, mention := range d.mentions() {
		if mention.Span.Touches(offset) {
			return d.usedName(mention)
		}
	}
	for _, definition := range d.Definitions() {
		name := &Name{Text: ownPart(definition, definition.Name), definition: definition, in: d}
		written := definition.NameSpan
		switch {
		case written.End > 0 && written.Touches(offset):
			if definition.Alias != "" {
				name.Text = ownPart(definition, definition.Alias)
			}
			name.Span = d.lastIn(written, name.Text)
			return name
		case definition.HasOwnFile() && offset <= source.LineAt(d.Text, d.parsed().Header.End).End:
			name.Span = source.At(offset)
			return name
		}
	}
	return nil
}

func (d *Document) usedName(mention project.Mention) *Name {
	name := &Name{Text: mention.Name, Span: mention.Span, mention: mention, definition: d.resolve(mention), in: d}
	if found := name.definition; found != nil {
		name.Text = ownPart(found, found.Name)
		if found.Alias != "" && !isEnding(mention.Name, found.Name) {
			name.Text = ownPart(found, found.Alias)
		}
		name.Span = d.lastIn(mention.Span, mention.Form.Spell(name.Text))
	}
	return name
}

// lastIn returns the last place of a text within a span, or else the span.
func (d *Document) lastIn(span source.Span, text string) source.Span {
	at := strings.LastIndex(span.In(d.Source()), text)
	if at < 0 {
		return span
	}
	return source.Span{Start: span.Start + at, End: span.Start + at + len(text)}
}

// ownPart returns one of a definition's names without the prefix that its plugin and its folders give.
func ownPart(definition *project.Definition, name string) string {
	hasPrefix := definition.Scope == catalog.PluginScope || definition.Subject == catalog.NamesSkills
	if !hasPrefix {
		return name
	}
	return name[strings.LastIndexByte(name, ':')+1:]
}

// isEnding reports whether a name is the full one, or that less some of its prefix.
func isEnding(name, full string) bool { return strings.HasSuffix(":"+full, ":"+name) }

// Definitions returns what the file defines.
func (d *Document) Definitions() []*project.Definition {
	return d.Snapshot.Definitions(&d.File, d.Target.High)
}

func (d *Document) mentions() []project.Mention { return project.Mentions(d.parsed().Document) }

// mayName is false for a file that need not be parsed to see that it lacks a name, as most do.
func (d *Document) mayName(subject catalog.Subject, name string) bool {
	if !d.isMarkdown() {
		return true
	}
	keys := d.roughKeys()
	if strings.Contains(keys, `\x`) || strings.Contains(keys, `\u`) { // An escape may stand for any letter.
		return true
	}
	if subject != catalog.NamesAgents { // A body names nothing else, and is most of a file.
		return strings.Contains(keys, longestWord(name))
	}
	return strings.Contains(d.Text, longestWord(name))
}

func (d *Document) mayHavePattern(subject catalog.Subject) bool {
	if !d.isMarkdown() {
		return true
	}
	keys := d.roughKeys()
	return strings.Contains(keys, catalog.Matcher.Name) || (strings.Contains(keys, "*") && mayHaveRuleOf(subject, keys))
}

func mayHaveRuleOf(subject catalog.Subject, keys string) bool {
	if subject == catalog.NamesServers {
		return strings.Contains(keys, agent.MCPPrefix)
	}
	for before := range strings.SplitSeq(keys, "(") {
		tool := before[strings.LastIndexAny(before, " \t\n,[\"'")+1:]
		if catalog.NamedInRules(tool) == subject {
			return true
		}
	}
	return false
}

// roughKeys returns at least the frontmatter, without parsing it.
func (d *Document) roughKeys() string {
	_, keys, _ := strings.Cut(d.Text, "---")
	keys, _, _ = strings.Cut(keys, "\n---")
	return keys
}

// longestWord returns the part of a name that is likeliest to be rare, of those that no syntax spells differently.
func longestWord(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return catalog.ToolNamePart(string(r)) == "_" })
	return slices.MaxFunc(append(words, ""), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
}

func (d *Document) resolve(mention project.Mention) *project.Definition {
	return d.session().Lookup(&d.File, mention)
}

// Definition returns where a name is defined, or nil.
func (n *Name) Definition() *Location {
	if n.definition == nil {
		return nil
	}
	at := &Location{n.definition.File.Path, n.definition.NameSpan}
	text, _ := n.in.Snapshot.Read(at.Path) // If it has gone, its start will do.
	if at.Span.End <= len(text) {
		at.Span = withoutQuotes(text, at.Span)
	}
	return at
}

func withoutQuotes(text string, span source.Span) source.Span {
	if span.End-span.Start >= 2 && strings.ContainsRune(`"'`, rune(text[span.Start])) {
		return source.Span{Start: span.Start + 1, End: span.End - 1}
	}
	return span
}

// References returns the uses of what a name stands for, by any of its names.
func (w *Workspace) References(name *Name) []Reference {
	documents := w.withUnlisted(name.subject() == catalog.NamesAgents)
	references := make([]Reference, len(documents))
	host.InParallel(len(documents), func(i int) {
		references[i] = Reference{documents[i], documents[i].usesOf(name)}
	})
	return slices.DeleteFunc(references, func(r Reference) bool { return len(r.Spans) == 0 })
}

func (d *Document) usesOf(name *Name) (spans []source.Span) {
	if !d.mayMean(name) {
		return nil
	}
	for _, mention := range d.mentions() {
		if d.means(mention, name) && !slices.Contains(spans, mention.Span) {
			spans = append(spans, mention.Span)
		}
	}
	return spans
}

func (d *Document) mayMean(name *Name) bool {
	if name.definition != nil {
		return d.mayUse(name.definition)
	}
	return d.mayName(name.mention.Subject, name.Text)
}

func (d *Document) mayUse(definition *project.Definition) bool {
	if definition.Alias != "" && d.mayName(definition.Subject, ownPart(definition, definition.Alias)) {
		return true
	}
	return d.mayName(definition.Subject, ownPart(definition, definition.Name))
}

func (d *Document) means(mention project.Mention, name *Name) bool {
	if name.definition != nil {
		return d.refersTo(mention, name.definition)
	}
	isSameName := mention.Subject == name.mention.Subject && mention.Name == name.mention.Name
	return isSameName && d.resolve(mention) == nil
}

func (d *Document) refersTo(mention project.Mention, definition *project.Definition) bool {
	return mention.Subject == definition.Subject && d.Snapshot.Same(d.resolve(mention), definition)
}
