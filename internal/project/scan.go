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
func (p *Project) Discover(dir string) []File {
	f := p.newFinder()
	f.scanProject(dir)
	return f.sorted()
}

// ScanProject returns the files that Discover finds and that matter, with their text.
func (p *Project) ScanProject(dir string) []File { return p.readAll(p.Discover(dir)) }

func (p *Project) readAll(files []File) []File {
	host.InParallel(len(files), func(i int) {
		var matters bool
		if files[i], matters = p.Reload(files[i]); !matters {
			files[i].Kind = nil
		}
	})
	return slices.DeleteFunc(files, func(file File) bool { return file.Kind == nil })
}

func (f *finder) sorted() []File {
	slices.SortFunc(f.files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	return f.files
}

func (f *finder) add(file File) {
	if file.Kind != nil && !f.seen[file.Path] {
		f.seen[file.Path] = true
		f.files = append(f.files, file)
	}
}

// open lists a folder that may hold our files. If it can't, the folder stands for them.
func (f *finder) open(dir string) []entry {
	l := f.list(dir)
	if l.err != nil && !errors.Is(l.err, syscall.ENOTDIR) {
		f.add(File{Path: dir, Kind: catalog.UnreadableFolder, Err: l.err})
	}
	return l.entries
}

func (f *finder) scanProject(dir string) {
	if f.isClaudeFolder(dir) {
		f.scanClaudeFolder(dir)
		return
	}
	folders := f.walk(dir)
	for _, walked := range folders {
		f.listings[walked.path] = walked.listing
	}
	f.open(dir)
	f.scanPartOfTree(dir)
	if isNamed(dir, catalog.ManagedDropIns) {
		f.scanFilesIn(dir)
	}
	if len(f.pluginsAt(dir)) > 0 {
		f.scanTreesOf(dir)
	}
	marks := f.marks()
	for _, walked := range folders {
		for _, e := range walked.entries {
			name := host.PathKey(e.name)
			if slices.ContainsFunc(marks, func(mark string) bool { return strings.HasSuffix(name, mark) }) {
				f.scanEntry(walked.path, e)
			}
		}
	}
}

// scanPartOfTree takes a folder that lies in a kind's place, and reports whether it does.
func (f *finder) scanPartOfTree(dir string) (inTree bool) {
	for _, t := range f.treesOver(dir) {
		if t.Layout != catalog.OneFile && host.Within(t.top, dir) && t.top != t.owner {
			inTree = true
			f.scanFolder(t, dir, f.Real(dir), f.classify)
		}
	}
	return inTree
}

// marks returns the endings of the names that are worth a look in any folder.
func (f *finder) marks() []string {
	marks := []string{claudeFolder, catalog.ManifestFolder, filepath.Base(f.ConfigPath())}
	for _, kind := range f.kinds {
		for _, place := range kind.Places {
			if place.In == catalog.AnyFolder && !strings.Contains(place.Path, "/") {
				marks = append(marks, place.Path)
			}
		}
	}
	return marks
}

func (f *finder) scanEntry(dir string, e entry) {
	switch path := filepath.Join(dir, e.name); {
	case host.SamePath(e.name, claudeFolder):
		f.scanClaudeFolder(path)
	case host.SamePath(e.name, catalog.ManifestFolder):
		f.scanPlugins(path)
	case host.SamePath(e.name, catalog.ManagedDropIns):
		f.scanFilesIn(path)
	case !e.isDir:
		f.add(f.classify(path))
	}
}

func (f *finder) scanClaudeFolder(dir string) {
	f.scanFilesIn(dir)
	f.scanTreesOf(dir)
}

// scanPlugins takes the plugin and the marketplace that a folder of manifests describes.
func (f *finder) scanPlugins(manifests string) {
	f.scanFilesIn(manifests)
	dir := filepath.Dir(manifests)
	f.scanTreesOf(dir)
	for _, o := range f.offersOver(dir) {
		if o.marketplace != dir {
			continue
		}
		if plugin, found := f.follow(dir, o.dir); found {
			f.scanTreesOf(plugin)
			f.add(f.classify(filepath.Join(plugin, catalog.ManifestPath))) // The walk may not come here.
		}
	}
}

func (f *finder) scanFilesIn(dir string) {
	for _, e := range f.open(dir) {
		if !e.isDir {
			f.add(f.classify(filepath.Join(dir, e.name)))
		}
	}
}

func (f *finder) scanTreesOf(dir string) {
	for _, t := range f.treesOver(dir) {
		if t.owner == dir {
			f.scanTree(t, f.classify)
		}
	}
}

// follow returns a path below dir as the folders on the way spell it, if it is there.
func (f *finder) follow(dir, path string) (string, bool) {
	rest, _ := host.Below(dir, path)
	for name := range strings.FieldsFuncSeq(rest, func(c rune) bool { return c == '/' }) {
		entries := f.open(dir)
		at := slices.IndexFunc(entries, func(e entry) bool { return host.SamePath(e.name, name) })
		if at < 0 {
			return "", false
		}
		dir = filepath.Join(dir, entries[at].name)
	}
	return dir, true
}

// scanTree offers each file of a tree to classify.
func (f *finder) scanTree(t tree, classify func(path string) File) {
	top, found := f.follow(t.owner, t.top)
	if !found {
		return
	}
	if real, isDir, _ := f.resolve(top); isDir && t.Layout != catalog.OneFile {
		f.scanFolder(t, top, real, classify)
	} else {
		f.add(classify(top))
	}
}

func (f *finder) scanFolder(t tree, dir, real string, classify func(path string) File) {
	// The tree is part of the key because two may link to one folder, and each loads it.
	visit := t.top + "\x00" + real
	if f.seen[visit] {
		return
	}
	f.seen[visit] = true
	entries := f.open(dir)
	if t.Layout == catalog.SkillFolders {
		if !host.SamePath(dir, t.top) && f.isSkill(dir) { // Its other files are never parsed.
			f.add(classify(filepath.Join(dir, f.list(dir).skillFile)))
			entries = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.name != catalog.ManifestFolder })
		}
		f.listAhead(dir, entries)
	}
	// Links go last, so that a folder is found under its own name and not under a link to it.
	for _, links := range []bool{false, true} {
		for _, e := range entries {
			if e.isLink == links && !t.passesOver(e) {
				f.scanBelow(t, filepath.Join(dir, e.name), real, e, classify)
			}
		}
	}
}

func (f *finder) scanBelow(t tree, path, realParent string, e entry, classify func(path string) File) {
	real, isDir := realParent+string(filepath.Separator)+e.name, e.isDir
	if e.isLink {
		real, isDir, _ = f.resolve(path) // Reading a broken link says what is wrong with it.
	}
	switch {
	case !isDir:
		f.add(classify(path))
	case e.name == catalog.ManifestFolder:
		f.scanPlugins(path)
	default:
		f.scanFolder(t, path, real, classify)
	}
}

func (t tree) passesOver(e entry) bool {
	if t.Layout == catalog.SkillFolders && (e.name == nodeModules || e.name == claudeFolder) {
		return true
	}
	return e.name == ".git"
}

// listAhead lists a folder's subfolders side by side: there is one for each skill.
func (f *finder) listAhead(dir string, entries []entry) {
	var paths []string
	for _, e := range entries {
		if path := filepath.Join(dir, e.name); e.isDir && f.listings[path] == nil {
			paths = append(paths, path)
		}
	}
	listings := make([]*listing, len(paths))
	host.InParallel(len(paths), func(i int) { listings[i] = f.readFolder(paths[i]) })
	for i, path := range paths {
		f.listings[path] = listings[i]
	}
}
