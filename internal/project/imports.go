package project

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/imports"
)

// Fate is what becomes of a file of instructions that the client comes to.
type Fate uint8

// The fates.
const (
	Sent     Fate = iota
	Repeated      // The client has come to it before.
	Blank
	NoFile
	IsFolder
	NotText    // By its extension.
	Oversize   // It is over catalog.MaxInstructionBytes.
	TooFar     // It is past catalog.MaxImportHops.
	Unapproved // It lies outside the session's folder, and the user has not allowed that.
	Excluded   // By the settings.
	Waiting    // For a file that its paths match.
	Displaced  // It is an AGENTS.md, and the project has a CLAUDE.md.
)

// Instruction is a file that the client comes to, in one of its places or by an import.
type Instruction struct {
	Path string
	Text string // Empty unless it is read.
	Fate Fate

	From *Instruction // The file that imports it, or nil.
	At   int          // The offset of the @ in that file.

	Mentions []imports.Mention // Those of its own text.
}

// Hops returns how many imports lead to the file.
func (i *Instruction) Hops() int {
	if i.From == nil {
		return 0
	}
	return i.From.Hops() + 1
}

// importWalk follows imports as the client does: depth first, and to each file once.
type importWalk struct {
	*Snapshot
	version catalog.Version
	// within is the folder that imports can't leave, or "".
	within   string
	excludes func(path string) bool // May be nil.

	found []*Instruction
	seen  map[string]bool // By real path.
}

// Imports returns a file, and then all that its imports lead to. Unless it is the user's own,
// they are not followed out of the project, where each machine differs.
func (s *Snapshot) Imports(file *File, v catalog.Version) []*Instruction {
	w := &importWalk{Snapshot: s, version: v, seen: map[string]bool{}}
	if !s.IsUsers(file.Path) {
		w.within = s.Root
	}
	root := &Instruction{Path: file.Path, Text: file.Text}
	w.found = append(w.found, root)
	w.follow(root)
	return w.found
}

// IsUsers reports whether a path lies in the user's own folder.
func (s *Snapshot) IsUsers(path string) bool { return host.Within(s.userFolder, path) }

func (w *importWalk) visit(next *Instruction) {
	next.Fate = w.fateByPath(next)
	if next.Fate == Sent {
		next.Text, next.Fate = w.readInstructions(next.Path, w.version)
	}
	w.found = append(w.found, next)
	if next.Fate == Sent {
		w.follow(next)
	}
}

func (w *importWalk) follow(from *Instruction) {
	from.Mentions = imports.Find(from.Text, w.version)
	w.seen[w.Real(from.Path)] = true
	for _, mention := range from.Mentions {
		for _, path := range mention.Paths {
			w.visit(&Instruction{Path: w.ImportTarget(from.Path, path.Text), From: from, At: mention.At})
		}
	}
}

func (w *importWalk) fateByPath(next *Instruction) Fate {
	isBound := next.From != nil && w.within != ""
	if isBound && !host.Within(w.within, next.Path) && !host.Within(w.Real(w.within), next.Path) {
		return Unapproved
	}
	leadsTo := w.saved.resolve(next.Path)
	switch {
	case leadsTo.err != nil:
		return NoFile
	case leadsTo.isDir:
		return IsFolder
	case w.seen[leadsTo.real]:
		return Repeated
	case isBound && !host.Within(w.Real(w.within), leadsTo.real):
		return Unapproved
	case !imports.IsText(filepath.Base(next.Path)):
		return NotText
	case w.excludes != nil && w.excludes(next.Path):
		return Excluded
	case next.Hops() > catalog.MaxImportHops:
		return TooFar
	}
	return Sent
}

func (s *Snapshot) readInstructions(path string, v catalog.Version) (string, Fate) {
	text, err := s.Read(path)
	switch {
	case errors.Is(err, host.ErrTooLarge), len(text) > catalog.MaxInstructionBytes:
		return "", Oversize
	case err != nil:
		return "", NoFile
	case imports.IsBlank(text, v):
		return "", Blank
	}
	return text, Sent
}

