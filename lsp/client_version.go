package lsp

import (
	"slices"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// clientRecheck is how long a version is trusted. A launcher can stay as it is while the client behind it changes.
const clientRecheck = 10 * time.Minute

// installedClient follows the version of the Claude Code on the PATH, which updates itself.
type installedClient struct {
	target  *config.Target // Nil until it is first needed.
	paths   []string       // The program, and where its links lead.
	askedAt time.Time
	asks    int // Tells a late answer from the latest.
}

func (s *server) installed() config.Target {
	if s.client.target == nil {
		s.watchClient()
		s.client.target = new(config.Detect(s.host))
	}
	return *s.client.target
}

func (s *server) watchClient() {
	s.client.askedAt = time.Now()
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
	if s.client.target == nil || (!isTouched && time.Since(s.client.askedAt) < clientRecheck) {
		return
	}
	s.watchClient()
	s.client.asks++
	ask := s.client.asks
	go func() {
		target := config.Detect(s.host)
		s.whileRunning("a new client", func() {
			if ask == s.client.asks && target != *s.client.target {
				s.client.target = &target
				s.rearrange()
			}
		})
	}()
}
