package lsp

import (
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// scope says which run of "cc-ls check" a project stands for.
type scope struct {
	root string
	dir  string // Where files are searched for. Empty means nowhere.
	// folder is set when a workspace folder names a client version of its own.
	folder string
}

// project keeps the results of one scope up to date.
type rootState struct {
	scope
	files   *project.Project
	checker *lint.Checker // Nil while the project is only searched, and not shown.
	config  string        // The text of the configuration that checker follows.

	found    map[string]project.File // By host.PathKey, and without text.
	complete bool                    // A search has ended.
	// searched has the key of each path that the search depends on. The value is true if it reads the text.
	searched         sync.Map
	stale, searching bool
}

// open returns the files below root as the editor has them. Whatever is read of them is watched.
func (s *server) open(root string) *project.Project {
	files := project.Open(s.host, root)
	files.Buffer, files.Observe = s.buffer, s.watcher.Observe
	return files
}

func (s *server) newProject(scope scope) *rootState {
	p := &rootState{scope: scope, files: s.open(scope.root), found: map[string]project.File{}}
	s.searchAgain(p)
	return p
}

// searchAgain starts a search in the background, or has the running one repeated.
func (s *server) searchAgain(p *rootState) {
	if p.stale = p.dir != ""; p.stale && !p.searching {
		p.searching = true
		go s.keepSearching(p)
	}
}

func (s *server) keepSearching(p *rootState) {
	// A build can make folders for minutes on end. Pauses keep the search to a small share of that time.
	const pauseFactor, longestPause = 10, 2 * time.Second
	for {
		var due bool
		s.whileRunning("a search", func() {
			due, p.stale = p.stale && slices.Contains(s.projects, p), false
			p.searching = due
		})
		if !due {
			return
		}
		started := time.Now()
		var files []project.File
		if s.survives("a search", func() { files = s.search(p) }) {
			pause := min(pauseFactor*time.Since(started), longestPause)
			s.adopt(p, files)
			time.Sleep(pause)
		}
	}
}

// search runs while messages are handled, so it touches none of the server's state.
func (s *server) search(p *rootState) []project.File {
	files := project.Open(s.host, p.root)
	files.Observe = func(path string, listed bool) {
		p.searched.LoadOrStore(host.PathKey(path), false)
		s.watcher.Observe(path, listed)
	}
	files.Buffer = func(path string) (string, bool) {
		p.searched.Store(host.PathKey(path), true)
		return s.buffer(path)
	}
	return files.Discover(p.dir)
}

// searchBeside finds the neighbours of a file that opens before the first search has ended, so that
// its first diagnostics are already right about names.
func (s *server) searchBeside(doc *document) {
	p := doc.rootState
	if p == nil || p.complete || doc.file.Kind.Syntax != catalog.Frontmatter {
		return
	}
	if _, found := p.found[host.PathKey(doc.file.Path)]; found || doc.file.Top == doc.file.Plugin.Dir {
		return // A plugin's own folder can be a whole repository.
	}
	files, _ := p.files.Scan(doc.file.Top) // The folder of a new file may be missing.
	p.checker.Update(files...)
	for _, file := range files {
		file.Text, file.Err = "", nil
		p.found[host.PathKey(file.Path)] = file
	}
	s.refreshSoon()
}

// adopt checks the files that a search has added, removed or classified anew.
func (s *server) adopt(p *rootState, files []project.File) {
	const batch = 64 // Messages are handled between two batches.
	found := make(map[string]project.File, len(files))
	for _, file := range files {
		found[host.PathKey(file.Path)] = file
	}
	var changed []string
	s.whileRunning("a search", func() {
		for key, old := range p.found {
			if found[key].Path != old.Path {
				changed = append(changed, old.Path)
			}
		}
		for _, file := range files {
			if !reflect.DeepEqual(file, p.found[host.PathKey(file.Path)]) {
				changed = append(changed, file.Path)
			}
		}
		p.found, p.complete = found, true
	})
	for paths := range slices.Chunk(changed, batch) {
		s.whileRunning("a search", func() { s.loadFromDisk(p, paths) })
	}
	if len(changed) > 0 {
		s.whileRunning("a search", s.refreshSoon)
	}
}

// configure makes a new checker, with every file, if the configuration or the version has changed.
func (s *server) configure(p *rootState) {
	text, _ := p.files.Read(p.files.ConfigPath()) // The check of that file reports why it can't be read.
	settings := config.Parse(text)
	target := settings.Choose(s.versions.of(p.folder).target, s.installed)
	if p.checker != nil && p.config == text && p.checker.Target == target {
		return
	}
	paths := []string{p.files.ConfigPath()}
	for _, file := range p.found {
		paths = append(paths, file.Path)
	}
	for _, doc := range s.documents {
		if doc.rootState == p {
			paths = append(paths, doc.file.Path)
		}
	}
	slices.Sort(paths)
	p.checker, p.config = lint.New(p.files, settings, target), text
	s.load(p, slices.Compact(paths)...)
}

// load brings the checker up to date for some paths, which need not be the project's.
// It returns the paths whose diagnostics may have changed.
func (s *server) load(p *rootState, paths ...string) (affected []string) {
	if p == nil || p.checker == nil {
		return nil
	}
	var wanted []project.File
	for _, path := range paths {
		file, found := p.found[host.PathKey(path)]
		if !found && (path == p.files.ConfigPath() || s.isOpenIn(p, path)) {
			file, found = p.files.Classify(path), true
		}
		if found {
			wanted = append(wanted, file)
		}
		if file.Path != path && p.has(path) {
			affected = append(affected, p.checker.Remove(path)...)
		}
	}

	there := make([]bool, len(wanted))
	host.InParallel(len(wanted), func(i int) { wanted[i], there[i] = p.files.Reload(wanted[i]) })
	var changed []project.File
	for i, file := range wanted {
		switch old, _, had := p.checker.File(file.Path); {
		case there[i] && !reflect.DeepEqual(old, file):
			changed = append(changed, file)
		case !there[i] && had:
			affected = append(affected, p.checker.Remove(file.Path)...)
		}
	}
	return append(affected, p.checker.Update(changed...)...)
}

// has reports whether the project has a result for a path.
func (p *rootState) has(path string) bool {
	if p.checker == nil {
		return false
	}
	_, _, checked := p.checker.File(path)
	return checked
}
