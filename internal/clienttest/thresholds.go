package clienttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/compaction"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/settings"
)

const (
	// firstReplyTokens is small, since a large first reply stretches the default window.
	firstReplyTokens = 18_000
	// thresholdMargin covers what the client adds to a reply's count for the tool result after it.
	thresholdMargin = 500
	workerPrompt    = "You are the worker under test."
)

var settingsFiles = map[string]string{
	"user": "~/.claude/settings.json", "project": ".claude/settings.json", "local": ".claude/settings.local.json",
}

// thresholdRow is a row of thresholds.jsonl.
type thresholdRow struct {
	Name, Client, Model, Agent, Via string
	CompactsAt                      int64 `json:"compacts_at"`
	Settings                        map[string]json.RawMessage
	Env                             map[string]string
	Frontmatter                     map[string]json.RawMessage

	// A row with one of these needs more than a plain start in a project.
	Args, Files, Skill json.RawMessage
	ToolInput          json.RawMessage `json:"tool_input"`
	ParentFrontmatter  json.RawMessage `json:"parent_frontmatter"`
}

func (r thresholdRow) playable() bool {
	special := slices.Concat(r.Args, r.Files, r.Skill, r.ToolInput, r.ParentFrontmatter)
	return len(special) == 0 && (r.Via == "" || r.Via == "file") && (r.CompactsAt == 0 || r.CompactsAt > 2*firstReplyTokens)
}

func (r thresholdRow) workerFile() string {
	var fields strings.Builder
	for key, value := range r.Frontmatter {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		fmt.Fprintf(&fields, "%s: %s\n", key, text)
	}
	return "---\nname: worker\ndescription: Works\n" + fields.String() + "---\n" + workerPrompt
}

// thresholds plays a sample of the table's scenes, and checks that the client compacts when we say.
func (s *suite) thresholds() error {
	rows, err := readRows[thresholdRow](s, "thresholds.jsonl")
	if err != nil {
		return err
	}
	rows = slices.DeleteFunc(rows, func(row thresholdRow) bool { return !row.playable() })
	rand.New(rand.NewPCG(s.Seed, 0)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	rows = rows[:min(len(rows), s.Thresholds)]
	var faults []error
	for _, row := range rows {
		if err := s.playThreshold(row); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", row.Name, err))
		}
	}
	s.printf("%d of %d sampled thresholds hold to within %d tokens", len(rows)-len(faults), len(rows), thresholdMargin)
	return errors.Join(faults...)
}

func (s *suite) playThreshold(row thresholdRow) error {
	climb := &climb{inSubagent: row.Agent == "subagent"}
	box, err := s.Release.NewSandbox(climb.answer)
	if err != nil {
		return err
	}
	defer box.Close()
	files := map[string]string{".claude/agents/worker.md": row.workerFile(), "note.txt": "A note.\n"}
	for scope, values := range row.Settings {
		files[settingsFiles[scope]] = string(values)
	}
	if err := box.Write(files); err != nil {
		return err
	}
	for name, value := range row.Env {
		box.Env = slices.Insert(box.Env, 0, name+"="+value) // In front, so that the mock's address wins.
	}

	layers := settings.Load(host.Host{Dir: box.Project, Env: box.Env}, box.Project, s.Release.Version, nil)
	ours := layers.Main(row.Model)
	if climb.inSubagent {
		worker := agent.Parse(row.workerFile(), agent.Project, s.Release.Version)
		ours = layers.Subagent(row.Model, worker.Model, worker.Window)
	}
	want := ours.CompactsAt
	climb.steps = []int64{firstReplyTokens, want - thresholdMargin, want}
	if ours.Mode != compaction.Threshold {
		// Higher than any threshold that this model could have.
		climb.steps = []int64{firstReplyTokens, ours.Model.Context - ours.ReplyReserve - catalog.SummaryReserve + thresholdMargin}
	}

	args := []string{"--permission-mode", "default"}
	if row.Model != "" {
		args = append(args, "--model", row.Model)
	}
	_, err = box.RunTurn(args...)
	switch {
	case err != nil:
		return err
	case climb.compactedAt != want:
		return fmt.Errorf("we say %s at %d; of the counts %v the client compacted at %d (0 is never)", ours.Mode, want, climb.steps, climb.compactedAt)
	case climb.taken < len(climb.steps):
		return errors.New("the conversation ended early")
	case row.Client == s.Release.Version.String() && row.CompactsAt != want:
		return fmt.Errorf("the row says %d, the client %d", row.CompactsAt, want)
	}
	return nil
}

// climb plays the model: it keeps one conversation calling a tool while its count rises by steps.
type climb struct {
	inSubagent  bool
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
		return client.Reply{Tokens: c.steps[c.taken-1], Tool: "Read", Input: map[string]any{"file_path": "note.txt"}}
	}
	return client.Reply{Tokens: firstReplyTokens}
}
