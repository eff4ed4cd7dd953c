package lsp

import (
	"context"
	"maps"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/ide"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

// world is the projects of the workspace folders and of the open files. An edit updates one file
// in it. Anything else builds it anew, which takes some tens of milliseconds for 1,000 agents.
type world struct {
	survey
	checkers  []*lint.Checker
	checkerOf map[string]*lint.Checker // By the path of a file.
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		delete(s.folders, pathOf(folder.URI))
	}
	s.addFolders(params.Event.Added)
	s.reload()
	return nil
}

func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if path := pathOf(folder.URI); path != "" {
			s.folders[path] = true
		}
	}
}

func (s *server) project(home string) *workspace.Project {
	project := workspace.Open(s.host, workspace.Root(s.host, home))
	project.Buffer = s.buffer
	return project
}

// homeOf returns the folder to look at for the sake of an open file, or "" when it is not ours.
func (s *server) homeOf(path string) string {
	if home := ide.Home(s.host, path); s.project(home).Classify(path).Kind != nil {
		return home
	}
	return ""
}

func (s *server) reload() {
	s.world = world{checkerOf: map[string]*lint.Checker{}}
	// What changes in a folder before its watch begins is never reported, so look again after that.
	s.watcher.renew()
	projects, found := s.survey()
	for s.watcher.watch(found.watched) {
		projects, found = s.survey()
	}
	s.world.survey = found

	for _, project := range projects {
		settings := project.Config()
		checker := lint.New(project.Project, settings, settings.Choose(s.setting.target, s.installed))
		checker.Update(project.files...)
		s.world.checkers = append(s.world.checkers, checker)
		for _, path := range project.paths {
			s.world.checkerOf[path] = checker
		}
		s.announce(project.Root, checker.Target)
	}
	s.publishChanged(slices.Sorted(maps.Keys(s.published)))
	s.publishChanged(slices.Sorted(maps.Keys(s.world.checkerOf)))
	s.refreshHints()
}

// update checks files of the world again.
func (s *server) update(paths ...string) {
	var affected []string
	settingsChanged := false
	for _, path := range paths {
		checker := s.world.checkerOf[path]
		if checker == nil {
			continue
		}
		file, there := checker.Project.Load(path)
		switch {
		case file.Kind == catalog.Config:
			s.reload()
			return
		case there:
			affected = append(affected, checker.Update(file)...)
		default:
			affected = append(affected, checker.Remove(path)...)
		}
		settingsChanged = settingsChanged || file.Kind == catalog.Settings
	}
	if settingsChanged { // The user's settings bear on every project.
		for _, checker := range s.world.checkers {
			affected = append(affected, checker.SettingsChanged()...)
		}
		s.refreshHints()
	}
	s.publishChanged(affected)
}

func (s *server) opened(path string) {
	if s.world.checkerOf[path] == nil && s.homeOf(path) != "" {
		s.reload()
	} else {
		s.update(path)
	}
}

// closed lets go of whatever was looked at only for the sake of a file.
func (s *server) closed(path string) {
	home := s.homeOf(path)
	inUse := home == "" || s.folders[home] || slices.ContainsFunc(slices.Collect(maps.Keys(s.documents)),
		func(other string) bool { return s.homeOf(other) == home })
	if inUse && !s.world.unscanned[path] {
		s.update(path)
	} else {
		s.reload()
	}
}

// refreshHints asks the editor to ask again, as settings move the hints of other files.
func (s *server) refreshHints() {
	if s.can.hintRefresh && len(s.documents) > 0 {
		go func() { _ = s.editor.InlayHintRefresh(s.ctx) }() // At worst, hints wait for the next edit.
	}
}
