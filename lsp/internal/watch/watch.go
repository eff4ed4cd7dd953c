// Package watch says when what was read from disk is out of date. It follows links, so a change
// to a file is reported under every path by which the file was read.
package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// Watcher remembers the paths that were observed. Its methods may be called concurrently.
type Watcher struct {
	notify  *fsnotify.Watcher // Nil when the system has none to give.
	add     func(notify *fsnotify.Watcher, folder string) error
	events  events
	home    string
	refused func(error)
	// trusted says that the system's events are complete and cheap, as only Linux's are. On macOS
	// a watch opens every file in its folder, and a dangling link hides the new files after it.
	// On Windows it keeps the folders above from being renamed. So there, only folders that hold
	// an observed file are watched, for speed, and every path is polled as well.
	trusted bool

	mutex  sync.Mutex
	places map[string]*place // By host.PathKey.
	polled map[*place]bool
	// nextPoll runs only while something is polled, so that an idle Watcher needs no CPU.
	nextPoll *time.Timer
}

// place is an observed path, or a step on the way to one.
type place struct {
	path       string
	real       string          // Where it leads through any links.
	info       fs.FileInfo     // Nil when it is missing, or lies behind a link.
	dependents map[string]bool // The keys of the places in it, and of those that lead to it.

	recent  bool // It was so new when looked at that a second change could have left its time the same.
	listed  bool // Its entries matter.
	tried   bool // A watch was asked for.
	watched bool
}

// New returns a Watcher that, except on Linux, never watches home or a folder above it: on macOS that
// opens Documents and Desktop, which raises privacy prompts. Paths there are polled. So are those that
// the system has no watch left for; refused is called with the first such error.
func New(home string, refused func(error)) *Watcher {
	var once sync.Once
	w := &Watcher{
		add:      addWatch,
		events:   events{arrived: make(chan struct{}, 1)},
		home:     home,
		refused:  func(err error) { once.Do(func() { go refused(err) }) },
		trusted:  runtime.GOOS == "linux",
		places:   map[string]*place{},
		polled:   map[*place]bool{},
		nextPoll: time.NewTimer(pollPause),
	}
	if real, err := filepath.EvalSymlinks(home); err == nil {
		w.home = real
	}
	var err error
	if w.notify, err = fsnotify.NewWatcher(); err != nil {
		w.refused(err)
	} else {
		go w.events.listen(w.notify)
	}
	return w
}

// Close releases the system's watches.
func (w *Watcher) Close() {
	if w.notify != nil {
		_ = w.notify.Close() // Nothing was written.
	}
}

// Observe takes note that path, which need not exist, is about to be read, or else listed.
// Once Run has reported a path, it must be observed again.
func (w *Watcher) Observe(path string, listed bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	p := w.target(path)
	w.recheck(p)
	if listed && p.isFolder() {
		if w.trusted {
			w.watch(p)
		}
		p.listed = true
		w.pollUnlessHeard(p, p)
	}
}

// recheck reports a polled place that has come or gone since it was looked at. What is read now
// would otherwise last if that were undone before the next poll.
func (w *Watcher) recheck(p *place) {
	// Of what lies in a missing folder, only that folder is polled.
	for p.info == nil && !w.polled[p] && p.path != filepath.Dir(p.path) {
		p = w.trace(filepath.Dir(p.path))
	}
	if w.polled[p] && p.change() == replaced {
		w.events.add(p.path, replaced)
	}
}

// Real observes path, and returns where it leads through any links, whether or not anything is there.
func (w *Watcher) Real(path string) string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.trace(path).real
}

// Names returns path, and then the other paths that lead to the same place through an observed link.
func (w *Watcher) Names(path string) []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	var names []string
	rest := "" // From the step down to the place.
	for step := w.trace(path).real; step != filepath.Dir(step); step = filepath.Dir(step) {
		for _, alias := range w.aliases(w.trace(step)) {
			names = append(names, filepath.Join(alias, rest))
		}
		rest = filepath.Join(filepath.Base(step), rest)
	}
	slices.Sort(names)
	others := slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == path })
	return slices.Insert(others, 0, path)
}

func (w *Watcher) target(path string) *place { return w.trace(w.trace(path).real) }

// trace observes each step on the way to path, and to the target of each link on that way.
func (w *Watcher) trace(path string) *place {
	key := host.PathKey(path)
	if p, known := w.places[key]; known {
		return p
	}
	p := &place{path: path, real: path}
	w.places[key] = p // Before anything else, so that a loop of links ends.
	dir := filepath.Dir(path)
	if dir == path {
		p.info, _ = os.Lstat(path) // A drive may be missing.
		return p
	}
	parent := w.trace(dir)
	parent.addDependent(key)
	leadsTo := filepath.Join(parent.real, filepath.Base(path))
	if parent.real == parent.path {
		leadsTo = w.enter(parent, p)
	}
	if leadsTo != "" {
		next := w.trace(leadsTo)
		next.addDependent(key)
		p.real = next.real
	}
	return p
}

// enter looks at an entry of a real folder. It returns the entry's target if it is a link.
func (w *Watcher) enter(folder, p *place) (target string) {
	if !folder.isFolder() {
		return ""
	}
	if w.trusted {
		w.watch(folder) // First, or a change just after the look would be lost.
	}
	w.pollUnlessHeard(p, folder)
	p.look()
	switch {
	case p.info == nil:
	case p.info.Mode().IsRegular():
		w.watch(folder)
	case p.info.Mode()&fs.ModeSymlink != 0:
		if text, err := os.Readlink(p.path); err == nil {
			return host.Host{Dir: folder.path}.Abs(text)
		}
	}
	return ""
}

// watch watches a folder, never a file: a watch on a file dies at the first save by rename.
func (w *Watcher) watch(folder *place) {
	if folder.tried || w.notify == nil || (!w.trusted && host.Within(folder.path, w.home)) {
		return
	}
	err := w.add(w.notify, folder.path)
	folder.tried = true
	folder.watched = err == nil
	if outOfWatches(err) {
		w.refused(err)
	}
}

func addWatch(notify *fsnotify.Watcher, folder string) error {
	const bufferBytes = 8 << 10 // Windows keeps one for each folder.
	return notify.AddWith(folder, fsnotify.WithBufferSize(bufferBytes))
}

// outOfWatches tells the system's limits from a folder that has just gone, or may not be read.
func outOfWatches(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE)
}

// pollUnlessHeard polls a place, unless every change to the entries of a folder comes as an event.
func (w *Watcher) pollUnlessHeard(p, folder *place) {
	if w.trusted && folder.watched {
		return
	}
	if len(w.polled) == 0 {
		w.nextPoll.Reset(pollPause)
	}
	w.polled[p] = true
}

// aliases returns the observed paths that lead to a real place, its own included.
func (w *Watcher) aliases(real *place) (paths []string) {
	queue := []*place{real}
	for i := 0; i < len(queue); i++ {
		paths = append(paths, queue[i].path)
		for key := range queue[i].dependents {
			p := w.places[key]
			if p != nil && p.real == real.real && !slices.Contains(queue, p) {
				queue = append(queue, p)
			}
		}
	}
	return paths
}

func (p *place) isFolder() bool { return p.info != nil && p.info.IsDir() }

func (p *place) addDependent(key string) {
	if p.dependents == nil {
		p.dependents = map[string]bool{}
	}
	p.dependents[key] = true
}
