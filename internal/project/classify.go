package project

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

const (
	claudeFolder = ".claude"
	nodeModules  = "node_modules"
)

// Classify says by its place what a file is, as a scan does. It does not read the file, which need not exist.
func (s *Snapshot) Classify(path string) File {
	dir := filepath.Dir(path)
	if slices.Contains(config.FileNames, filepath.Base(path)) && host.SamePath(dir, s.Root) {
		return File{Path: path, Kind: catalog.Config}
	}
	if miscased, found := s.classifyMiscased(path); found {
		return miscased
	}
	anywhere := s.classifyAnywhere(path)
	if anywhere.Kind != nil && anywhere.Kind.Places[0].Layout == catalog.NameEnding {
		return anywhere // It may lie among agents.
	}

	// Several trees can hold one file. It is enough that one of them loads it.
	passedOver := anywhere
	for _, t := range s.treesThatMayHold(path) {
		file := s.claim(t, path)
		switch {
		case file.Kind == nil:
		case t.In == catalog.PluginFolder && t.Layout == catalog.SkillFolders && s.isSkillsFolder(filepath.Dir(dir)):
			// It loads as the ordinary skill that it also is.
		case file.Exclusion == Included:
			return file
		case passedOver.Kind == nil:
			passedOver = file
		}
	}
	if passedOver.Kind == nil {
		return s.classifyStray(path)
	}
	return passedOver
}

func (s *Snapshot) treesThatMayHold(path string) []*tree {
	dir := filepath.Dir(path)
	return withTreesAt(path, s.ownersOver(dir), s.treesOver(dir))
}

// LoadsAsAnotherKind reports whether a file is two things, as when a manifest points its skills among the agents.
func (s *Snapshot) LoadsAsAnotherKind(file *File) bool {
	return slices.ContainsFunc(s.treesThatMayHold(file.Path), func(t *tree) bool {
		other := s.claim(t, file.Path)
		return other.Kind != nil && other.Exclusion == Included && other.Kind.Defines != file.Kind.Defines
	})
}

// classifyAnywhere finds the kinds that need no particular folder.
func (s *Snapshot) classifyAnywhere(path string) File {
	for _, kind := range catalog.Kinds {
		for i := range kind.Places {
			place := &kind.Places[i]
			if place.In == catalog.AnyFolder && s.isAt(place, path) {
				return File{Path: path, Kind: kind}
			}
		}
	}
	return File{Path: path}
}

func (s *Snapshot) isAt(place *catalog.Place, path string) bool {
	if place.Layout == catalog.JSONFolder {
		return catalog.IsInJSONFolder(filepath.Base(path)) && isNamed(filepath.Dir(path), place.Path)
	}
	owner, found := strings.CutSuffix(host.PathKey(path), host.PathKey(filepath.FromSlash(place.Path)))
	if !found || place.Layout == catalog.NameEnding {
		return found
	}
	return os.IsPathSeparator(owner[len(owner)-1]) && !s.isClaudeFolder(filepath.Dir(path))
}

func (s *Snapshot) isSkillsFolder(dir string) bool {
	return isNamed(dir, catalog.SkillPlaces[0].Path) && s.isClaudeFolder(filepath.Dir(dir))
}

func isNamed(path, name string) bool { return host.SamePath(filepath.Base(path), name) }

// upward yields dir and each folder above it.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}
