package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// tree is a place made real: a folder, or one file, from which the client loads one kind.
type tree struct {
	*catalog.Place
	kind       *catalog.Kind
	owner, top string
	plugin     Plugin
	listed     bool // A manifest or a marketplace names it.
	replaced   bool // They name others in its place.
	borrowed   bool // A linked worktree has it from the main checkout.
	order      int  // Among those of its owner.
}

// treesIn returns the trees of each kind that has a place in a folder of that sort.
func treesIn(dir string, owner catalog.Owner) []tree {
	var trees []tree
	for _, kind := range catalog.Kinds {
		for i, place := range kind.Places {
			if place.In == owner && place.Layout != catalog.NameEnding {
				top := filepath.Join(dir, place.Path)
				trees = append(trees, tree{Place: &kind.Places[i], kind: kind, owner: dir, top: top})
			}
		}
	}
	return trees
}

// claim returns what a tree makes of a path. Its Kind is nil when that is nothing.
func (s *Snapshot) claim(t *tree, path string) File {
	rest, within := host.Below(t.top, path)
	if !within {
		return File{}
	}
	file := File{Path: path, Kind: t.kind, Top: filepath.Dir(path), Plugin: t.plugin}
	for range strings.Count(rest, "/") {
		file.Top = filepath.Dir(file.Top) // As the path spells it.
	}
	ours := rest == ""
	switch {
	case t.Layout == catalog.MarkdownTree:
		file.Exclusion, ours = s.inMarkdownTree(t, file, rest)
	case t.Layout == catalog.MemoryFolders:
		ours = strings.Count(rest, "/") == 1 && isNamed(path, catalog.MemoryFile)
	case t.Layout == catalog.SkillFolders && rest == "":
		ours = filepath.Base(path) == catalog.SkillFile
	case t.Layout == catalog.SkillFolders:
		file.Exclusion, ours = s.inSkillFolders(t, file, strings.Split(rest, "/"))
	}
	if !ours {
		return File{}
	}
	if t.replaced && file.Exclusion == Included {
		file.Exclusion = Unlisted
	}
	file.Outside = t.StaysInProject && s.leavesProject(t, path)
	return file
}

// leavesProject reports whether a project's file really lies outside it. The user's own may lie anywhere.
func (s *Snapshot) leavesProject(t *tree, path string) bool {
	real := s.Real(path)
	if real == path || !host.Within(s.Root, path) || host.Within(s.Real(s.Root), real) {
		return false
	}
	return s.userFolder == "" || !s.SameFile(t.owner, s.userFolder)
}

// People give a Markdown file these extensions by mistake. Others, such as .bak and .disabled, put
// a file aside on purpose.
var (
	markdownExtensions = []string{".md", ".markdown", ".mdx", ".mdc", ".mdown"}
	dataExtensions     = []string{"", ".txt", ".yaml", ".yml", ".json", ".toml"}
)

func isMarkdown(path string) bool {
	return slices.Contains(markdownExtensions, strings.ToLower(filepath.Ext(path)))
}

func (s *Snapshot) inMarkdownTree(t *tree, file File, rest string) (exclusion Exclusion, ours bool) {
	extension := filepath.Ext(file.Path)
	switch {
	case extension == ".md", t.AnyCase && strings.EqualFold(extension, ".md"):
	case rest == "", !isMarkdown(file.Path) && !slices.Contains(dataExtensions, strings.ToLower(extension)):
		return 0, false
	default:
		// Beside a.md, a.json is the same thing for another tool.
		twin := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(file.Path), extension), ".md") + ".md"
		found, _ := s.saved.list(filepath.Dir(file.Path)).find(twin)
		return WrongExtension, found.name != twin
	}
	switch {
	case t.NoLinks && s.hasLinkBelow(file.Top, file.Path) && rest != "" && !s.isCopiedOnInstall(t, file.Path):
		return PluginLink, true
	case t.SkipsNodeModules && inNodeModules(rest):
		return InNodeModules, true
	case t.Collapses && rest != "" && s.isCollapsed(t, file):
		return Hidden, true
	}
	return Included, true
}