// ImportBase returns the folder in which a file's imports start: that of the file to which any link leads.
func (s *Snapshot) ImportBase(path string) string {
	dir := filepath.Dir(s.Real(path))
	if below, inProject := host.Below(s.Real(s.Root), dir); inProject {
		return filepath.Join(s.Root, below)
	}
	return dir
}

// ImportTarget returns where a path leads when the file at from imports it.
func (s *Snapshot) ImportTarget(from, path string) string {
	base, rest := s.importStart(from, path)
	return filepath.Join(base, rest)
}

func (s *Snapshot) importStart(from, path string) (base, rest string) {
	if rest, atHome := strings.CutPrefix(path, "~/"); atHome {
		return s.Host.Home(), rest
	}
	if strings.HasPrefix(path, "/") || filepath.IsAbs(path) {
		return "", path
	}
	return s.ImportBase(from), path
}

// importPointers leaves out a mention such as @team or @types/node, which was never meant as a path.
func (s *Snapshot) importPointers(file *File, v catalog.Version) []Pointer {
	if !file.Kind.Imports {
		return nil
	}
	var pointers []Pointer
	for _, mention := range imports.Find(file.Text, v) {
		for _, path := range mention.Paths {
			base, rest := s.importStart(file.Path, path.Text)
			pointer := Pointer{Span: path.Span, Base: base, Target: filepath.Join(base, rest), Spell: imports.Spell}
			pointer.Span.Start += len(path.Text) - len(rest)
			if s.holdsAny(pointer.Target, "") || s.holdsAny(filepath.Dir(pointer.Target), "") {
				pointers = append(pointers, pointer)
				break
			}
		}
	}
	return pointers
}

// IsDisplaced reports whether the file at a path is an AGENTS.md that the project's shared files leave unread.
func (s *Snapshot) IsDisplaced(path string, v catalog.Version) bool {
	if !isNamed(path, catalog.AgentsFile) {
		return false
	}
	mains := s.mainFilesOver(path, v)
	isFallback := len(mains) == 0 && v >= catalog.AgentsFileRead && !host.SamePath(filepath.Dir(path), s.userFolder)
	return !isFallback && !s.IsImported(path, v)
}

// IsImported reports whether a CLAUDE.md beside or above a file imports it, or is a link to it.
func (s *Snapshot) IsImported(path string, v catalog.Version) bool {
	real := s.Real(path)
	for _, main := range s.mainFilesOver(path, v) {
		isAnother := !host.SamePath(main, path)
		if isAnother && s.sentWith(main, v)[real] {
			return true
		}
	}
	return false
}

type sentKey struct {
	path    string
	version catalog.Version
}

// sentWith returns the real paths of a file and of its imports.
func (s *Snapshot) sentWith(path string, v catalog.Version) map[string]bool {
	return s.sent.get(sentKey{path, v}, func() map[string]bool {
		text, _ := s.Read(path) // Its own check says why it can't be read.
		sent := map[string]bool{}
		for _, each := range s.Imports(&File{Path: path, Text: text}, v) {
			if each.Fate == Sent {
				sent[s.Real(each.Path)] = true
			}
		}
		return sent
	})
}

// mainFilesOver returns each CLAUDE.md with text that lies beside a file or above it in the project.
func (s *Snapshot) mainFilesOver(path string, v catalog.Version) []string {
	var found []string
	for dir := range upward(filepath.Dir(path)) {
		for _, folder := range []string{dir, filepath.Join(dir, claudeFolder)} {
			if !s.has(folder, catalog.MainFile) {
				continue
			}
			main := filepath.Join(folder, catalog.MainFile)
			if _, fate := s.readInstructions(main, v); fate == Sent {
				found = append(found, main)
			}
		}
		if !host.Within(s.Root, filepath.Dir(dir)) {
			break
		}
	}
	return found
}
