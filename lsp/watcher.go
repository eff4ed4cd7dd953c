package lsp

import (
	"errors"
	"io/fs"
	"maps"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.uber.org/zap"
)

// settleTime gathers the steps of one save or checkout, so that no half-done state is shown.
const settleTime = 30 * time.Millisecond

// changes is what has happened on disk, by path. The path "" stands for events that were lost.
type changes map[string]fsnotify.Op

// watcher watches folders, never files: a watch on a file dies at the first save by rename.
// A nil watcher watches nothing.
type watcher struct {
	notify  *fsnotify.Watcher
	log     *zap.Logger
	report  func(changes)
	folders map[string]bool

	mutex   sync.Mutex
	pending changes
}

func newWatcher(log *zap.Logger, report func(changes)) (*watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{notify: notify, log: log, report: report}
	go w.listen()
	return w, nil
}

// listen never waits for the server, which may itself be waiting for fsnotify to add a watch.
func (w *watcher) listen() {
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			w.note(event)
		case err, open := <-w.notify.Errors:
			if !open {
				return
			}
			w.log.Warn("lost changes on disk", zap.Error(err))
			w.note(fsnotify.Event{})
		}
	}
}

func (w *watcher) note(event fsnotify.Event) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.pending == nil {
		w.pending = changes{}
		time.AfterFunc(settleTime, func() { w.report(w.take()) })
	}
	w.pending[event.Name] |= event.Op
}

func (w *watcher) take() (batch changes) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	batch, w.pending = w.pending, nil
	return batch
}

// watch watches exactly these folders, and reports whether any of them is new.
func (w *watcher) watch(folders map[string]bool) (added bool) {
	if w == nil {
		return false
	}
	for folder := range w.folders {
		if !folders[folder] {
			_ = w.notify.Remove(folder) // The watch of a deleted folder has gone with it.
		}
	}
	known := w.folders
	w.folders = maps.Clone(folders)
	for folder := range folders {
		switch err := w.notify.Add(folder); {
		case errors.Is(err, fs.ErrNotExist):
			delete(w.folders, folder)
		case known[folder]:
		case err != nil:
			w.log.Warn("can't watch a folder", zap.String("path", folder), zap.Error(err))
		default:
			added = true
		}
	}
	return added
}

// renew moves each watch to the folder that has its path now.
func (w *watcher) renew() {
	if w != nil {
		w.watch(w.folders)
	}
}

func (w *watcher) close() {
	if w != nil {
		_ = w.notify.Close()
	}
}
