package ide

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
)

// checkFree fails when the new name or place of a rename is another's, in any session that has the definition.
func (w *Workspace) checkFree(p *plan) error {
	r := &p.renamings[0]
	naming := catalog.NamingOf(r.before.Subject)
	for _, name := range r.names {
		if slices.Contains(naming.Taken(), name.new) {
			return fmt.Errorf("%s is taken by a built-in %s", source.Quote(name.new), naming.Noun)
		}
		if user := w.userOfBundled(naming, name.new); user != nil {
			const refusal = "%s is taken by a built-in %s, which %s uses"
			return fmt.Errorf(refusal, source.Quote(name.new), naming.Noun, user.Snapshot.Show(user.Path))
		}
	}
	if rival := w.rival(r); rival != "" {
		return fmt.Errorf("%s is taken, by %s", source.Quote(r.names[0].new), r.in.Snapshot.Show(rival))
	}
	for _, move := range p.moves {
		if r.in.isOccupied(move) {
			return fmt.Errorf("that name is taken, by %s", r.in.Snapshot.Show(move.To))
		}
	}
	return nil
}

// userOfBundled returns a file that means the client's own skill by a name, and would get another. It may be nil.
func (w *Workspace) userOfBundled(naming *catalog.Naming, name string) *Document {
	if !slices.Contains(naming.Bundled, name) {
		return nil
	}
	uses := w.References(&Name{Text: name, mention: project.Mention{Subject: naming.Subject, Name: name}})
	if len(uses) == 0 {
		return nil
	}
	return uses[0].In
}

// isOccupied is false when only the case of a name changes, on a system that ignores that.
func (d *Document) isOccupied(move Move) bool {
	listed := d.Snapshot.List(filepath.Dir(move.To))
	name := filepath.Base(move.To)
	if slices.Contains(listed, name) || slices.Contains(listed, name+"/") {
		return true
	}
	return d.Snapshot.Exists(move.To) && !d.Snapshot.SameFile(move.From, move.To)
}

// rival returns the path of a file that stands in the way of the new name, or "".
func (w *Workspace) rival(r *renaming) string {
	path := r.rivalAmong(r.in.Definitions())
	if path != "" {
		return path
	}
	hasIt := map[project.Session]bool{}
	for _, d := range w.Documents {
		session := d.session()
		if _, isSeen := hasIt[session]; !isSeen {
			competitors := r.competitorsIn(d)
			hasIt[session] = slices.ContainsFunc(competitors, r.isRenamed)
			path := r.rivalAmong(competitors)
			if path != "" && hasIt[session] {
				return path
			}
		}
		if !hasIt[session] {
			continue
		}
		if path := r.rivalOfUse(d); path != "" {
			return path
		}
	}
	return ""
}

func (r *renaming) isRenamed(definition *project.Definition) bool {
	return r.in.Snapshot.Same(definition, r.before)
}

// competitorsIn returns the definitions that may have the old or the new name, in a session that reads a file.
func (r *renaming) competitorsIn(d *Document) (found []*project.Definition) {
	names := d.session().Names(r.before.Subject)
	for _, name := range r.names {
		found = slices.Concat(found, names.Called(name.old), names.Called(name.new))
	}
	if r.before.Subject == catalog.NamesServers {
		found = append(found, d.session().AllServers()...)
	}
	return found
}

func (r *renaming) rivalAmong(definitions []*project.Definition) string {
	taken := r.newNamesAmong(definitions)
	for _, other := range definitions {
		isCalled := slices.Contains(taken, toolSafe(other, other.Name)) || slices.Contains(taken, other.Alias)
		if isCalled && other.Subject == r.before.Subject && !r.isRenamed(other) {
			return other.File.Path
		}
	}
	return ""
}

// newNamesAmong returns the new names in full. A plugin's server has its prefix only in a session.
func (r *renaming) newNamesAmong(definitions []*project.Definition) (names []string) {
	for _, definition := range definitions {
		if !r.isRenamed(definition) {
			continue
		}
		for _, name := range []string{definition.Name, definition.Alias} {
			renamed := r.respell(project.Mention{Subject: definition.Subject, Name: name})
			if name != "" && renamed != name {
				names = append(names, toolSafe(definition, renamed))
			}
		}
	}
	return names
}

// toolSafe makes the names of two servers equal when those of their tools are.
func toolSafe(definition *project.Definition, name string) string {
	if definition.Subject == catalog.NamesServers {
		return catalog.ToolNamePart(name)
	}
	return name
}

// rivalOfUse finds a use that would go to another definition than it does now: a skill's name
// without its prefix, or the name of an agent's own server.
func (r *renaming) rivalOfUse(d *Document) string {
	newName := r.names[0].new
	isAtRisk := r.before.Subject == catalog.NamesServers || catalog.NamingOf(r.before.Subject).PrefixOptional
	if !isAtRisk {
		return ""
	}
	mayHoldEither := d.mayUse(r.before) || d.mayName(r.before.Subject, ownPart(r.before, newName))
	if !mayHoldEither {
		return ""
	}
	for _, mention := range d.mentions() {
		if mention.Form == project.OwnServer && mention.Name == newName {
			return d.Path
		}
		if mention.Subject != r.before.Subject {
			continue
		}
		other := r.contestant(d, mention)
		if other != nil && !r.isRenamed(other) {
			return other.File.Path
		}
	}
	return ""
}

// contestant returns what a use would fit afterwards as well as it fits the renamed definition, or better.
func (r *renaming) contestant(d *Document, mention project.Mention) *project.Definition {
	newName := r.names[0].new
	if d.refersTo(mention, r.before) {
		mention.Name = r.respell(mention)
		if mention.Name == newName {
			return nil // A whole name wins over a part of one.
		}
		return d.resolve(mention)
	}
	isWholeName := len(d.session().Names(mention.Subject).Called(mention.Name)) > 0
	if isWholeName || !isEnding(mention.Name, newName) {
		return nil
	}
	return d.resolve(mention)
}
