package project

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Discover returns the files of the project in dir, in order, without their text. Dir may also be
// one of Claude Code's own folders, such as the user's.
func (s *Snapshot) Discover(dir string) []File {
	search := s.newScan(s.Classify)
	search.project(dir)
	return search.sorted()
}

// LoadAll gives files their text, and leaves out those that don't matter. It reuses the slice.
func (s *Snapshot) LoadAll(files []File) []File {
	host.InParallel(len(files), func(i int) {
		loaded, matters := s.Load(files[i])
		if !matters {
			loaded.Kind = nil
		}
		files[i] = loaded
	})
	return slices.DeleteFunc(files, func(file File) bool { return file.Kind == nil })
}

// DiscoverUsers finds the files of the user's own folder, if there is one.
func (s *Snapshot) DiscoverUsers() []File {
	if s.userFolder == "" || !s.Exists(s.userFolder) {
		return nil
	}
	return s.Discover(s.userFolder)
}

// scan is one search for files.
type scan struct {
	*Snapshot
	classify func(path string) File

	files   []File
	seen    map[string]bool // By path.
	visited map[visit]bool
}

// visit is a folder that a scan has been through. Two trees may link to one folder, and each loads it.
type visit struct{ top, real string }

func (s *Snapshot) newScan(classify func(path string) File) *scan {
	return &scan{Snapshot: s, classify: classify, seen: map[string]bool{}, visited: map[visit]bool{}}
}

func (s *scan) sorted() []File {
	slices.SortFunc(s.files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	return s.files
}

// offer takes the file at a path, if it is ours.
func (s *scan) offer(path string) {
	if !s.seen[path] {
		s.add(s.classify(path))
	}
}

func (s *scan) add(file File) {
	if file.Kind != nil && !s.seen[file.Path] {
		s.seen[file.Path] = true
		s.files = append(s.files, file)
	}
}

// isFirst reports whether the scan has yet to make a visit, and notes it.
func (s *scan) isFirst(v visit) bool {
	if s.visited[v] {
		return false
	}
	s.visited[v] = true
	return true
}

// open lists a folder that may hold our files. If it can't, the folder stands for them.
func (s *scan) open(dir string) []entry {
	folder := s.saved.list(dir)
	if folder.err != nil && !errors.Is(folder.err, syscall.ENOTDIR) {
		s.add(File{Path: dir, Kind: catalog.UnreadableFolder, Err: folder.err})
	}
	return folder.entries
}

func (s *scan) project(dir string) {
	if s.isClaudeFolder(dir) {
		s.claudeFolder(dir)
		return
	}
	folders := s.walk(dir)
	s.open(dir)
	s.partOfTree(dir)
	if isNamed(dir, catalog.ManagedDropIns) {
		s.filesIn(dir)
	}
	s.treesOf(dir)

	marks := marks()
	for _, walked := range folders {
		for _, e := range walked.entries {
			if endsInAny(e.name, marks) {
				s.entry(walked.path, e)
			}
		}
	}
}

// partOfTree takes a folder that lies in a kind's place, and reports whether it does.
func (s *scan) partOfTree(dir string) (inTree bool) {
	for _, t := range s.treesOver(dir) {
		if t.Layout != catalog.OneFile && t.top != t.owner {
			inTree = true
			s.folder(t, dir, s.Real(dir))
		}
	}
	return inTree
}

// marks returns the endings of the names that are worth a look in any folder.
func marks() []string {
	marks := append([]string{claudeFolder, catalog.ManifestFolder}, strayNames...)
	for _, kind := range catalog.Kinds {
		for _, place := range kind.Places {
			if place.In == catalog.AnyFolder && !strings.Contains(place.Path, "/") {
				marks = append(marks, place.Path)
			}
		}
	}
	return marks
}

// endsInAny compares without case.
func endsInAny(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool {
		return len(name) >= len(ending) && strings.EqualFold(name[len(name)-len(ending):], ending)
	})
}

