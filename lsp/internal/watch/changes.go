package watch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

const (
	// settleTime gathers the steps of one save or checkout, so that no half-done state is shown.
	settleTime = 30 * time.Millisecond
	pollPause  = 500 * time.Millisecond
	// pollShare keeps polling to a hundredth of the time, up to longestPause: one poll can be slow by chance.
	pollShare    = 100
	longestPause = 5 * time.Second
	// clockTick is longer than the steps in which a system counts the times of files.
	clockTick = 50 * time.Millisecond

	// everything is the name of an event that stands for all that could have happened.
	everything = ""
	replaced   = fsnotify.Create | fsnotify.Remove | fsnotify.Rename
)

// events is what has happened on disk and is yet to be reported, by real path.
type events struct {
	arrived chan struct{}
	mutex   sync.Mutex
	pending map[string]fsnotify.Op
}

// listen never waits for the Watcher, which may itself be waiting for fsnotify to add a watch.
func (e *events) listen(notify *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-notify.Events:
			if !open {
				return
			}
			e.add(event.Name, event.Op)
		case _, open := <-notify.Errors:
			if !open {
				return
			}
			e.add(everything, replaced)
		}
	}
}

func (e *events) add(path string, op fsnotify.Op) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.pending == nil {
		e.pending = map[string]fsnotify.Op{}
		time.AfterFunc(settleTime, func() { e.arrived <- struct{}{} })
	}
	e.pending[path] |= op
}

func (e *events) take() map[string]fsnotify.Op {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	batch := e.pending
	e.pending = nil
	return batch
}

// Reset lets go of every path, by having them all reported.
func (w *Watcher) Reset() { w.events.add(everything, replaced) }

// Run calls report with each batch of observed paths that have changed, until ctx is done.
// A folder that was listed changes when an entry that matters comes or goes.
func (w *Watcher) Run(ctx context.Context, matters func(entry string) bool, report func(paths []string)) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.nextPoll.C:
			w.poll()
		case <-w.events.arrived:
			changed, entries := w.apply(w.events.take())
			for _, entry := range entries {
				folder := filepath.Dir(entry)
				if !changed[folder] && matters(entry) {
					changed[folder] = true
				}
			}
			if len(changed) > 0 {
				report(slices.Sorted(maps.Keys(changed)))
			}
		}
	}
}

// poll makes the events that the system does not.
func (w *Watcher) poll() {
	started := time.Now()
	var polled []place
	w.mutex.Lock()
	for p := range w.polled {
		polled = append(polled, *p)
	}
	w.mutex.Unlock()
	for _, p := range polled {
		op := p.change()
		if op != 0 {
			w.events.add(p.path, op)
		}
	}
	if len(polled) > 0 {
		pause := max(pollPause, pollShare*time.Since(started))
		w.nextPoll.Reset(min(pause, longestPause))
	}
}

// change returns what may have happened to a place since it was looked at, or 0.
func (p *place) change() fsnotify.Op {
	now, _ := os.Lstat(p.path) // It may be missing.
	switch {
	case now == nil && p.info == nil:
	case !sameFile(now, p.info):
		return replaced
	case p.isFolder() && !p.listed:
	case p.recent, !now.ModTime().Equal(p.info.ModTime()), now.Size() != p.info.Size():
		return fsnotify.Chmod
	}
	return 0
}

// look takes note of what is at a place now.
func (p *place) look() {
	started := time.Now()
	p.info, _ = os.Lstat(p.path) // Many paths are observed in case they appear.
	p.recent = p.info != nil && isRecent(p.info.ModTime(), started)
}

// isRecent reports whether a time lies between a tick before started and a tick from now.
func isRecent(modified, started time.Time) bool {
	return modified.After(started.Add(-clockTick)) && time.Until(modified) < clockTick
}

func sameFile(a, b fs.FileInfo) bool { return os.SameFile(a, b) && a.Mode() == b.Mode() }

// apply returns the observed paths that a batch of events bears on, and the entries that have come
// or gone in listed folders.
func (w *Watcher) apply(batch map[string]fsnotify.Op) (changed map[string]bool, entries []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	changed = map[string]bool{}
	namesByListing := map[*place][]string{}
	moved := false // A folder may have.
	for path, op := range batch {
		p := w.places[host.PathKey(path)]
		switch {
		case path == everything:
			for key := range w.places {
				w.forget(key, changed)
			}
		case op.Has(replaced):
			moved = moved || (p != nil && p.isFolder())
			w.forget(host.PathKey(path), changed)
			folder := w.places[host.PathKey(filepath.Dir(path))]
			if folder != nil && folder.listed {
				namesByListing[folder] = append(namesByListing[folder], filepath.Base(path))
			}
		case p == nil:
		case p.isFolder() && op == fsnotify.Write: // Windows says this of any change inside.
		default:
			w.touch(p, changed)
		}
	}
	for folder, names := range namesByListing {
		for _, alias := range w.aliases(folder) {
			for _, name := range names {
				entries = append(entries, filepath.Join(alias, name))
			}
		}
	}
	if moved {
		w.forgetLostWatches(changed)
	}
	return changed, entries
}

// touch reports a place whose content has changed.
func (w *Watcher) touch(p *place, changed map[string]bool) {
	for _, path := range w.aliases(p) {
		changed[path] = true
	}
	before := p.info
	p.look()
	// A link that is made anew can get the old one's number, and yet lead elsewhere.
	if !sameFile(p.info, before) || before.Mode()&fs.ModeSymlink != 0 {
		w.forget(host.PathKey(p.path), changed)
	}
}

// forget drops a place and all that depends on it.
func (w *Watcher) forget(key string, changed map[string]bool) {
	p := w.places[key]
	if p == nil {
		return
	}
	delete(w.places, key)
	delete(w.polled, p)
	changed[p.path] = true
	if p.watched {
		_ = w.notify.Remove(p.path) // The watch of a deleted folder has gone with it.
	}
	for dependent := range p.dependents {
		w.forget(dependent, changed)
	}
}

// forgetLostWatches is for a folder that was found under its new name before its move was
// reported. It shared the watch of its old name, which has now been removed.
func (w *Watcher) forgetLostWatches(changed map[string]bool) {
	if w.notify == nil {
		return
	}
	live := map[string]bool{}
	for _, path := range w.notify.WatchList() {
		live[path] = true
	}
	for key, p := range w.places {
		if p.watched && !live[p.path] {
			w.forget(key, changed)
		}
	}
}
