package lsp

import (
	"reflect"
	"slices"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/project"
)

// searchAgain starts a search in the background, or has the running one repeated.
func (s *server) searchAgain(w *workspace) {
	w.stale = w.dir != ""
	w.isFound = !w.stale
	if w.stale && !w.searching {
		w.searching = true
		go s.keepSearching(w)
	}
}

func (s *server) keepSearching(w *workspace) {
	// A build can make folders for minutes on end. Pauses keep the search to a small share of that time.
	const pauseFactor, longestPause = 10, 2 * time.Second
	for {
		var unsaved map[string]string
		var finished int
		due := false
		s.whileRunning("a search", func() {
			finished = w.finished
			due = w.stale && slices.Contains(s.workspaces, w)
			w.stale = false
			w.searching = due
			unsaved = s.unsavedTexts()
		})
		if !due {
			return
		}

		started := time.Now()
		var files []project.File
		if s.survives("a search", func() { files = s.search(w, unsaved) }) {
			pause := min(pauseFactor*time.Since(started), longestPause)
			s.whileRunning("a search", func() {
				if finished == w.finished {
					s.adopt(w, files)
				}
			})
			time.Sleep(pause)
		}
	}
}

// finishSearch searches at once if the background has yet to, and overtakes it.
func (s *server) finishSearch(w *workspace) {
	if !w.isFound {
		w.stale = false
		s.adopt(w, s.search(w, s.unsavedTexts()))
	}
}

// search runs while messages are handled, so it touches none of the server's state. It has a
// snapshot of its own, since it lists every folder and nothing else needs those.
func (s *server) search(w *workspace, unsaved map[string]string) []project.File {
	snapshot := project.Watch(s.host, w.root, func(path string, how project.Access) {
		if how == project.ReadWhole {
			w.searched.Store(host.PathKey(path), true)
		} else {
			w.searched.LoadOrStore(host.PathKey(path), false)
		}
		s.watcher.Observe(path, how == project.Listed)
	})
	return snapshot.WithUnsaved(unsaved).Discover(w.dir)
}

func (s *server) adopt(w *workspace, files []project.File) {
	found := make(map[string]project.File, len(files))
	for _, file := range files {
		found[host.PathKey(file.Path)] = file
	}
	w.finished++
	w.isFound = !w.stale
	if !reflect.DeepEqual(found, w.found) {
		w.found = found
		s.refresh()
	}
}
