package lsp

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/project"
)

// refresh has everything but the text on disk looked at again, and tells the editor what is new.
func (s *server) refresh() { s.sweepAfter(0) }

// mayMatter is false for an ordinary file, so that a build or a save of source code starts no search.
func (s *server) mayMatter(path string) bool {
	info, err := os.Lstat(path)
	if err == nil && !info.Mode().IsRegular() {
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
		for _, w := range s.workspaces {
			for _, path := range paths {
				_, wasSearched := w.searched.LoadAndDelete(host.PathKey(path))
				if wasSearched {
					s.searchAgain(w)
				}
			}
		}
		s.followClient(paths)
		s.forgetDisk()
		s.refresh()
		s.refreshHints()
	})
}

// lookAgain forgets all that was read, without waiting to be told what has changed.
func (s *server) lookAgain() {
	for _, doc := range s.documents {
		s.readSaved(doc)
	}
	for _, w := range s.workspaces {
		s.searchAgain(w)
	}
	s.forgetDisk()
	s.refresh()
}

// forgetDisk gives each workspace a new snapshot.
func (s *server) forgetDisk() {
	for _, w := range s.workspaces {
		w.saved = s.watched(w.root)
		if w.checker != nil {
			s.renew(w)
		}
	}
}

func (s *server) opened(doc *document) {
	s.followClient(nil)
	s.bind(doc)
	w := doc.workspace
	if w != nil && w.checker == nil {
		s.renew(w)
	}
	// An editor that restores its tabs opens many files as they are saved.
	if w != nil && len(s.tabs[host.PathKey(doc.real)]) == 1 {
		saved, err := w.saved.Read(doc.path)
		if err == nil && saved == doc.asSaved() {
			s.sweepAfter(typingPause) // Its diagnostics may be showing under another path.
			s.answer(doc)
			return
		}
	}
	s.textChanged(doc)
}

func (s *server) closed(doc *document) {
	delete(s.documents, host.PathKey(doc.path))
	s.refile(doc, "")
	s.noteEdit(doc)
}

// textChanged checks a document at once, and the rest later. It runs for every keystroke.
func (s *server) textChanged(doc *document) {
	s.noteEdit(doc)
	if doc.workspace != nil {
		s.answer(doc)
	}
}

func (s *server) answer(doc *document) {
	// A check takes the file's own text from the file, so only edits to others need a new snapshot.
	isOnlyEdit := len(s.unseen) == 1 && s.unseen[doc]
	if !isOnlyEdit {
		s.catchUp()
	}
	check := doc.job()
	s.publish(&check, check.run())
}

// noteEdit has all that may rest on a document's text looked at again.
func (s *server) noteEdit(doc *document) {
	s.unseen[doc] = true
	isRead := doc.workspace != nil
	for _, w := range s.workspaces {
		for _, name := range doc.names {
			isRead = isRead || w.saved.HasRead(name)
			readWhole, _ := w.searched.Load(host.PathKey(name))
			if readWhole == true {
				s.searchAgain(w)
			}
		}
	}
	if !isRead {
		return
	}
	s.sweeper.edits++
	s.sweepAfter(typingPause)
	if !doc.file.IsMarkdown() {
		s.refreshHints()
	}
}

// refreshHints asks the editor to ask again, as settings move the hints of other files.
func (s *server) refreshHints() {
	if s.can.hintRefresh && len(s.documents) > 0 {
		go func() { _ = s.editor.InlayHintRefresh(s.ctx) }() // At worst, hints wait for the next edit.
	}
}

func (s *server) outOfWatches(err error) {
	s.whileRunning("a warning", func() {
		s.warn("the system has no more file watches to give (" + err.Error() + "), " +
			"so changes on disk will show late; on Linux, raise fs.inotify.max_user_watches and max_user_instances")
	})
}
