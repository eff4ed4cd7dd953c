package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// ErrOtherKind is a named file or folder whose place or name shows that it is nothing that we check.
var ErrOtherKind = errors.New("not a kind of file that cc-ls checks")

// Scan returns the files to check at a path that a user names, in order. A folder that holds .git,
// .claude or a plugin is walked as a project. Elsewhere, Markdown is read as agents unless its place
// or name shows that it is something else.
func (p *Project) Scan(path string) ([]File, error) {
	_, isDir, err := p.resolve(path)
	if errors.Is(err, fs.ErrNotExist) && !p.isLink(path) {
		return nil, fmt.Errorf("%s: no such file or folder", p.Host.Rel(path))
	}
	f := p.newFinder()
	switch {
	case err != nil && !p.isLink(path) && f.classify(path).Kind == nil:
		return nil, err
	case !isDir:
		file, err := f.classifyNamed(path)
		if err != nil {
			return nil, err
		}
		if file.Kind == nil {
			return nil, fmt.Errorf("%s is not an agent file, a settings file or *.agents.json", p.Host.Rel(path))
		}
		f.add(file)
	case isNamed(path, catalog.ManifestFolder):
		f.scanFilesIn(path)
	case f.isClaudeFolder(path):
		f.scanClaudeFolder(path)
	default:
		if err := f.scanNamedFolder(path); err != nil {
			return nil, err
		}
	}
	return p.readAll(f.sorted()), nil
}

func (f *finder) scanNamedFolder(dir string) error {
	switch {
	case f.isProject(dir):
		f.scanProject(dir)
	case f.scanPartOfTree(dir):
	case f.isClaudeFolder(filepath.Dir(dir)):
		return ErrOtherKind
	default:
		loose := tree{Place: &catalog.AgentPlaces[0], kind: catalog.Agent, owner: dir, top: dir}
		f.scanFolder(loose, dir, f.Real(dir), func(path string) File { return f.classifyLoose(loose, path) })
	}
	return nil
}

func (f *finder) isProject(dir string) bool {
	return f.holdsAny(dir, claudeFolder, catalog.ManifestFolder) || host.Exists(filepath.Join(dir, ".git")) || len(f.pluginsAt(dir)) > 0
}

// ClassifyNamed is Classify for a file that a user asked to have checked. It fails with ErrOtherKind.
func (p *Project) ClassifyNamed(path string) (File, error) { return p.newFinder().classifyNamed(path) }

func (f *finder) classifyNamed(path string) (File, error) {
	file, name := f.classify(path), filepath.Base(path)
	extension := strings.ToLower(filepath.Ext(name))
	switch dir := filepath.Dir(path); {
	case file.Kind != nil:
	case isNamed(path, catalog.ManagedFile):
		file.Kind = catalog.ManagedSettings
	case extension == ".json" && strings.Contains(name, "settings"):
		file.Kind = catalog.Settings
	case f.showsOtherKind(path):
		if file = f.classifySkill(path); file.Kind == nil {
			return file, ErrOtherKind
		}
	case extension == ".json" && strings.Contains(name, "agents"):
		file.Kind = catalog.AgentsJSON
	case slices.Contains([]string{".md", ".markdown", ".mdx"}, extension):
		if file = f.claim(tree{Place: &catalog.AgentPlaces[0], kind: catalog.Agent, top: dir}, path); file.Kind == nil {
			return file, ErrOtherKind
		}
	}
	return file, nil
}

// classifyLoose classifies a file in a named folder that is no place of any kind.
func (f *finder) classifyLoose(loose tree, path string) File {
	file := f.classify(path)
	// A plugin in the folder has its agents in their places; the rest is its documentation.
	inPlugin := slices.ContainsFunc(f.treesOver(filepath.Dir(path)), func(t tree) bool { return host.Within(loose.top, t.owner) })
	switch {
	case file.Kind != nil, inPlugin:
		return file
	case f.showsOtherKind(path):
		return f.classifySkill(path)
	}
	return f.claim(loose, path)
}

// classifySkill reads a SKILL.md that lies in no place as the skill that it would be in one.
func (f *finder) classifySkill(path string) File {
	if filepath.Base(path) != catalog.SkillFile || f.isInsideSkill(filepath.Dir(filepath.Dir(path))) {
		return File{}
	}
	for _, t := range f.treesIn("", catalog.ClaudeFolder) {
		if t.Layout == catalog.SkillFolders {
			t.top = filepath.Dir(filepath.Dir(path))
			return f.claim(t, path)
		}
	}
	return File{}
}

// isInsideSkill reports whether a folder is a skill's, or lies below one in the project.
func (f *finder) isInsideSkill(dir string) bool {
	for ; f.isTelling(dir); dir = filepath.Dir(dir) {
		if f.isSkill(dir) {
			return true
		}
	}
	return false
}

// isTelling reports whether a folder can say what the files below it are. A project's own folder
// can't, nor those above: a repository may be called "skills".
func (f *finder) isTelling(dir string) bool {
	isNear := host.Within(f.Root, dir) || host.Within(f.Host.Dir, dir)
	return isNear && filepath.Dir(dir) != dir && !f.isProject(dir)
}

// showsOtherKind reports whether a file in no place is plainly no agent. An agent's fixes would harm it.
func (f *finder) showsOtherKind(path string) bool {
	name, dir := filepath.Base(path), filepath.Dir(path)
	if strings.EqualFold(name, catalog.SkillFile) || slices.Contains(catalog.InstructionFiles, name) {
		return true
	}
	below, _ := host.Below(f.Root, path)
	if slices.ContainsFunc(catalog.OtherToolsPaths, func(part string) bool { return strings.Contains("/"+filepath.ToSlash(below), part) }) {
		return true
	}
	for _, t := range f.treesOver(dir) {
		if t.In == catalog.ClaudeFolder || (t.top != t.owner && host.Within(t.top, path)) {
			return true
		}
	}
	other := f.isInsideSkill(dir)
	for ; f.isTelling(dir); dir = filepath.Dir(dir) {
		switch kind := f.kindOfFolder(filepath.Base(dir)); {
		case kind == catalog.Agent && !f.isInsideSkill(dir):
			return false
		case kind != nil:
			other = true
		}
	}
	return other
}

// kindOfFolder returns the kind whose folder has that name, or nil.
func (f *finder) kindOfFolder(name string) *catalog.Kind {
	for _, kind := range f.kinds {
		if slices.ContainsFunc(kind.Places, func(place catalog.Place) bool { return host.SamePath(place.Path, name) }) {
			return kind
		}
	}
	return nil
}
