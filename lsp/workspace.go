package lsp

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// scope says which run of "cc-ls check" a workspace stands for.
type scope struct {
	root string
	dir  string // Where files are searched for. Empty means nowhere.
	// folder is set when a workspace folder names a client version of its own.
	folder string
}

// workspace is the files of one scope.
type workspace struct {
	scope
	saved   *project.Snapshot // The disk, without what is unsaved.
	checker *lint.Checker     // Nil while the workspace is only searched, and not shown.

	found map[string]project.File // By host.PathKey, and without text.
	// searched has the key of each path that the search depends on. The value is true if it reads the text.
	searched         sync.Map
	stale, searching bool
	isFound          bool // Nothing is known to have changed since the search that gave found.
	finished         int  // Counts the searches, so that a late one gives way.
}

func (s *server) newWorkspace(scope scope) *workspace {
	w := &workspace{scope: scope, saved: s.watched(scope.root)}
	s.searchAgain(w)
	return w
}

// watched returns a new snapshot of the disk. Whatever is read of it is watched.
func (s *server) watched(root string) *project.Snapshot {
	return project.Watch(s.host, root, func(path string, how project.Access) {
		s.watcher.Observe(path, how == project.Listed)
	})
}

// renew gives a workspace a checker for the files as the editor has them now.
func (s *server) renew(w *workspace) {
	snapshot := w.saved.WithUnsaved(s.unsavedTexts())
	cfg := snapshot.Config()
	w.checker = rules.NewChecker(snapshot, cfg, cfg.Choose(s.versions.of(w.folder).target, s.installed))
}

// catchUp makes the checkers see every edit so far.
func (s *server) catchUp() {
	if len(s.unseen) == 0 {
		return
	}
	clear(s.unseen)
	for _, w := range s.workspaces {
		if w.checker != nil {
			s.renew(w)
		}
	}
}

// file returns a file that the workspace checks, without its text.
func (w *workspace) file(path string) (project.File, bool) {
	if file, found := w.found[host.PathKey(path)]; found {
		return file, true
	}
	if host.SamePath(filepath.Dir(path), w.root) && slices.Contains(config.FileNames, filepath.Base(path)) {
		return w.saved.Classify(path), true
	}
	return project.File{}, false
}

// files returns all that the workspace checks, in order and without their text.
func (w *workspace) files() []project.File {
	files := slices.Collect(maps.Values(w.found))
	for _, name := range config.FileNames {
		path := filepath.Join(w.root, name)
		if _, listed := w.found[host.PathKey(path)]; !listed {
			files = append(files, w.saved.Classify(path))
		}
	}
	slices.SortFunc(files, func(a, b project.File) int { return cmp.Compare(a.Path, b.Path) })
	return files
}
