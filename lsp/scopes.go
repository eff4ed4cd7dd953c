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

func (s *server) DidChangeWorkspaceFolders(
	_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams,
) error {
	for _, folder := range params.Event.Removed {
		removed := pathOf(folder.URI)
		maps.DeleteFunc(s.folders, func(path string, _ *workspace) bool { return host.SamePath(path, removed) })
	}
	s.addFolders(params.Event.Added)
	s.pullVersions()
	s.rearrange()
	return nil
}

func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if path := pathOf(folder.URI); path != "" {
			s.folders[path] = nil
		}
	}
}

// rearrange follows a change to the editor's folders or settings. Requests see it at once.
func (s *server) rearrange() {
	s.arrange()
	s.announce()
	s.refresh()
	s.refreshHints()
}

// arrange gives a workspace to each workspace folder, to the user's own folder, and to each open file
// that lies in neither. It keeps the workspaces whose scope has stayed the same.
func (s *server) arrange() {
	s.spare = s.workspaces
	s.workspaces = nil
	for _, folder := range slices.Sorted(maps.Keys(s.folders)) {
		scope := s.scopeOf(folder)
		if s.versions.of(folder).text != s.versions.of("").text {
			scope.folder = folder
		}
		s.folders[folder] = s.workspaceFor(scope)
	}
	// It is always searched, since only that tells whether a file elsewhere is linked from it.
	if user := s.host.ConfigDir(); user != "" {
		s.workspaceFor(scope{root: s.rootOf(user), dir: user})
	}
	shown := map[*workspace]bool{}
	for _, w := range s.folders {
		shown[w] = true
	}
	for _, key := range slices.Sorted(maps.Keys(s.documents)) {
		doc := s.documents[key]
		s.bind(doc)
		shown[doc.workspace] = true
	}
	clear(s.unseen)
	for _, w := range s.workspaces {
		w.checker = nil
		if shown[w] {
			s.renew(w)
		}
	}
	if len(s.spare) > 0 {
		s.spare = nil
		s.watcher.Reset()
	}
}

// workspaceFor returns the workspace of a scope, and lists it if it is new.
func (s *server) workspaceFor(scope scope) *workspace {
	same := func(w *workspace) bool { return w.scope == scope }
	if at := slices.IndexFunc(s.workspaces, same); at >= 0 {
		return s.workspaces[at]
	}
	if at := slices.IndexFunc(s.spare, same); at >= 0 {
		s.workspaces = append(s.workspaces, s.spare[at])
		s.spare = slices.Delete(s.spare, at, at+1)
	} else {
		s.workspaces = append(s.workspaces, s.newWorkspace(scope))
	}
	return s.workspaces[len(s.workspaces)-1]
}

// scopeOf returns the scope of a "cc-ls check" that is run in dir, except that the home folder is never walked.
func (s *server) scopeOf(dir string) scope {
	entered := host.Host{Dir: dir, Env: s.host.Env}.Entered().Dir
	if host.GitRoot(dir) == "" && host.GitRoot(entered) != "" {
		dir = entered // A link leads into a repository.
	}
	scope := scope{root: s.rootOf(dir), dir: cmp.Or(host.GitRoot(dir), dir)}
	home := s.host.Home()
	switch {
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

// bind finds the workspace of an open file, and the path by which that project knows it.
func (s *server) bind(doc *document) {
	doc.names = s.watcher.Names(doc.path)
	names := doc.names
	if doc.gone {
		names = names[:1] // A link to it is now an error of its own.
	}
	doc.workspace, doc.file = s.placeAmongWorkspaces(names)
	if doc.workspace == nil {
		doc.workspace, doc.file = s.placeAlone(doc.path)
	}
}

// placeAmongWorkspaces prefers a workspace that has found the file to one that only surrounds it.
func (s *server) placeAmongWorkspaces(names []string) (*workspace, project.File) {
	workspaces := s.workspacesFor(names[0])
	for _, w := range workspaces {
		for _, name := range names {
			if file, found := w.found[host.PathKey(name)]; found {
				return w, file
			}
		}
	}
	for _, w := range workspaces {
		for _, name := range names {
			if !w.surrounds(name) {
				continue
			}
			if file := w.saved.Classify(name); file.Kind != nil {
				return w, file
			}
		}
	}
	return nil, project.File{}
}

// surrounds reports whether a path lies in the workspace, and not in a repository inside it.
func (w *workspace) surrounds(path string) bool {
	return host.Within(w.dir, path) && host.GitRoot(path) == host.GitRoot(w.dir)
}

// placeAlone returns a workspace for a file outside all others, or nil when the file is not ours.
func (s *server) placeAlone(path string) (*workspace, project.File) {
	root := s.rootOf(path)
	file := s.watched(root).Classify(path)
	if file.Kind == nil {
		return nil, file
	}
	scope := s.scopeOf(root)
	if root == filepath.Dir(path) && host.GitRoot(root) == "" {
		scope.dir = "" // A loose file, in a folder such as Downloads.
	}
	return s.workspaceFor(scope), file
}

// workspacesFor returns every workspace, first that of the innermost workspace folder around path.
func (s *server) workspacesFor(path string) []*workspace {
	first := innermost(s.folders, path)
	if first != nil && first != s.workspaces[0] {
		return append([]*workspace{first}, s.workspaces...)
	}
	return s.workspaces
}

// innermost returns the workspace of the nearest folder at or above path, or nil.
func innermost(byFolder map[string]*workspace, path string) *workspace {
	nearest := ""
	for folder := range byFolder {
		if len(folder) > len(nearest) && host.Within(folder, path) {
			nearest = folder
		}
	}
	return byFolder[nearest]
}

// ownerOf returns the workspace whose result for a path is shown, or nil.
func (s *server) ownerOf(path string) *workspace {
	for _, w := range s.workspacesFor(path) {
		_, found := w.file(path)
		if found && w.checker != nil {
			return w
		}
	}
	return nil
}
