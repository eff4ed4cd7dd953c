package ide

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/project"
)

// CanRename says why a name can't be changed from this workspace, or returns nil.
func (w *Workspace) CanRename(name *Name) error {
	_, err := w.definer(name)
	return err
}

// definer returns the document that defines a name.
func (w *Workspace) definer(name *Name) (*Document, error) {
	quoted := source.Quote(name.Text)
	if name.definition == nil {
		naming := catalog.NamingOf(name.mention.Subject)
		if naming.NeedsNoFile(name.Text) {
			return nil, fmt.Errorf("%s is built into Claude Code", quoted)
		}
		return nil, fmt.Errorf("cc-ls can find no file that gives the name %s to any %s", quoted, naming.Noun)
	}
	path := name.definition.File.Path
	at := slices.IndexFunc(w.Documents, func(d *Document) bool { return host.SamePath(d.Path, path) })
	if at < 0 || !w.holds(name.in, path) {
		where := name.in.Snapshot.Show(name.in.Snapshot.Real(path))
		const refusal = "%s is defined outside the workspace, in %s, and other projects may use it"
		return nil, fmt.Errorf(refusal, quoted, where)
	}
	return w.Documents[at], nil
}

// Rename returns the change that gives a definition another name, wherever it is used.
func (w *Workspace) Rename(name *Name, to string) (*Change, error) {
	in, err := w.definer(name)
	if err != nil {
		return nil, err
	}
	to = withoutOwnPrefix(name.definition, to)
	if to == name.Text {
		return &Change{}, nil
	}
	if fault := nameFault(name.definition.Subject, to); fault != "" {
		return nil, fmt.Errorf("%s can't be the name: %s", source.Quote(to), fault)
	}
	p, err := in.planRename(name, to)
	if err != nil {
		return nil, err
	}
	if err := w.checkFree(p); err != nil {
		return nil, err
	}
	files, problems := w.follow(p)
	if len(problems) > 0 {
		return nil, problems[0]
	}
	return &Change{files, p.moves}, nil
}

// withoutOwnPrefix lets the user type the whole name, if the prefix stays.
func withoutOwnPrefix(definition *project.Definition, name string) string {
	return strings.TrimPrefix(name, strings.TrimSuffix(definition.Name, ownPart(definition, definition.Name)))
}

// notInNames would end a name in quotes, or can't be in a file's name on some system.
const notInNames = "\"'`\\/*?<>|" + document.Colons

// nameFault says why no definition of a subject can have a name, or returns "".
func nameFault(subject catalog.Subject, name string) string {
	const mostBytes = 250 // Of a file's name, with room for its ending.
	isPlain := document.TextFault(name, catalog.NotPlainName) == 0
	at := strings.IndexAny(name, notInNames)
	switch {
	case js.Trim(name) == "":
		return "it is empty"
	case len(name) > mostBytes:
		return "it is too long"
	case at >= 0:
		return "it has " + source.Quote(string([]rune(name[at:])[0]))
	case source.Printable(name) != name:
		return "it has a character that doesn't show"
	case js.Trim(name) != name, strings.Trim(name, ".") != name, name[0] == '-':
		return "it starts with a dash, or starts or ends with a space or a dot"
	case subject == catalog.NamesSkills && !skill.CanBeTyped(name):
		return "with a space, it can't be typed as a command"
	case subject == catalog.NamesServers && (!isPlain || strings.Contains(name+"_", "__")):
		return "the names of its tools need letters, digits and dashes, with single underscores between them"
	}
	return ""
}

func (d *Document) planRename(name *Name, to string) (*plan, error) {
	before := name.definition
	if !before.HasOwnFile() {
		key := []source.Edit{{Span: withoutQuotes(d.Source(), before.NameSpan), New: to}}
		r := renaming{in: d, before: before, names: []newName{{name.Text, to}}, key: key}
		return &plan{renamings: []renaming{r}}, nil
	}

	p := &plan{}
	key := d.editNameKey(before, name.Text, to)
	changesName := ownPart(before, before.Name) == name.Text
	if changesName && (key == nil || before.Subject == catalog.NamesSkills) {
		move, err := d.moveFor(to)
		if err != nil {
			return nil, err
		}
		p.moves = []Move{move}
	}
	after := p.defineMoved(d, key)
	if after == nil || !hasNewName(before, after, changesName, to) {
		return nil, fmt.Errorf("%s can't be the name: Claude Code would not load this %s by it",
			source.Quote(to), d.Kind.Thing())
	}
	takesAlias := changesName && ownPart(before, before.Alias) == to
	losesAlias := !changesName && after.Alias == ""
	if takesAlias || losesAlias {
		return nil, fmt.Errorf("this %s has the name %s already", d.Kind.Thing(), source.Quote(to))
	}
	p.renamings = []renaming{newRenaming(d, before, after, key)}
	return p, nil
}

func hasNewName(before, after *project.Definition, changesName bool, to string) bool {
	if changesName {
		return after.Name == strings.TrimSuffix(before.Name, ownPart(before, before.Name))+to
	}
	return isEnding(to, after.Alias) || isEnding(to, after.Name)
}

// moveFor returns the move of the file or the folder that gives the definition its name.
func (d *Document) moveFor(name string) (Move, error) {
	if d.Snapshot.Listing(&d.File) == project.ListedByKey {
		return Move{}, errors.New(`its name is its key under "commands" in the plugin's manifest; change it there`)
	}
	folder := filepath.Dir(d.Path)
	if !strings.EqualFold(filepath.Base(d.Path), catalog.SkillFile) || d.Kind.Defines != catalog.NamesSkills {
		return Move{d.Path, filepath.Join(folder, name+filepath.Ext(d.Path))}, nil
	}
	isUsualPlace := filepath.Base(folder) == d.Kind.Places[0].Path && folder == d.Top
	if isUsualPlace || folder == d.Owner() {
		return Move{}, errors.New("its name is that of " + d.Snapshot.Show(folder) + ", which must stay where it is")
	}
	return Move{folder, filepath.Join(filepath.Dir(folder), name)}, nil
}
