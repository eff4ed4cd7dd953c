package lsp

import (
	"maps"
	"slices"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

// typingPause is how long a sweep waits for the next keystroke.
const typingPause = 50 * time.Millisecond

// sweeper checks every file again in the background, after any change. Nothing tracks which file
// depends on which: a thousand take a few tens of milliseconds.
type sweeper struct {
	timer        *time.Timer
	due, running bool
	edits        int // Counts them, so that a sweep can give way to a later one.
}

// job is one file to check, and where to show the result.
type job struct {
	checker *lint.Checker
	file    project.File
	doc     *document // Nil when it is not open. Then the file has no text yet.
}

// sweepAfter has every file checked again, unless another call comes first.
func (s *server) sweepAfter(pause time.Duration) {
	if s.sweeper.timer == nil {
		s.sweeper.timer = time.AfterFunc(pause, s.keepSweeping)
	} else {
		s.sweeper.timer.Reset(pause)
	}
}

func (s *server) keepSweeping() {
	// Changes on disk can come for minutes on end. Pauses keep the sweeps to a share of that time.
	const pauseFactor = 3
	isOurTurn := false
	s.whileRunning("a sweep", func() {
		isOurTurn = !s.sweeper.running
		s.sweeper.running = true
		s.sweeper.due = true
	})
	for isOurTurn {
		started := time.Now()
		s.survives("a sweep", s.sweep)
		time.Sleep(pauseFactor * time.Since(started))

		isOurTurn = false
		s.whileRunning("a sweep", func() {
			isOurTurn = s.sweeper.due
			s.sweeper.running = isOurTurn
		})
	}
}

func (s *server) sweep() {
	const batch = 64 // Messages are handled while a batch is checked.
	var jobs []job
	var edits int
	s.whileRunning("a sweep", func() {
		s.sweeper.due = false
		edits = s.sweeper.edits
		s.arrange()
		s.announce()
		jobs = s.jobs()
		s.withdrawAllBut(jobs)
	})

	for some := range slices.Chunk(jobs, batch) {
		found := make([][]lint.Diagnostic, len(some))
		for i := range some {
			found[i] = some[i].run()
		}
		isCurrent := false
		s.whileRunning("a sweep", func() {
			isCurrent = s.sweeper.edits == edits
			for i := 0; isCurrent && i < len(some); i++ {
				s.publish(&some[i], found[i])
			}
		})
		if !isCurrent {
			return
		}
	}
}

// jobs returns one for each path that may have diagnostics, the open files first.
func (s *server) jobs() []job {
	var jobs []job
	for _, key := range slices.Sorted(maps.Keys(s.documents)) {
		if doc := s.documents[key]; doc.workspace != nil {
			jobs = append(jobs, doc.job())
		}
	}
	for _, w := range s.workspaces {
		if w.checker == nil {
			continue
		}
		for _, file := range w.files() {
			// A tab shows its file's diagnostics, and once is enough.
			isOpen := s.documents[host.PathKey(file.Path)] != nil || len(s.tabsOn(file.Path)) > 0
			if !isOpen && s.ownerOf(file.Path) == w {
				jobs = append(jobs, job{checker: w.checker, file: file})
			}
		}
	}
	return jobs
}

func (doc *document) job() job {
	return job{checker: doc.workspace.checker, file: *doc.file.With(doc.asSaved()), doc: doc}
}

func (j *job) run() []lint.Diagnostic {
	if !j.load() {
		return nil
	}
	return j.checker.Check(&j.file)
}

// load gives the file its text. It reports false for one that has gone, or that the client rightly passes over.
func (j *job) load() (matters bool) {
	if j.doc != nil {
		return j.file.Matters()
	}
	j.file, matters = j.checker.Snapshot.Load(j.file)
	return matters
}

// path returns where the job's diagnostics are shown.
func (j *job) path() string {
	if j.doc != nil {
		return j.doc.path
	}
	return j.file.Path
}