func (s *scan) entry(dir string, e entry) {
	path := filepath.Join(dir, e.name)
	switch {
	case host.SamePath(e.name, claudeFolder):
		s.claudeFolder(path)
	case host.SamePath(e.name, catalog.ManifestFolder):
		s.manifestFolder(path)
	case host.SamePath(e.name, catalog.ManagedDropIns):
		s.filesIn(path)
	case !e.isDir:
		s.offer(path)
	}
}

func (s *scan) claudeFolder(dir string) {
	s.filesIn(dir)
	s.treesOf(dir)
	s.subfolders(dir)
}

// manifestFolder takes the plugin and the marketplace that a folder of manifests describes.
func (s *scan) manifestFolder(manifests string) {
	s.filesIn(manifests)
	dir := filepath.Dir(manifests)
	s.treesOf(dir)
	for _, listed := range s.entriesIn(dir) {
		if pluginDir, found := s.follow(dir, listed.dir); found {
			s.treesOf(pluginDir)
			s.offer(filepath.Join(pluginDir, catalog.ManifestPath)) // The walk may not come here.
		}
	}
}

func (s *scan) filesIn(dir string) {
	for _, e := range s.open(dir) {
		if !e.isDir {
			s.offer(filepath.Join(dir, e.name))
		}
	}
}

func (s *scan) treesOf(dir string) {
	if s.isFirst(visit{real: dir}) {
		for _, t := range s.ownerAt(dir).trees {
			s.tree(t)
		}
	}
}

// follow returns a path below dir as the folders on the way spell it, if it is there.
func (s *scan) follow(dir, path string) (string, bool) {
	rest, _ := host.Below(dir, path)
	for name := range strings.FieldsFuncSeq(rest, func(c rune) bool { return c == '/' }) {
		s.open(dir)
		spelled, found := s.saved.list(dir).find(name)
		if !found {
			return "", false
		}
		dir = filepath.Join(dir, spelled.name)
	}
	return dir, true
}

// tree offers each file of a tree.
func (s *scan) tree(t *tree) {
	top, found := s.follow(t.owner, t.top)
	if !found {
		return
	}
	if t.Layout != catalog.OneFile {
		target := s.saved.resolve(top)
		if target.isDir {
			s.folder(t, top, target.real)
			return
		}
	}
	s.offer(top)
}

func (s *scan) folder(t *tree, dir, real string) {
	if !s.isFirst(visit{t.top, real}) {
		return
	}
	entries := s.open(dir)
	if t.Layout == catalog.SkillFolders {
		if !host.SamePath(dir, t.top) && s.isSkill(dir) {
			s.offer(filepath.Join(dir, s.saved.list(dir).skillFile))
			// Its other files are never parsed.
			entries = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool {
				return e.name != catalog.ManifestFolder
			})
		}
		s.listAhead(dir, entries)
	}

	// Links go last, so that a folder is found under its own name and not under a link to it.
	for _, links := range []bool{false, true} {
		for _, e := range entries {
			if e.isLink == links && !t.passesOver(e) {
				s.below(t, filepath.Join(dir, e.name), real, e)
			}
		}
	}
}

func (s *scan) below(t *tree, path, realParent string, e entry) {
	leadsTo := target{real: realParent + string(filepath.Separator) + e.name, isDir: e.isDir}
	if e.isLink {
		leadsTo = s.saved.resolve(path) // Reading a broken link says what is wrong with it.
	}
	switch {
	case !leadsTo.isDir:
		s.offer(path)
	case e.name == catalog.ManifestFolder:
		s.manifestFolder(path)
	default:
		s.folder(t, path, leadsTo.real)
	}
}

func (t *tree) passesOver(e entry) bool {
	if t.Layout == catalog.SkillFolders && (e.name == nodeModules || e.name == claudeFolder) {
		return true
	}
	return e.name == ".git"
}

// listAhead lists a folder's subfolders side by side: there is one for each skill.
func (s *scan) listAhead(dir string, entries []entry) {
	host.InParallel(len(entries), func(i int) {
		if entries[i].isDir {
			s.saved.list(filepath.Join(dir, entries[i].name))
		}
	})
}
