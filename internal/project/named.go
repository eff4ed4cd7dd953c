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

// ErrDisplaced is a named AGENTS.md that no session is sent.
var ErrDisplaced = errors.New("no " + catalog.MainFile + " imports it")

// Scan returns the files to check at a path that a user names, in order and with their text. A folder
// that holds .git, .claude or a plugin is walked as a project. Elsewhere, Markdown is read as agents
// unless its place or name shows that it is something else.
func (s *Snapshot) Scan(path string) ([]File, error) {
	leadsTo := s.saved.resolve(path)
	isMissing := leadsTo.err != nil && !s.saved.isLink(path)
	if isMissing && errors.Is(leadsTo.err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file or folder", s.Host.Rel(path))
	}
	if isMissing && s.Classify(path).Kind == nil {
		return nil, leadsTo.err
	}

	search := s.newScan(s.Classify)
	take := search.namedFile
	if leadsTo.isDir {
		take = search.namedFolder
	}
	if err := take(path); err != nil {
		return nil, err
	}
	found := search.sorted()
	if leadsTo.isDir {
		return s.LoadAll(found), nil
	}
	if _, matters := s.Load(found[0]); !matters {
		return nil, s.whyPassedOver(&found[0])
	}
	return s.LoadAll(found), nil
}

func (s *Snapshot) whyPassedOver(file *File) error {
	if file.Exclusion == Included && s.IsDisplaced(file.Path, catalog.Newest) {
		return ErrDisplaced
	}
	return ErrOtherKind
}

func (s *scan) namedFile(path string) error {
	file, err := s.ClassifyNamed(path)
	if err != nil {
		return err
	}
	if file.Kind == nil {
		return fmt.Errorf("%s is not an agent file, a settings file or *.agents.json", s.Host.Rel(path))
	}
	s.add(file)
	return nil
}

func (s *scan) namedFolder(dir string) error {
	switch {
	case isNamed(dir, catalog.ManifestFolder):
		s.filesIn(dir)
	case s.isClaudeFolder(dir), s.isProject(dir):
		s.project(dir)
	case s.partOfTree(dir):
	case s.isClaudeFolder(filepath.Dir(dir)):
		s.subfolder(dir)
		if len(s.files) == 0 {
			return ErrOtherKind
		}
	default:
		s.classify = func(path string) File { return s.classifyInLooseFolder(dir, path) }
		s.folder(looseTree(catalog.Agent, dir), dir, s.Real(dir))
	}
	return nil
}

func (s *Snapshot) isProject(dir string) bool {
	if s.holdsAny(dir, claudeFolder, catalog.ManifestFolder) || host.Exists(filepath.Join(dir, ".git")) {
		return true
	}
	return len(s.ownerAt(dir).plugins) > 0
}

// ClassifyNamed is Classify for a file that a user asked to have checked. It fails with ErrOtherKind.
func (s *Snapshot) ClassifyNamed(path string) (File, error) {
	file := s.Classify(path)
	if file.Exclusion == Astray && file.Kind == catalog.Settings {
		file.Exclusion = Included // It may be meant for --settings, so its keys are checked too.
		file.Loose = true
	}
	if file.Kind != nil {
		return file, nil
	}
	name := filepath.Base(path)
	extension := strings.ToLower(filepath.Ext(name))
	file.Loose = true
	switch {
	case isNamed(path, catalog.ManagedFile):
		file.Kind = catalog.ManagedSettings
	case extension == ".json" && strings.Contains(name, "settings"):
		file.Kind = catalog.Settings
	case s.showsOtherKind(path):
		return orOtherKind(s.classifyLooseSkill(path))
	case extension == ".json" && strings.Contains(name, "agents"):
		file.Kind = catalog.AgentsJSON
	case slices.Contains([]string{".md", ".markdown", ".mdx"}, extension):
		return orOtherKind(s.claimLoose(catalog.Agent, filepath.Dir(path), path))
	}
	return file, nil
}

