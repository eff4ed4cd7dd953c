package ide

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/project"
)

// Change is edits to files where they are now, and then moves.
type Change struct {
	Files []FileChange
	Moves []Move
}

// FileChange is the edits to one file. They don't overlap.
type FileChange struct {
	In    *Document
	Edits []source.Edit
}

// Move gives a file or a folder another place.
type Move struct{ From, To string }

// plan is what is to become of names and places. Every file follows from it.
type plan struct {
	renamings []renaming
	moves     []Move
}

// renaming is a definition and its new names.
type renaming struct {
	in     *Document
	before *project.Definition
	// names are its name and its alias, where they change.
	names []newName
	// key is the edit to the name that the definition itself spells out, if any.
	key []source.Edit
}

func (r renaming) isOfAgent() bool { return r.before.Subject == catalog.NamesAgents }

type newName struct{ old, new string }

// Moved returns the edits that keep names and paths pointing to what the editor is about to move.
// The error tells of the files that can't follow. The change has the others.
func (w *Workspace) Moved(moves []Move) (*Change, error) {
	p := &plan{moves: moves}
	for _, d := range w.Documents {
		if p.moved(d.Path) == d.Path {
			continue
		}
		if r, isRenamed := p.renamingByMove(d); isRenamed {
			p.renamings = append(p.renamings, r)
		}
	}
	files, problems := w.follow(p)
	return &Change{Files: files}, errors.Join(problems...)
}

// moved returns where a path is afterwards.
func (p *plan) moved(path string) string {
	for _, move := range p.moves {
		if rest, isBelow := host.Below(move.From, path); isBelow {
			return filepath.Join(move.To, rest)
		}
	}
	return path
}

// movedFile returns a file in its new place. It reports false when the client won't look for it there.
func (p *plan) movedFile(d *Document) (file project.File, isFound bool) {
	file = d.File
	file.Path = p.moved(d.Path)
	file.Top = p.moved(d.Top)
	file.Plugin.Dir = p.moved(d.Plugin.Dir)
	if file.Path == d.Path || file.Top != d.Top {
		return file, true
	}
	if d.Snapshot.Listing(&d.File) == project.ListedByPath { // The listing follows it.
		file.Top = filepath.Dir(file.Path)
		return file, true
	}
	placed := d.Snapshot.Classify(file.Path)
	if placed.Kind == nil {
		return file, false
	}
	return *placed.With(d.Text), true
}

// defineMoved returns what a file defines in its new place, once its own name is edited. It may be nil.
func (p *plan) defineMoved(d *Document, key []source.Edit) *project.Definition {
	file, isFound := p.movedFile(d)
	if !isFound {
		return nil
	}
	return d.Snapshot.Define(file.With(source.Apply(d.Text, key)), d.Target.High)
}

func (p *plan) renamingByMove(d *Document) (r renaming, isRenamed bool) {
	before := d.Snapshot.Define(&d.File, d.Target.High)
	after := p.defineMoved(d, nil)
	if before == nil || after == nil || after.Subject != before.Subject || after.Name == before.Name {
		return r, false
	}
	// A "name" that repeats the place's goes on repeating it.
	key := d.editNameKey(before, ownPart(before, before.Name), ownPart(after, after.Name))
	withKey := p.defineMoved(d, key)
	if withKey != nil && withKey.Name == after.Name {
		return newRenaming(d, before, withKey, key), true
	}
	return newRenaming(d, before, after, nil), true
}

func newRenaming(in *Document, before, after *project.Definition, key []source.Edit) renaming {
	r := renaming{in: in, before: before, key: key}
	if after.Name != before.Name {
		r.names = append(r.names, newName{before.Name, after.Name})
	}
	if before.Alias != "" && after.Alias != "" && after.Alias != before.Alias {
		r.names = append(r.names, newName{before.Alias, after.Alias})
	}
	return r
}

// editNameKey returns the edit to the "name" of a definition with a file of its own, if that ends in old.
func (d *Document) editNameKey(definition *project.Definition, old, new string) []source.Edit {
	written := d.parsed().Root.Get("name")
	if written == nil || !isEnding(old, written.AsText()) {
		return nil
	}
	return []source.Edit{{Span: d.lastIn(definition.NameSpan, old), New: new}}
}

// respell returns what a use of the definition becomes. One that leaves a prefix off still does, if that stays.
func (r *renaming) respell(mention project.Mention) string {
	for _, name := range r.names {
		switch {
		case mention.Subject == catalog.NamesServers:
			prefix := strings.TrimSuffix(mention.Name, mention.Form.Spell(name.old))
			return prefix + mention.Form.Spell(name.new)
		case isEnding(mention.Name, name.old):
			return strings.TrimPrefix(name.new, strings.TrimSuffix(name.old, mention.Name))
		}
	}
	return mention.Name
}

