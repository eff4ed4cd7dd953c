package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	dummyKey   = "dummy-key-for-the-mock"
	runTimeout = 3 * time.Minute
)

// Sandbox is a throw-away home folder and project, with a mock API.
type Sandbox struct {
	Home, Project string
	Env           []string // The whole of the client's environment.

	release  Release
	root     string
	server   *httptest.Server
	answered bool // The first-run questions.
}

// NewSandbox starts a mock that replies as answer says. It fails outside a command from Isolated.
func (r Release) NewSandbox(answer func(Request) Reply) (*Sandbox, error) {
	if err := requireIsolation(); err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp("", "client-")
	if err != nil {
		return nil, err
	}
	s := &Sandbox{
		Home: filepath.Join(root, "home"), Project: filepath.Join(root, "project"),
		release: r, root: root, server: httptest.NewServer(&api{answer: answer}),
	}
	s.Env = []string{
		"HOME=" + s.Home, "PATH=/usr/bin:/bin", "LANG=C.UTF-8",
		"TMPDIR=" + root, "CLAUDE_CODE_TMPDIR=" + root, "XDG_RUNTIME_DIR=" + root,
		"ANTHROPIC_BASE_URL=" + s.server.URL, "ANTHROPIC_API_KEY=" + dummyKey,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_MAX_RETRIES=0",
	}
	s.Env = append(s.Env, providerEnv(s.server.URL)...)
	// A .git folder ends the client's walk up through the folders above the project.
	if err := errors.Join(os.Mkdir(s.Home, 0o755), os.MkdirAll(filepath.Join(s.Project, ".git"), 0o755)); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close stops the mock and removes the folders.
func (s *Sandbox) Close() {
	s.server.Close()
	_ = os.RemoveAll(s.root) // A leftover in the temporary folder changes no verdict.
}

// Write creates files, each named from the project or, after "~/", from the home folder.
func (s *Sandbox) Write(files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(s.Project, name)
		if rest, ok := strings.CutPrefix(name, "~/"); ok {
			path = filepath.Join(s.Home, rest)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Session is what the client reports of itself as it starts.
type Session struct {
	Agents   []Agent
	Commands []Command
	Models   []struct{ Value, ResolvedModel string }
	Tools    []string `json:"-"`
	Styles   []string `json:"available_output_styles"`
}

// Agent is an agent that the client has loaded.
type Agent struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Model       string `json:"model,omitempty"`
	Tools       string `json:"tools"` // The summary that the model is given. Only Release.Load sets it.
}

// streamFlags make the client read and write JSON lines.
var streamFlags = []string{"-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"}

const oneTurn = `{"type": "control_request", "request_id": "1", "request": {"subtype": "initialize"}}
{"type": "user", "message": {"role": "user", "content": "Hello"}}
`

// RunTurn starts the client without a terminal, sends one prompt and waits for it to exit.
func (s *Sandbox) RunTurn(args ...string) (Session, error) {
	ctx, cancel := context.WithTimeout(context.Background(), runTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, s.release.Executable(), slices.Concat(streamFlags, args)...)
	cmd.Dir = s.Project
	cmd.Env = s.Env
	cmd.Stdin = strings.NewReader(oneTurn)
	out, err := Output(cmd)
	if err != nil {
		return Session{}, fmt.Errorf("%w; its output ends: %s", err, out[max(0, len(out)-500):])
	}
	return readSession([]byte(out))
}

func readSession(out []byte) (Session, error) {
	var session Session
	var tools []string
	for line := range bytes.Lines(out) {
		var event struct {
			Type, Subtype string
			Tools         []string
			Response      struct{ Response Session }
		}
		err := json.Unmarshal(line, &event)
		switch {
		case err != nil:
			return session, fmt.Errorf("reading the client's output: %w", err)
		case event.Type == "control_response":
			session = event.Response.Response
		case event.Subtype == "init":
			tools = event.Tools
		}
	}
	if len(session.Agents) == 0 {
		return session, errors.New("the client listed no agents, not even its own")
	}
	session.Tools = tools
	return session, nil
}
