package lsp

import (
	"slices"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

const (
	// clientRecheck is how long a version is trusted. A launcher can stay as it is while the client behind it changes.
	clientRecheck = 10 * time.Minute
	clientRetry   = 10 * time.Second
)

// installedClient follows the version of the Claude Code on the PATH, which updates itself.
type installedClient struct {
	target *config.Target // Nil until it is first needed.
	paths  []string       // The program, and where its links lead.
	dueAt  time.Time      // From then on, opening a file or a change on disk has it asked again.
	asks   int            // Tells a late answer from the latest.
}

func (s *server) installed() config.Target {
	if s.client.target == nil {
		s.watchClient()
		s.client.target = new(config.Detect(s.host))
	}
	return *s.client.target
}

func (s *server) watchClient() {
	s.client.dueAt = time.Now().Add(clientRecheck)
	// While an update has taken the program away, its last place is where it will come back.
	if path := s.host.LookPath(config.ClientProgram); path != "" {
		s.client.paths = []string{path}
	}
	if s.client.paths != nil {
		program := s.client.paths[0]
		s.client.paths = []string{program, s.watcher.Real(program)}
	}
}

// followClient asks for the version again, in the background, if the client may have changed.
func (s *server) followClient(changed []string) {
	isTouched := slices.ContainsFunc(changed, func(path string) bool {
		return slices.ContainsFunc(s.client.paths, func(own string) bool { return host.Within(path, own) })
	})
	isDue := isTouched || time.Now().After(s.client.dueAt)
	if s.client.target == nil || !isDue {
		return
	}
	s.watchClient()
	s.client.asks++
	ask := s.client.asks
	go func() {
		target := config.Detect(s.host)
		s.whileRunning("a new client", func() {
			if ask == s.client.asks {
				s.takeClient(target)
			}
		})
	}()
}

func (s *server) takeClient(target config.Target) {
	isInstalled := s.host.LookPath(config.ClientProgram) != ""
	switch {
	case isInstalled && target.Source == config.FromCatalog:
		// A new program can be slow at its first start. The last version holds until it is asked again.
		s.client.dueAt = time.Now().Add(clientRetry)
	case target != *s.client.target:
		s.client.target = &target
		s.rearrange()
	}
}
