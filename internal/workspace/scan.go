package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/config"
	"github.com/cc-ls/cc-ls/internal/host"
)

// Scan returns the files to check at path, in order. A folder that holds .git,
// .claude or .claude-plugin is walked as a project. Any other is a folder of agents.
func (p *Project) Scan(path string) ([]File, error) {
	_, isDir, err := p.store.resolve(path)
	if errors.Is(err, fs.ErrNotExist) && !p.store.isLink(path) {
		return nil, fmt.Errorf("%s: no such file or folder", p.Host.Rel(path))
	}
	s := p.newScan()
	switch {
	case !isDir:
		file := p.ClassifyNamed(path)
		if file.Kind == nil {
			return nil, fmt.Errorf("%s is not an agent file, a settings file or *%s", p.Host.Rel(path), agentsSuffix)
		}
		s.add(file)
	case p.isClaudeFolder(path):
		s.claudeFolder(path)
	case p.holdsAny(path, claudeFolder, pluginFolder) || host.Exists(filepath.Join(path, ".git")):
		return p.ScanProject(path), nil
	default:
		s.namedFolder(path)
	}
	return s.read(), nil
}

// ScanProject returns the files to check in a walk of dir as a project, in order.
func (p *Project) ScanProject(dir string) []File {
	s := p.newScan()
	for _, f := range p.walk(dir) {
		s.folder(f.path, f.entries)
	}
	return s.read()
}

// ScanOwn returns the files that belong to dir itself, and the existing folders in which such
// files can appear. It walks nothing but agent folders, however large the project is.
func (p *Project) ScanOwn(dir string) (files []File, folders []string) {
	s := p.newScan()
	s.shallow = true
	if p.isClaudeFolder(dir) {
		s.claudeFolder(dir)
		return s.read(), s.folders
	}
	for _, own := range append([]string{dir}, p.marketplacePlugins(dir)...) {
		entries, _ := s.list(own) // A folder that can't be listed shows no sign of being ours.
		s.folder(own, entries)
	}
	return s.read(), s.folders
}

type scan struct {
	*Project
	shallow bool
	files   []File
	folders []string
	seen    map[string]bool // Files by path, and folders of agents by their real place.
}

func (p *Project) newScan() *scan { return &scan{Project: p, seen: map[string]bool{}} }

func (s *scan) add(file File) {
	if file.Kind != nil && !s.seen[file.Path] {
		s.seen[file.Path] = true
		s.files = append(s.files, file)
	}
}

func (s *scan) list(dir string) ([]entry, error) {
	entries, err := s.store.list(dir)
	if err == nil && s.shallow {
		s.folders = append(s.folders, dir)
	}
	return entries, err
}

// folder takes what belongs to one folder of a project.
func (s *scan) folder(dir string, entries []entry) {
	for _, e := range entries {
		switch {
		case e.name == claudeFolder:
			s.claudeFolder(filepath.Join(dir, e.name))
		case e.name == pluginFolder:
			s.pluginFolder(dir)
		case strings.HasSuffix(e.name, agentsSuffix) && !e.isDir, e.name == config.FileName && dir == s.Root:
			s.add(s.Classify(filepath.Join(dir, e.name)))
		}
	}
}

func (s *scan) claudeFolder(dir string) {
	entries, _ := s.list(dir)
	for _, e := range entries {
		path := filepath.Join(dir, e.name)
		switch {
		case e.name == agentsFolder:
			s.agents(path, agentTree{top: path, kind: catalog.Agent})
		case slices.Contains(settingsNames, e.name), strings.HasSuffix(e.name, agentsSuffix):
			s.add(s.Classify(path))
		}
	}
}

func (s *scan) pluginFolder(dir string) {
	_, _ = s.list(filepath.Join(dir, pluginFolder)) // So that a change to the manifest is noticed.
	for _, tree := range s.plugin(dir).trees {
		s.agents(tree.top, tree)
	}
}

// namedFolder reads a folder as agents, under the rules of any agents folder that it lies in.
func (s *scan) namedFolder(dir string) {
	tree, found := s.treeOf(filepath.Join(dir, "any.md"))
	if !found {
		tree = agentTree{top: dir, kind: catalog.Agent}
	}
	s.agents(dir, tree)
}

func (s *scan) agents(path string, tree agentTree) {
	real, isDir, err := s.store.resolve(path)
	cutOff := s.isCutOff(tree, path)
	if !isDir {
		if err == nil || path != tree.top {
			s.add(tree.file(path, cutOff))
		}
		return
	}
	// The top is part of the key because two trees may link to one folder, and each loads it.
	visit := tree.top + "\x00" + real
	if s.seen[visit] {
		return
	}
	s.seen[visit] = true
	entries, err := s.list(path)
	if err != nil {
		s.add(File{Path: path, Kind: tree.kind, Err: err})
	}
	// Links go last, so that a folder is found under its own name and not under a link to it.
	for _, links := range []bool{false, true} {
		for _, e := range entries {
			below := filepath.Join(path, e.name)
			switch {
			case e.isLink != links, e.name == ".git", e.name == nodeModules && s.shallow:
			case e.isDir || e.isLink:
				s.agents(below, tree)
			case strings.HasSuffix(e.name, agentsSuffix):
				s.add(File{Path: below, Kind: catalog.AgentsJSON})
			default:
				s.add(tree.file(below, cutOff))
			}
		}
	}
}

func (s *scan) read() []File {
	host.InParallel(len(s.files), func(i int) {
		if file := &s.files[i]; file.Err == nil {
			file.Text, file.Err = s.Read(file.Path)
		}
	})
	files := slices.DeleteFunc(s.files, func(file File) bool { return !s.matters(file) })
	slices.SortFunc(files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	return files
}
