package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// whyNotOurs is the third clause: the file is ours to write. Its real path is a checked file in this
// project or the user's folder. One outside the client's places counts only if it has a name and a description.
func (c *Checker) whyNotOurs(file *project.File) string {
	real, isWithin := c.realPath(file.Path)
	it := "it"
	target := *file
	if real != file.Path {
		it = "it is a link to " + source.Printable(c.Snapshot.Host.Rel(real)) + ", which"
		target, _ = c.Snapshot.ClassifyNamed(real) // Without a kind, it is refused below.
	}
	keptIn := c.Snapshot.KeptIn(real)
	switch {
	case !isWithin, c.onlySharesHome(real):
		return it + " is outside this project; name that file to fix it"
	case c.isInOtherProject(real):
		return it + " belongs to another project; run cc-ls there"
	case keptIn != "":
		return it + " lies in " + source.Quote(keptIn) + ", whose files are kept as they are"
	case c.Snapshot.Session(c.Snapshot.Root, c.Target.High).IsInstalled(real):
		return it + " is a copy that Claude Code installed, and replaces at the next update"
	case host.HasHardLinks(real):
		return it + " has a hard link, so a file elsewhere would change too"
	case c.Ignores(real):
		return it + " is ignored"
	case c.isIgnoredBehindLink(file.Path):
		return it + " lies in another project, whose configuration ignores it or has a mistake"
	case target.Kind == nil, target.Loose && target.Kind.Defines != file.Kind.Defines:
		return it + " is another kind of file"
	case target.Loose && !hasNameAndDescription(file, c.Target.High):
		return it + ` lies in none of Claude Code's places, and lacks a "name" or a "description"`
	case file.Loose && hasKeyOfCommands(file):
		return it + " lies in none of Claude Code's places, and may be a command"
	case c.Snapshot.LoadsAsAnotherKind(&target):
		return it + " loads as another kind of file too"
	}
	return ""
}

// hasKeyOfCommands reports whether a file has a key that its kind ignores, and a command reads.
func hasKeyOfCommands(file *project.File) bool {
	return slices.ContainsFunc(catalog.Command.Root.Fields, func(key *catalog.Field) bool {
		return file.Kind.Field(key.Name) == nil && strings.Contains(file.Text, "\n"+key.Name+":")
	})
}

// realPath returns where a path leads, and whether that is in the project or the user's folder.
// Each of those may itself be reached through a link.
func (c *Checker) realPath(path string) (string, bool) {
	real := c.Snapshot.Real(path)
	for _, folder := range []string{c.Snapshot.Root, c.Snapshot.Host.ConfigDir()} {
		if folder == "" {
			continue
		}
		if below, within := host.Below(c.Snapshot.Real(folder), real); within {
			return filepath.Join(folder, below), true
		}
		if host.Within(folder, path) && real == path { // It is not on disk.
			return path, true
		}
	}
	return real, false
}

// onlySharesHome reports whether a file was found only because the search took in the home folder.
// That is no project unless git says so: it holds every program's caches and packages.
func (c *Checker) onlySharesHome(real string) bool {
	s := c.Snapshot
	home := s.Host.Home()
	tookInHome := home != "" && host.Within(s.Root, home) && host.GitRoot(s.Root) == ""
	if !tookInHome || host.Within(s.Real(s.Host.ConfigDir()), s.Real(real)) {
		return false
	}
	return host.Within(home, real) && !host.SamePath(filepath.Dir(real), home)
}

// isIgnoredBehindLink asks the project that a link leads into, as ~/.claude may lead into one of dotfiles.
func (c *Checker) isIgnoredBehindLink(path string) bool {
	real := c.Snapshot.Real(path)
	if real == path {
		return false
	}
	root := project.Root(c.Snapshot.Host, real)
	if host.SamePath(root, c.Snapshot.Real(c.Snapshot.Root)) {
		return false
	}
	there := *c
	there.Snapshot = project.Open(c.Snapshot.Host, root)
	there.Config = there.Snapshot.Config()
	return there.Ignores(real) || there.BrokenConfig() != ""
}

// isInOtherProject reports whether a repository or a configuration of its own lies over a file, below the
// root or in the user's folder. One under a wrong name counts too, since it may be meant to ignore the file.
func (c *Checker) isInOtherProject(path string) bool {
	root := c.Snapshot.Root
	marks := append([]string{".git"}, config.FileNames...)
	top := root
	if !host.Within(root, path) {
		top = filepath.Dir(c.Snapshot.Host.ConfigDir())
	}
	for dir := filepath.Dir(path); host.Within(top, dir) && !host.SamePath(top, dir); dir = filepath.Dir(dir) {
		isHere := func(name string) bool { return c.Snapshot.Exists(filepath.Join(dir, name)) }
		if slices.ContainsFunc(marks, isHere) {
			return true
		}
	}
	return false
}

func hasNameAndDescription(file *project.File, v catalog.Version) bool {
	if root := file.Parse(v).Root; root != nil {
		return root.Get("name") != nil && root.Get("description") != nil
	}
	return file.HasNameAndDescription()
}