// isCopiedOnInstall reports whether a link leads out of a plugin to elsewhere in its marketplace.
// Installing the plugin replaces such a link with what it leads to.
func (s *Snapshot) isCopiedOnInstall(t *tree, path string) bool {
	target := s.Real(path)
	entries := s.marketplaceOver(t.owner).entriesFor(t.owner)
	holdsTarget := func(listed listedPlugin) bool { return host.Within(s.Real(listed.marketplace), target) }
	return !host.Within(s.Real(t.owner), target) && slices.ContainsFunc(entries, holdsTarget)
}

func (s *Snapshot) hasLinkBelow(top, path string) bool {
	for ; len(path) > len(top); path = filepath.Dir(path) {
		step, _ := s.saved.list(filepath.Dir(path)).find(filepath.Base(path))
		if step.isLink {
			return true
		}
	}
	return false
}

func (s *Snapshot) isCollapsed(t *tree, file File) bool {
	for dir := filepath.Dir(file.Path); ; dir = filepath.Dir(dir) {
		name := s.saved.list(dir).skillFile
		if name != "" && filepath.Join(dir, name) != file.Path {
			return true
		}
		if dir == file.Top || t.In != catalog.PluginFolder {
			return false
		}
	}
}

func (s *Snapshot) inSkillFolders(t *tree, file File, names []string) (exclusion Exclusion, ours bool) {
	name := names[len(names)-1]
	depth := len(names) - 1
	isEntry := host.SamePath(name, catalog.SkillFile)
	topIsSkill := t.In == catalog.PluginFolder && s.isSkill(file.Top)
	switch {
	case topIsSkill && depth == 0:
		return Included, isEntry
	case topIsSkill:
		return Hidden, isEntry && depth == 1 && !t.listed
	case isEntry && depth == 1 && names[0] == t.Reserved:
		return ReservedFolder, true
	case isEntry && depth == 1:
		return Included, true
	case !isMarkdown(name), t.top == t.owner, inNodeModules(strings.Join(names, "/")):
		return 0, false
	case depth == 0:
		return NotInFolder, true
	case names[0] == t.Reserved, s.isPartOfSkill(file):
		return 0, false
	case depth == 1:
		return WrongEntryName, true
	}
	return TooDeep, strings.EqualFold(name, catalog.SkillFile)
}

func (s *Snapshot) isSkill(dir string) bool {
	return host.SamePath(s.saved.list(dir).skillFile, catalog.SkillFile)
}

// isPartOfSkill reports whether a file is one of a skill's other files, which are never parsed.
func (s *Snapshot) isPartOfSkill(file File) bool {
	for dir := filepath.Dir(file.Path); dir != file.Top; dir = filepath.Dir(dir) {
		name := s.saved.list(dir).skillFile
		if name != "" && filepath.Join(dir, name) != file.Path {
			return true
		}
	}
	return false
}

// treeOf returns the tree of a kind's first place in an owner's folder.
func treeOf(kind *catalog.Kind, owner string) tree {
	place := &kind.Places[0]
	return tree{Place: place, kind: kind, owner: owner, top: filepath.Join(owner, place.Path)}
}

type treeKey struct {
	tree
	version catalog.Version
}

// opened returns the files of a tree that a client opens, in order and with their text.
func (s *Snapshot) opened(t tree, v catalog.Version) []File {
	if t.replaced {
		return nil
	}
	return s.treeFiles.get(treeKey{t, v}, func() []File {
		search := s.newScan(func(path string) File { return s.claim(&t, path) })
		search.tree(&t)
		files := slices.DeleteFunc(search.sorted(), func(file File) bool {
			return file.Kind != t.kind || !file.Opened(v)
		})
		for i := range files {
			files[i].Exclusion = Included // This release opens it, whether or not it looks meant for that.
		}
		return slices.DeleteFunc(s.LoadAll(files), func(file File) bool { return file.Err != nil })
	})
}
