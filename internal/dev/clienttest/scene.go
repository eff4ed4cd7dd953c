package clienttest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/project"
)

const (
	// firstReplyTokens is small, since a large first reply stretches the default window.
	firstReplyTokens = 18_000
	// thresholdMargin covers what the client adds to a reply's count for the tool result after it.
	thresholdMargin = 500
	workerPrompt    = "You are the worker under test."
	workerPath      = ".claude/agents/worker.md"
)

// scene is a start of the client, in which one conversation grows until it compacts.
type scene struct {
	name       string
	files, env map[string]string
	model      string // For --model.
	inSubagent bool   // The conversation is that of the agent named worker.
	inWorktree bool
	answersAs  string // The model that replies name, if not the one asked for.
	recorded   *int64 // Where a table says that this release compacts; zero is never.
}

func workerFile(fields string) string {
	return "---\nname: worker\ndescription: Works\n" + fields + "---\n" + workerPrompt
}

func (s *suite) playAll(scenes []scene, noun string) error {
	var faults []error
	for _, scene := range scenes {
		if err := s.play(scene); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", scene.name, err))
		}
	}
	s.printf("%d of %d %s hold to within %d tokens", len(scenes)-len(faults), len(scenes), noun, thresholdMargin)
	return errors.Join(faults...)
}

// play checks that the client asks for the model that we say, and compacts when we say.
func (s *suite) play(scene scene) error {
	climb := &climb{inSubagent: scene.inSubagent, answersAs: scene.answersAs}
	box, err := s.Release.NewSandbox(climb.answer)
	if err != nil {
		return err
	}
	defer box.Close()
	if err := scene.set(box); err != nil {
		return err
	}
	h := host.Host{Dir: box.Project, Env: box.Env}
	layers := settings.Load(h, h.Dir, s.Release.Version, nil)
	ours := layers.Main(scene.model)
	if scene.inSubagent {
		agents := project.Open(h, h.Dir).Session(h.Dir, layers.Version).Names(catalog.NamesAgents).All()
		if len(agents) != 1 {
			return fmt.Errorf("we find %d agents, and not just the worker", len(agents))
		}
		worker := agents[0].Parsed().Agents[0]
		ours = layers.Subagent(scene.model, worker.Model, worker.Window)
	}
	want := ours.CompactsAt
	climb.steps = []int64{firstReplyTokens, want - thresholdMargin, want}
	if ours.Mode != compaction.Threshold {
		// Higher than any threshold that this model could have.
		highest := ours.Model.Context - ours.ReplyReserve - catalog.SummaryReserve
		climb.steps = []int64{firstReplyTokens, highest + thresholdMargin}
	}

	args := []string{"--permission-mode", "default"}
	if scene.model != "" {
		args = append(args, "--model", scene.model)
	}
	_, err = box.RunTurn(args...)
	switch {
	case err != nil:
		return err
	case climb.taken > 0 && layers.AsItRan().Main(climb.model).Model.ID != ours.Model.ID:
		return fmt.Errorf("we say that it runs on %s; the client asked for %s", ours.Model, climb.model)
	case climb.compactedAt != want:
		return fmt.Errorf("we say %s at %d; of the counts %v the client compacted at %d (0 is never)",
			ours.Mode, want, climb.steps, climb.compactedAt)
	case climb.taken < len(climb.steps):
		return errors.New("the conversation ended early")
	case scene.recorded != nil && *scene.recorded != want:
		return fmt.Errorf("the row says %d, the client %d", *scene.recorded, want)
	}
	return nil
}

func (s scene) set(box *client.Sandbox) error {
	if s.inWorktree {
		if err := makeWorktree(box); err != nil {
			return err
		}
	}
	for name, value := range s.env {
		box.Env = slices.Insert(box.Env, 0, name+"="+value) // In front, so that the mock's address wins.
	}
	return errors.Join(box.Write(s.files), box.Write(map[string]string{"note.txt": "A note.\n"}))
}

// climb plays the model: it keeps one conversation calling a tool while its count rises by steps.
type climb struct {
	inSubagent  bool
	answersAs   string
	model       string // That the conversation asked for.
	steps       []int64
	taken       int
	spawned     bool
	compactedAt int64
}

func (c *climb) answer(request client.Request) client.Reply {
	switch {
	case request.WantsSummary():
		if c.compactedAt == 0 && c.taken > 0 {
			c.compactedAt = c.steps[c.taken-1]
		}
	case len(request.Tools) == 0: // A side request, such as for a title.
	case c.inSubagent && !c.spawned:
		c.spawned = true
		return client.Reply{Tokens: firstReplyTokens, Tool: "Agent", Input: map[string]any{
			"subagent_type": "worker", "description": "Work", "prompt": "Work.", "run_in_background": false,
		}}
	case c.inSubagent == strings.Contains(request.Text(), workerPrompt) && c.taken < len(c.steps):
		c.taken++
		c.model = request.Model
		input := map[string]any{"file_path": "note.txt"}
		return client.Reply{Model: c.answersAs, Tokens: c.steps[c.taken-1], Tool: "Read", Input: input}
	}
	return client.Reply{Tokens: firstReplyTokens}
}