func orOtherKind(file File) (File, error) {
	if file.Kind == nil {
		return file, ErrOtherKind
	}
	return file, nil
}

// looseTree takes any folder for the place of a kind.
func looseTree(kind *catalog.Kind, top string) *tree {
	return &tree{Place: &kind.Places[0], kind: kind, top: top}
}

func (s *Snapshot) claimLoose(kind *catalog.Kind, top, path string) File {
	file := s.claim(looseTree(kind, top), path)
	file.Loose = true
	return file
}

// classifyInLooseFolder classifies a file in a named folder that is no place of any kind.
func (s *Snapshot) classifyInLooseFolder(top, path string) File {
	file := s.Classify(path)
	// A plugin in the folder has its agents in their places; the rest is its documentation.
	owners := s.ownersOver(filepath.Dir(path))
	inPlugin := len(owners) > 0 && host.Within(top, owners[0].dir)
	switch {
	case file.Kind != nil, inPlugin:
		return file
	case s.showsOtherKind(path):
		return s.classifyLooseSkill(path)
	}
	return s.claimLoose(catalog.Agent, top, path)
}

// classifyLooseSkill reads a SKILL.md that lies in no place as the skill that it would be in one.
func (s *Snapshot) classifyLooseSkill(path string) File {
	top := filepath.Dir(filepath.Dir(path))
	if filepath.Base(path) != catalog.SkillFile || s.isInsideSkill(top) {
		return File{}
	}
	return s.claimLoose(catalog.Skill, top, path)
}

// isInsideSkill reports whether a folder is a skill's, or lies below one in the project.
func (s *Snapshot) isInsideSkill(dir string) bool {
	for ; s.isTelling(dir); dir = filepath.Dir(dir) {
		if s.isSkill(dir) {
			return true
		}
	}
	return false
}

// isTelling reports whether a folder can say what the files below it are. A project's own folder
// can't, nor those above: a repository may be called "skills".
func (s *Snapshot) isTelling(dir string) bool {
	isNear := host.Within(s.Root, dir) || host.Within(s.Host.Dir, dir)
	return isNear && filepath.Dir(dir) != dir && !s.isProject(dir)
}

// showsOtherKind reports whether a file in no place is plainly no agent.
func (s *Snapshot) showsOtherKind(path string) bool {
	name := filepath.Base(path)
	if strings.EqualFold(name, catalog.SkillFile) || slices.Contains(catalog.InstructionFiles, name) {
		return true
	}
	below, _ := host.Below(s.Root, path)
	if isOtherTools(below) {
		return true
	}
	dir := filepath.Dir(path)
	inClaudeFolder := slices.ContainsFunc(s.ownersOver(dir), func(o *owner) bool { return s.isClaudeFolder(o.dir) })
	inOtherPlace := slices.ContainsFunc(s.treesOver(dir), func(t *tree) bool { return t.top != t.owner })
	return inClaudeFolder || inOtherPlace || s.foldersShowOtherKind(dir)
}

// isOtherTools reports whether a path from the root shows a file to be another product's.
func isOtherTools(below string) bool {
	liesIn := func(part string) bool { return strings.Contains("/"+below, part) }
	return slices.ContainsFunc(catalog.OtherToolsPaths, liesIn)
}

// foldersShowOtherKind goes by the names of the folders above a file, such as "commands".
func (s *Snapshot) foldersShowOtherKind(dir string) bool {
	isOther := s.isInsideSkill(dir)
	for ; s.isTelling(dir); dir = filepath.Dir(dir) {
		if isNamed(dir, catalog.AgentPlaces[0].Path) && !s.isInsideSkill(dir) {
			return false
		}
		isOther = isOther || isPlaceName(filepath.Base(dir))
	}
	return isOther
}

func isPlaceName(name string) bool {
	for _, kind := range catalog.Kinds {
		if slices.ContainsFunc(kind.Places, func(place catalog.Place) bool { return host.SamePath(place.Path, name) }) {
			return true
		}
	}
	return false
}
