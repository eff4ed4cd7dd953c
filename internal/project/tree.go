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
}

// treesIn returns the trees of each kind that has a place in a folder of that sort.
func (f *finder) treesIn(dir string, owner catalog.Owner) []tree {
	var trees []tree
	for _, kind := range f.kinds {
		for i, place := range kind.Places {
			if place.In == owner && place.Layout != catalog.NameEnding {
				trees = append(trees, tree{Place: &kind.Places[i], kind: kind, owner: dir, top: filepath.Join(dir, place.Path)})
			}
		}
	}
	return trees
}

// claim returns what a tree makes of a path. Its Kind is nil when that is nothing.
func (f *finder) claim(t tree, path string) File {
	rest, within := host.Below(t.top, path)
	if !within {
		return File{}
	}
	file := File{Path: path, Kind: t.kind, Top: filepath.Dir(path), Plugin: t.plugin}
	for range strings.Count(rest, "/") {
		file.Top = filepath.Dir(file.Top) // As the path spells it.
	}
	if file.Folder = file.Top; t.In == catalog.PluginFolder {
		file.Folder = filepath.Dir(path) // A subfolder is part of the name.
	}
	ours := rest == ""
	switch {
	case t.Layout == catalog.MarkdownTree:
		file.Exclusion, ours = f.inMarkdownTree(t, file, rest)
	case t.Layout == catalog.SkillFolders && rest == "":
		ours = filepath.Base(path) == catalog.SkillFile
	case t.Layout == catalog.SkillFolders:
		file.Exclusion, ours = f.inSkillFolders(t, file, strings.Split(rest, "/"))
	}
	if !ours {
		return File{}
	}
	if t.replaced && file.Exclusion == Included {
		file.Exclusion = Unlisted
	}
	file.Outside = t.StaysInProject && f.leavesProject(t, path)
	return file
}

// leavesProject reports whether a project's file really lies outside it. The user's own may lie anywhere.
func (f *finder) leavesProject(t tree, path string) bool {
	real := f.Real(path)
	if real == path || !host.Within(f.Root, path) || host.Within(f.Real(f.Root), real) {
		return false
	}
	return f.userFolder == "" || !f.SameFile(t.owner, f.userFolder)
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

func (f *finder) inMarkdownTree(t tree, file File, rest string) (exclusion Exclusion, ours bool) {
	extension := filepath.Ext(file.Path)
	switch {
	case extension == ".md", t.AnyCase && strings.EqualFold(extension, ".md"):
	case rest == "", !isMarkdown(file.Path) && !slices.Contains(dataExtensions, strings.ToLower(extension)):
		return 0, false
	default:
		// Beside a.md, a.json is the same thing for another tool.
		twin := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(file.Path), extension), ".md") + ".md"
		return WrongExtension, !holdsExactly(f.entries(filepath.Dir(file.Path)), twin)
	}
	switch {
	case t.NoLinks && f.hasLinkBelow(file.Top, file.Path) && rest != "" && !f.isCopiedOnInstall(t, file.Path):
		return PluginLink, true
	case t.SkipsNodeModules && inNodeModules(rest):
		return InNodeModules, true
	case t.Collapses && rest != "" && f.isCollapsed(t, file):
		return Hidden, true
	}
	return Included, true
}

// isCopiedOnInstall reports whether a link leads out of a plugin to elsewhere in its marketplace.
// Installing the plugin replaces such a link with what it leads to.
func (f *finder) isCopiedOnInstall(t tree, path string) bool {
	target := f.Real(path)
	return !host.Within(f.Real(t.owner), target) && slices.ContainsFunc(f.offersOver(t.owner), func(o offer) bool {
		return host.SamePath(o.dir, t.owner) && host.Within(f.Real(o.marketplace), target)
	})
}

func (f *finder) hasLinkBelow(top, path string) bool {
	for ; len(path) > len(top); path = filepath.Dir(path) {
		if f.list(filepath.Dir(path)).links[filepath.Base(path)] {
			return true
		}
	}
	return false
}

func (f *finder) isCollapsed(t tree, file File) bool {
	for dir := filepath.Dir(file.Path); ; dir = filepath.Dir(dir) {
		if name := f.list(dir).skillFile; name != "" && filepath.Join(dir, name) != file.Path {
			return true
		}
		if dir == file.Top || t.In != catalog.PluginFolder {
			return false
		}
	}
}

func (f *finder) inSkillFolders(t tree, file File, names []string) (exclusion Exclusion, ours bool) {
	name, depth := names[len(names)-1], len(names)-1
	isEntry := host.SamePath(name, catalog.SkillFile)
	topIsSkill := t.In == catalog.PluginFolder && f.isSkill(file.Top)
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
	case names[0] == t.Reserved, f.isPartOfSkill(file):
		return 0, false
	case depth == 1:
		return WrongEntryName, true
	}
	return TooDeep, strings.EqualFold(name, catalog.SkillFile)
}

func (f *finder) isSkill(dir string) bool {
	return host.SamePath(f.list(dir).skillFile, catalog.SkillFile)
}

// isPartOfSkill reports whether a file is one of a skill's other files, which are never parsed.
func (f *finder) isPartOfSkill(file File) bool {
	for dir := filepath.Dir(file.Path); dir != file.Top; dir = filepath.Dir(dir) {
		if name := f.list(dir).skillFile; name != "" && filepath.Join(dir, name) != file.Path {
			return true
		}
	}
	return false
}