// follow returns the edits that a plan needs, and why some files can't have theirs.
func (w *Workspace) follow(p *plan) (files []FileChange, problems []error) {
	documents := w.withUnlisted(slices.ContainsFunc(p.renamings, renaming.isOfAgent))
	edits := make([][]source.Edit, len(documents))
	failures := make([]error, len(documents))
	host.InParallel(len(documents), func(i int) { edits[i], failures[i] = p.editsIn(documents[i]) })

	edited := map[string]bool{} // Links can make two documents of one file.
	for i, d := range documents {
		isAffected := edits[i] != nil || failures[i] != nil
		if !isAffected || !w.holds(d, d.Path) {
			continue
		}
		real := host.PathKey(d.Snapshot.Real(d.Path))
		if failures[i] != nil {
			problems = append(problems, fmt.Errorf("%s %w", d.Snapshot.Show(d.Path), failures[i]))
		}
		if edits[i] != nil && !edited[real] {
			edited[real] = true
			files = append(files, FileChange{d, edits[i]})
		}
	}
	return files, problems
}

// holds reports whether a path really lies in the workspace, wherever links lead.
func (w *Workspace) holds(from *Document, path string) bool {
	real := from.Snapshot.Real(path)
	return slices.ContainsFunc(w.Folders, func(folder string) bool {
		return host.Within(from.Snapshot.Real(folder), real)
	})
}

// editsIn returns the edits that are right by themselves, even when others can't be made.
func (p *plan) editsIn(d *Document) ([]source.Edit, error) {
	edits, err := p.namesIn(d)
	if err != nil {
		return nil, err
	}
	paths, err := p.pathsIn(d)
	return append(edits, paths...), cmp.Or(err, p.checkPatterns(d, edits))
}

var errNotOneName = errors.New("would not read the new name as one name; use letters, digits and dashes")

// namesIn rewrites the names in a file, and reads the result again to see that each still stands.
func (p *plan) namesIn(d *Document) (edits []source.Edit, err error) {
	var renamings []*renaming
	for i := range p.renamings {
		r := &p.renamings[i]
		if r.in == d {
			edits = append(edits, r.key...)
		}
		if d.mayUse(r.before) {
			renamings = append(renamings, r)
		}
	}
	if renamings == nil {
		return edits, nil
	}
	if err := d.mayHideUse(renamings); err != nil {
		return nil, err
	}
	var expected []string
	for _, mention := range d.mentions() {
		edit := source.Edit{Span: mention.Span, New: d.respell(mention, renamings)}
		expected = append(expected, edit.New)
		switch {
		case edit.New == mention.Name, slices.Contains(edits, edit):
		case mention.Span == mention.EntrySpan() && mention.Span.In(d.Source()) != mention.Name:
			return nil, fmt.Errorf("has %s in escapes; write it out first", source.Quote(mention.Name))
		default:
			edits = append(edits, edit)
		}
	}
	if edits != nil && !d.readsAs(edits, expected) {
		return nil, errNotOneName
	}
	return edits, nil
}

func (d *Document) respell(mention project.Mention, renamings []*renaming) string {
	for _, r := range renamings {
		if d.refersTo(mention, r.before) {
			return r.respell(mention)
		}
	}
	return mention.Name
}

// mayHideUse fails for a file whose keys can't be read, and have a name that is to change.
func (d *Document) mayHideUse(renamings []*renaming) error {
	parsed := d.parsed()
	if !parsed.Has(document.BadSyntax) {
		return nil
	}
	keys := parsed.Text
	if d.isMarkdown() {
		keys = parsed.Header.In(keys)
	}
	for _, r := range renamings {
		name := ownPart(r.before, r.before.Name)
		if r.in != d && strings.Contains(keys, name) {
			return fmt.Errorf("may use %s, but has a syntax error; mend that first", source.Quote(name))
		}
	}
	return nil
}

// readsAs reports whether the file still loads after edits, and then has exactly these names in it.
func (d *Document) readsAs(edits []source.Edit, names []string) bool {
	after := d.With(source.Apply(d.Source(), edits)).Parse(d.Target.High)
	isNamed := func(mention project.Mention, name string) bool { return mention.Name == name }
	return (after.Loads || !d.parsed().Loads) && slices.EqualFunc(project.Mentions(after.Document), names, isNamed)
}
