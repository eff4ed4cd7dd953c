package ide

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/project"
)

// Link is a path in a file, and the file that it leads to.
type Link struct {
	Span   source.Span
	Target string
}

func (d *Document) pointers() []project.Pointer { return d.Snapshot.Pointers(&d.File, d.Target.High) }

// Links returns the imports, scripts and parts of a plugin that the file points to, and that are there.
func (d *Document) Links() (links []Link) {
	for _, pointer := range d.pointers() {
		if target := d.Snapshot.FileToOpen(pointer.Target); target != "" {
			links = append(links, Link{pointer.Span, target})
		}
	}
	return links
}

// pathsIn rewrites the paths in a file that moves, and those that lead to what moves.
func (p *plan) pathsIn(d *Document) (edits []source.Edit, err error) {
	mayLeadTo := func(move Move) bool {
		return !d.isMarkdown() || strings.Contains(d.Text, longestWord(filepath.Base(move.From)))
	}
	if p.moved(d.Path) == d.Path && !slices.ContainsFunc(p.moves, mayLeadTo) {
		return nil, nil
	}
	bases := p.newBases(d)
	for _, pointer := range d.pointers() {
		base, isKnown := bases[pointer.Span]
		switch {
		case isKnown:
		case pointer.Base == filepath.Dir(d.Path): // From its new place it leads nowhere, until it is rewritten.
			base = filepath.Dir(p.moved(d.Path))
		default:
			base = p.moved(pointer.Base)
		}
		path := pathFrom(base, p.moved(pointer.Target))
		// What leads nowhere may be prose, such as @team.
		if path == pathFrom(pointer.Base, pointer.Target) || !d.Snapshot.Exists(pointer.Target) {
			continue
		}
		written := pointer.Span.In(d.Source())
		text := pointer.Spell(inStyleOf(written, path))
		if text == "" {
			return nil, fmt.Errorf("can't point to %s in place of %s", source.Quote(path), source.Quote(written))
		}
		edits = append(edits, source.Edit{Span: pointer.Span, New: text})
	}
	return edits, nil
}

// newBases returns the folder in which each path of a file starts once the file has moved.
func (p *plan) newBases(d *Document) map[source.Span]string {
	if p.moved(d.Path) == d.Path {
		return nil
	}
	file, _ := p.movedFile(d)
	bases := map[source.Span]string{}
	for _, pointer := range d.Snapshot.Pointers(&file, d.Target.High) {
		bases[pointer.Span] = pointer.Base
	}
	return bases
}

// pathFrom returns the way from a folder to a target, with slashes. From "" it is absolute.
func pathFrom(base, target string) string {
	if relative, err := filepath.Rel(base, target); err == nil {
		target = relative
	}
	return filepath.ToSlash(target)
}

// inStyleOf gives a path the "./" and the final slash that the one before it had.
func inStyleOf(old, path string) string {
	if strings.HasPrefix(old, "./") && !strings.HasPrefix(path, "../") {
		path = "./" + path
	}
	if strings.HasSuffix(old, "/") {
		path += "/"
	}
	return path
}

// completePath offers what lies in the folder that a path has reached.
func (d *Document) completePath(offset int) (completions []Completion) {
	probe := d.With(d.Text[:offset] + probeLetter + d.Text[offset:])
	for _, pointer := range d.Snapshot.Pointers(probe, d.Target.High) {
		if pointer.Span.Start > offset || pointer.Span.End <= offset {
			continue
		}
		typed := d.Text[pointer.Span.Start:offset]
		word := source.Span{Start: pointer.Span.Start + strings.LastIndexByte(typed, '/') + 1, End: offset}
		rest := probe.Text[offset+len(probeLetter) : pointer.Span.End]
		restOfName, _, _ := strings.Cut(rest, "/")
		word.End += len(restOfName)
		folder := pointer.Target
		for range strings.Count(strings.TrimRight(rest, "/"), "/") + 1 {
			folder = filepath.Dir(folder)
		}
		for _, name := range d.Snapshot.List(folder) {
			if completion, fits := pathCompletion(pointer, word, name); fits {
				completions = append(completions, completion)
			}
		}
	}
	return completions
}

func pathCompletion(pointer project.Pointer, word source.Span, name string) (completion Completion, fits bool) {
	bare, isFolder := strings.CutSuffix(name, "/")
	// Spell takes a whole path, and may put something before it.
	_, text, fits := strings.Cut(pointer.Spell("folder/"+bare), "folder/")
	completion = Completion{Kind: FileCompletion, Label: bare, Edit: source.Edit{Span: word, New: text}}
	if isFolder {
		completion.Kind = FolderCompletion
	}
	return completion, fits && bare != ".git" && source.Printable(bare) == bare
}
