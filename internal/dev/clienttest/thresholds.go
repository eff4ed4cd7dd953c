package clienttest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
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
	isFromFile := r.Via == "" || r.Via == "file"
	leavesRoom := r.CompactsAt == 0 || r.CompactsAt > 2*firstReplyTokens
	return len(special) == 0 && isFromFile && leavesRoom
}

func (r thresholdRow) scene(version catalog.Version) scene {
	var fields strings.Builder
	for key, value := range r.Frontmatter {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		fmt.Fprintf(&fields, "%s: %s\n", key, text)
	}
	s := scene{name: r.Name, env: r.Env, model: r.Model, inSubagent: r.Agent == "subagent"}
	s.files = map[string]string{workerPath: workerFile(fields.String())}
	for scope, values := range r.Settings {
		s.files[settingsFiles[scope]] = string(values)
	}
	if r.Client == version.String() {
		s.recorded = &r.CompactsAt
	}
	return s
}

// thresholds plays a sample of the table's scenes, and checks that the client compacts when we say.
func (s *suite) thresholds() error {
	versions := []catalog.Version{s.Release.Version, catalog.Newest}
	rows, err := rowsOf[thresholdRow](s, versions, "thresholds.jsonl", "providers.jsonl")
	if err != nil {
		return err
	}
	rows = slices.DeleteFunc(rows, func(row thresholdRow) bool { return !row.playable() })
	random := rand.New(rand.NewPCG(s.Seed, 0))
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	var scenes []scene
	for _, row := range rows[:min(len(rows), s.Thresholds)] {
		scenes = append(scenes, row.scene(s.Release.Version))
	}
	return s.playAll(scenes, "sampled thresholds")
}
