package client

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// attendedClient returns the command that starts a client past its first-run questions.
func (s *Sandbox) attendedClient(args []string) ([]string, error) {
	command, err := s.onClock()
	if err != nil {
		return nil, err
	}
	command = slices.Concat(command, []string{s.release.Executable(), "--permission-mode", "default"}, args)
	if s.answered {
		return command, nil
	}
	s.answered = true
	state := object{
		"hasCompletedOnboarding": true,
		"projects":               object{s.Project: object{"hasTrustDialogAccepted": true}},
		"customApiKeyResponses":  object{"approved": []string{dummyKey[len(dummyKey)-20:]}},
	}
	if s.hasServerFlag() {
		state["cachedGrowthBookFeatures"] = object{"tengu_sunny_locket": object{"mode": "compact"}}
	}
	text, _ := json.Marshal(state) // A map of plain values.
	return command, s.Write(map[string]string{"~/.claude.json": string(text)})
}

const noOtherTraffic = "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"

// GiveServerFlag turns idle compaction on in a release that needs a server flag for it. The client
// heeds its cached flags only if it may ask for new ones, which in the namespace reaches nobody.
func (s *Sandbox) GiveServerFlag() {
	if s.release.Version < catalog.IdleForEveryAccount {
		s.Env = slices.DeleteFunc(s.Env, func(variable string) bool { return variable == noOtherTraffic })
		s.Env = append(s.Env, "DISABLE_AUTOUPDATER=1")
	}
}

func (s *Sandbox) hasServerFlag() bool { return !slices.Contains(s.Env, noOtherTraffic) }

// EndProcesses ends all that the sandbox's clients have started, which they know by its home
// folder. Background sessions and commands outlive a terminal.
func (s *Sandbox) EndProcesses() {
	const pause = 20 * time.Millisecond
	for s.killAll() > 0 {
		time.Sleep(pause)
	}
}

func (s *Sandbox) killAll() (killed int) {
	files, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, file := range files {
		environment, _ := os.ReadFile(file) // One that has ended has none.
		variables := strings.Split(string(environment), "\x00")
		if !slices.Contains(variables, "HOME="+s.Home) {
			continue
		}
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		process, err := os.FindProcess(pid)
		if err == nil && process.Kill() == nil {
			killed++
		}
	}
	return killed
}
