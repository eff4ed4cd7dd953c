package lsp

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		maps.DeleteFunc(s.folders, func(path string, _ *rootState) bool { return host.SamePath(path, pathOf(folder.URI)) })
	}
	s.addFolders(params.Event.Added)
	s.pullVersions()
	s.refresh()
	return nil
}

func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if path := pathOf(folder.URI); path != "" {
			s.folders[path] = nil
		}
	}
}

// arrange gives a project to each workspace folder, to the user's own folder, and to each open file
// that lies in neither. It keeps the projects whose scope has stayed the same.
func (s *server) arrange() {
	s.spare, s.projects = s.projects, nil
	for _, folder := range slices.Sorted(maps.Keys(s.folders)) {
		scope := s.scopeOf(folder)
		if s.versions.of(folder).text != s.versions.of("").text {
			scope.folder = folder
		}
		s.folders[folder] = s.projectFor(scope)
	}
	// It is always searched, since only that tells whether a file elsewhere is linked from it.
	if user := s.host.ConfigDir(); user != "" {
		s.projectFor(scope{root: s.rootOf(user), dir: user})
	}
	shown := map[*rootState]bool{}
	for _, p := range s.folders {
		shown[p] = true
	}
	for _, key := range slices.Sorted(maps.Keys(s.documents)) {
		doc := s.documents[key]
		before := *doc
		s.bind(doc)
		s.load(before.rootState, before.file.Path)
		s.load(doc.rootState, doc.file.Path)
		shown[doc.rootState] = true
	}
	for _, p := range s.projects {
		if shown[p] {
			s.configure(p)
		} else {
			p.checker = nil
		}
	}
	if len(s.spare) > 0 {
		s.spare = nil
		s.watcher.Reset()
	}
}

// projectFor returns the project of a scope, and lists it if it is new.
func (s *server) projectFor(scope scope) *rootState {
	same := func(p *rootState) bool { return p.scope == scope }
	if at := slices.IndexFunc(s.projects, same); at >= 0 {
		return s.projects[at]
	}
	if at := slices.IndexFunc(s.spare, same); at >= 0 {
		s.projects, s.spare = append(s.projects, s.spare[at]), slices.Delete(s.spare, at, at+1)
	} else {
		s.projects = append(s.projects, s.newProject(scope))
	}
	return s.projects[len(s.projects)-1]
}

// scopeOf returns the scope of a "cc-ls check" that is run in dir, except that the home folder is never walked.
func (s *server) scopeOf(dir string) scope {
	scope := scope{root: s.rootOf(dir), dir: cmp.Or(host.GitRoot(dir), dir)}
	switch home := s.host.Home(); {
	case host.SamePath(dir, home):
		scope.dir = s.host.ConfigDir()
	case host.SamePath(scope.dir, home):
		scope.dir = dir
	}
	return scope
}

// rootOf returns the root of a path's project, and observes what could move it.
func (s *server) rootOf(path string) string {
	for above := path; above != filepath.Dir(above); above = filepath.Dir(above) {
		s.watcher.Observe(filepath.Join(above, config.FileName), false)
		s.watcher.Observe(filepath.Join(above, ".git"), false)
	}
	return project.Root(s.host, path)
}

// bind finds the project of an open file, and the path by which that project knows it.
func (s *server) bind(doc *document) {
	doc.names = s.watcher.Names(doc.path)
	names := doc.names
	if !doc.counts() {
		names = names[:1] // A link to it is now an error of its own.
	}
	if doc.rootState, doc.file = s.placeAmongProjects(names); doc.rootState == nil {
		doc.rootState, doc.file = s.placeAlone(doc.path)
	}
}

// placeAmongProjects prefers a project that has found the file to one that only surrounds it.
func (s *server) placeAmongProjects(names []string) (*rootState, project.File) {
	projects := s.projectsFor(names[0])
	for _, p := range projects {
		for _, name := range names {
			if file, found := p.found[host.PathKey(name)]; found {
				return p, file
			}
		}
	}
	for _, p := range projects {
		for _, name := range names {
			if !p.surrounds(name) {
				continue
			}
			if file := p.files.Classify(name); file.Kind != nil {
				return p, file
			}
		}
	}
	return nil, project.File{}
}

// surrounds reports whether a path lies in the project, and not in a repository inside it.
func (p *rootState) surrounds(path string) bool {
	return host.Within(p.dir, path) && host.GitRoot(path) == host.GitRoot(p.dir)
}

// placeAlone returns a project for a file outside all others, or nil when the file is not ours.
func (s *server) placeAlone(path string) (*rootState, project.File) {
	root := s.rootOf(path)
	file := s.open(root).Classify(path)
	if file.Kind == nil {
		return nil, file
	}
	scope := s.scopeOf(root)
	if root == filepath.Dir(path) && host.GitRoot(root) == "" {
		scope.dir = "" // A loose file, in a folder such as Downloads.
	}
	return s.projectFor(scope), file
}

// projectsFor returns every project, first that of the innermost workspace folder around path.
func (s *server) projectsFor(path string) []*rootState {
	if first := innermost(s.folders, path); first != nil && first != s.projects[0] {
		return append([]*rootState{first}, s.projects...)
	}
	return s.projects
}

// innermost returns the project of the nearest folder at or above path, or nil.
func innermost(byFolder map[string]*rootState, path string) *rootState {
	nearest := ""
	for folder := range byFolder {
		if len(folder) > len(nearest) && host.Within(folder, path) {
			nearest = folder
		}
	}
	return byFolder[nearest]
}

// ownerOf returns the project whose result for a path is shown, or nil.
func (s *server) ownerOf(path string) *rootState {
	for _, p := range s.projectsFor(path) {
		if p.has(path) {
			return p
		}
	}
	return nil
}
