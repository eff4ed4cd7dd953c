package lsp

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"

	"github.com/cc-ls/cc-ls/internal/config"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

// survey is where the server has looked on disk, and so where a change matters.
type survey struct {
	scanned   map[string]bool // Folders in which a file of ours can appear.
	awaited   map[string]bool // Single paths elsewhere.
	watched   map[string]bool // The folders that show both.
	unscanned map[string]bool // Files known only because they are open.
}

// surveyed is a project with its files.
type surveyed struct {
	*workspace.Project
	files []workspace.File
	paths []string // Also of open files that are nothing to check yet.
}

// survey reads the homes of the open files and the workspace folders, and the roots of their
// projects. It never walks a repository.
func (s *server) survey() ([]*surveyed, survey) {
	found := survey{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	openIn := map[string][]string{}
	for folder := range s.folders {
		openIn[folder] = nil
	}
	for path := range s.documents {
		if home := s.homeOf(path); home != "" {
			openIn[home] = append(openIn[home], path)
		}
	}

	var projects []*surveyed
	taken := map[string]bool{}
	take := func(project *surveyed, file workspace.File, there bool) {
		taken[file.Path], project.paths = true, append(project.paths, file.Path)
		if there {
			project.files = append(project.files, file)
			found.follow(file.Path)
		}
	}
	scan := func(project *surveyed, dir string) {
		files, folders := project.ScanOwn(dir)
		for _, folder := range folders {
			found.scanned[folder], found.watched[folder] = true, true
		}
		if !found.scanned[dir] {
			found.await(dir)
		}
		for _, file := range files {
			if !taken[file.Path] {
				take(project, file, true)
			}
		}
	}
	// The innermost home goes first, so that a file in a submodule gets that project's configuration.
	for _, home := range slices.Backward(slices.Sorted(maps.Keys(openIn))) {
		project := &surveyed{Project: s.project(home)}
		if at := slices.IndexFunc(projects, func(p *surveyed) bool { return p.Root == project.Root }); at >= 0 {
			project = projects[at]
		} else {
			projects = append(projects, project)
			scan(project, project.Root)
		}
		if home != project.Root {
			scan(project, home)
		}
		for _, path := range openIn[home] {
			if !taken[path] {
				file, there := project.Load(path)
				take(project, file, there)
				found.unscanned[path] = true
			}
		}
	}
	if user := s.host.ConfigDir(); user != "" && len(taken) > 0 {
		found.await(filepath.Join(user, "settings.json"))
	}
	return projects, found
}

// follow watches a file that a link or a plugin's manifest leads to.
func (v survey) follow(path string) {
	if !v.scanned[filepath.Dir(path)] {
		v.await(path)
	}
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			v.await(target)
		}
	}
}

// await watches for a path, or for the first of the folders above it that is missing.
func (v survey) await(path string) {
	for !host.Exists(filepath.Dir(path)) && filepath.Dir(path) != path {
		path = filepath.Dir(path)
	}
	v.awaited[path], v.watched[filepath.Dir(path)] = true, true
}

func (s *server) changedOnDisk(batch changes) {
	s.whileRunning("a change on disk", func() {
		reshaped := false
		for path, op := range batch {
			s.readMark(path)
			reshaped = reshaped || s.reshapes(path, op)
		}
		if reshaped {
			s.reload()
		} else {
			s.update(slices.Sorted(maps.Keys(batch))...)
		}
	})
}

// reshapes reports whether a change may be to more than the text of one known file.
func (s *server) reshapes(path string, op fsnotify.Op) bool {
	w, dir := s.world, filepath.Dir(path)
	switch {
	case path == "", w.awaited[path]:
		return true
	case w.watched[path]:
		return op != fsnotify.Write // Windows reports a write for any change inside a folder.
	case !w.scanned[dir]:
		return false
	case filepath.Base(path) == config.FileName, filepath.Base(dir) == ".claude-plugin":
		return true
	}
	if op.Has(fsnotify.Create) {
		if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
			return true // A folder or a link.
		}
	}
	return w.checkerOf[path] == nil && slices.ContainsFunc(w.checkers, func(checker *lint.Checker) bool {
		_, ours := checker.Project.Load(path)
		return ours
	})
}
