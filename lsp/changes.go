package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/project"
)

// refresh brings everything but the text of files up to date, and tells the editor what is new.
// It checks no file again unless its project's configuration has changed.
func (s *server) refresh() {
	s.arrange()
	s.watcher.Observe(settings.StatePath(s.host), false) // It is too large to be read like other files.
	s.watcher.Observe(settings.DropInsPath(), true)
	for _, p := range s.projects {
		if p.checker != nil {
			p.checker.Refresh()
		}
	}
	s.announce()
	s.publishAll()
	s.refreshHints()
}

// refreshSoon lets one refresh serve many causes, as when an editor restores its tabs.
func (s *server) refreshSoon() {
	const pauseFactor = 5
	if s.refreshDue {
		return
	}
	s.refreshDue = true
	time.AfterFunc(pauseFactor*s.refreshTook, func() {
		s.whileRunning("a refresh", func() {
			started := time.Now()
			s.refreshDue = false
			s.refresh()
			s.refreshTook = time.Since(started)
		})
	})
}

// mayMatter is false for an ordinary file, so that a build or a save of source code starts no search.
func (s *server) mayMatter(path string) bool {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return true
	}
	isHidden := strings.HasPrefix(filepath.Base(path), ".") // Such as .gitignore.
	return isHidden || project.Open(s.host, "").Classify(path).Kind != nil
}

func (s *server) changedOnDisk(paths []string) {
	s.whileRunning("a change on disk", func() {
		for _, path := range paths {
			if doc := s.documents[host.PathKey(path)]; doc != nil {
				s.readSaved(doc)
			}
		}
		for _, p := range s.projects {
			for _, path := range paths {
				if _, searched := p.searched.LoadAndDelete(host.PathKey(path)); searched {
					s.searchAgain(p)
				}
			}
			s.loadFromDisk(p, paths)
		}
		s.refresh()
	})
}

func (s *server) opened(doc *document) {
	s.bind(doc)
	if p := doc.rootState; p != nil && p.checker == nil {
		s.configure(p)
		s.refreshSoon()
	}
	s.searchBeside(doc)
	s.textChanged(doc)
}

func (s *server) closed(doc *document) {
	delete(s.documents, host.PathKey(doc.path))
	s.refile(doc, "")
	s.textChanged(doc)
	if doc.rootState != nil && !s.isNeeded(doc.rootState) {
		s.refreshSoon()
	}
}

// isNeeded reports whether a workspace folder or an open file is in a project.
func (s *server) isNeeded(p *rootState) bool {
	for _, other := range s.folders {
		if other == p {
			return true
		}
	}
	for _, doc := range s.documents {
		if doc.rootState == p {
			return true
		}
	}
	return false
}

// textChanged checks a document under each of its names. It runs for every keystroke.
func (s *server) textChanged(doc *document) {
	kind := doc.file.Kind
	// Settings, and whatever is the user's own, bear on every project.
	shared := kind == catalog.Settings || host.Within(s.host.ConfigDir(), doc.file.Path)
	affected := []string{doc.path, doc.file.Path}
	for _, p := range s.projects {
		affected = append(affected, s.load(p, doc.names...)...)
		if shared && p != doc.rootState && p.checker != nil {
			affected = append(affected, p.checker.Edited(doc.file)...)
		}
		for _, name := range doc.names {
			if read, _ := p.searched.Load(host.PathKey(name)); read == true {
				s.searchAgain(p)
			}
		}
	}
	switch kind {
	case catalog.Config:
		s.refresh()
		return
	case catalog.Settings:
		s.refreshHints()
	}
	s.publish(affected)
}

// refreshHints asks the editor to ask again, as settings move the hints of other files.
func (s *server) refreshHints() {
	if s.can.hintRefresh && len(s.documents) > 0 {
		go func() { _ = s.editor.InlayHintRefresh(s.ctx) }() // At worst, hints wait for the next edit.
	}
}

func (s *server) outOfWatches(err error) {
	s.whileRunning("a warning", func() {
		s.warn("the system has no more file watches to give (" + err.Error() + "), so changes on disk will show late; " +
			"on Linux, raise fs.inotify.max_user_watches and max_user_instances")
	})
}
