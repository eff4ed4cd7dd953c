package compaction

import (
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// config takes NAME=VALUE pairs, highest first.
func config(t *testing.T, version, pairs string) Config {
	t.Helper()
	v, ok := catalog.ParseVersion(version)
	if !ok {
		t.Fatalf("bad version %q", version)
	}
	c := Config{Version: v}
	for pair := range strings.FieldsSeq(pairs) {
		name, value, _ := strings.Cut(pair, "=")
		name, model, _ := strings.Cut(name, "@")
		c.Settings = append(c.Settings, Setting{Name: name, Model: model, Value: value})
	}
	return c
}

// The conformance table, which package explain runs, has no row for these.
func TestThreshold(t *testing.T) {
	const noAgent = "-"
	tests := []struct {
		name, version, settings, main, agent string
		model                                string
		want                                 int64 // Zero for no threshold.
	}{
		{"the variable beats the key", "2.1.358", "model=opus ANTHROPIC_MODEL=claude-sonnet-4-6", "", noAgent, "claude-sonnet-4-6", 167_000},
		{"the key beats the default variable", "2.1.358", "model=haiku ANTHROPIC_DEFAULT_MODEL=opus", "", noAgent, "claude-haiku-5-5", 367_000},
		{"an alias is redirected", "2.1.358", "ANTHROPIC_DEFAULT_SONNET_MODEL=GLM-5", "sonnet", noAgent, "glm-5", 967_000},
		{"the default keeps its suffix", "2.1.358", "ANTHROPIC_DEFAULT_OPUS_MODEL=claude-opus-4-6", "default", noAgent, "claude-opus-4-6[1m]", 0},
		{"an agent's Opus gets the suffix", "2.1.358", "", "sonnet", "claude-opus-4-6", "claude-opus-4-6[1m]", 0},
		{"but not an older one", "2.1.358", "", "sonnet", "claude-opus-4-5", "claude-opus-4-5", 0},
		{"a family alias is the main model", "2.1.358", "", "claude-sonnet-4-6[1m]", "Sonnet", "claude-sonnet-4-6[1m]", 0},
		{"inherit beats the variable", "2.1.358", "CLAUDE_CODE_SUBAGENT_MODEL=haiku", "opus", "inherit", "claude-opus-5-6", 367_000},
		{"the variable once beat the field", "2.1.250", "CLAUDE_CODE_SUBAGENT_MODEL=claude-opus-4-6", "opus", "sonnet", "claude-opus-4-6", 167_000},
		{"forcing hides the field", "2.1.358", "CLAUDE_CODE_SUBAGENT_MODEL_FORCE=1", "opus", "haiku", "claude-opus-5-6", 367_000},
		{"an exact ID beats an alias", "2.1.358", "autoCompactWindow@opus=200000 autoCompactWindow@claude-opus-5-6=300000", "opus", noAgent, "claude-opus-5-6", 267_000},
		{"a full main window ends the trial", "2.1.358", "autoCompactWindow@opus=1000000", "opus", "sonnet", "claude-sonnet-5-6", 967_000},
		{"no default at 1M on an old client", "2.1.259", "", "opus", noAgent, "claude-opus-5", 0},
		{"but for Sonnet", "2.1.259", "", "sonnet", noAgent, "claude-sonnet-5", 967_000},
		{"a gateway holds Fable with no default", "2.1.284", "ANTHROPIC_BASE_URL=http://gateway.test", "fable", noAgent, "claude-fable-5-1", 0},
		{"Anthropic's URL is no gateway", "2.1.284", "ANTHROPIC_BASE_URL=https://api.anthropic.com/", "opus", noAgent, "claude-opus-5-5", 967_000},
		{"a claude- name was not sized", "2.1.323", "CLAUDE_CODE_MAX_CONTEXT_TOKENS=300000", "claude-next", noAgent, "claude-next", 967_000},
		{"output can't pass the model's limit", "2.1.358", "CLAUDE_CODE_MAX_OUTPUT_TOKENS=16k autoCompactWindow=150000", "claude-3-opus", noAgent, "claude-3-opus", 132_904},
		{"best was Opus", "2.1.276", "", "best", noAgent, "claude-opus-5", 967_000},
		{"then Fable", "2.1.277", "", "best", noAgent, "claude-fable-5-1", 967_000},
		{"with Fable's variable", "2.1.319", "ANTHROPIC_DEFAULT_FABLE_MODEL=claude-fable-5", "best", noAgent, "claude-fable-5", 967_000},
		{"and is Opus again", "2.1.321", "", "best", noAgent, "claude-opus-5-5", 967_000},
		{"switching off could be undone", "2.1.310", "DISABLE_COMPACT=0 DISABLE_COMPACT=1", "opus", noAgent, "claude-opus-5-5", 967_000},
	}
	for _, test := range tests {
		c := config(t, test.version, test.settings)
		got := c.Main(test.main)
		if test.agent != noAgent {
			got = c.Subagent(test.main, test.agent, 0)
		}
		if got.Model.String() != test.model || got.CompactsAt != test.want {
			t.Errorf("%s: %s at %d, want %s at %d", test.name, got.Model, got.CompactsAt, test.model, test.want)
		}
	}
}

func TestIdleRule(t *testing.T) {
	tests := []struct {
		version, settings string
		on                bool
		minimum           int64
	}{
		{"2.1.358", "", true, 200_000},
		{"2.1.285", "", false, 200_000},
		{"2.1.358", "idleCompaction=false", false, 200_000},
		{"2.1.358", "idleCompaction=true idleCompaction=false", true, 200_000},
		{"2.1.358", "DISABLE_AUTO_COMPACT=Yes", false, 200_000},
		{"2.1.358", "CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS=50000", true, 100_000},
		{"2.1.358", "CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS=150,000", true, 150_000},
		{"2.1.358", "CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS=150k", true, 200_000},
	}
	for _, test := range tests {
		if got := config(t, test.version, test.settings).IdleRule(); got.On() != test.on || got.Minimum != test.minimum {
			t.Errorf("%s with %q: on %v from %d, want %v from %d", test.version, test.settings, got.On(), got.Minimum, test.on, test.minimum)
		}
	}
}

func TestReadNumber(t *testing.T) {
	tests := []struct {
		reads catalog.Reads
		text  string
		want  float64
		rest  string
	}{
		{catalog.ReadsWindow, " 150 K ", 150_000, ""},
		{catalog.ReadsWindow, "0.15m", 150_000, ""},
		{catalog.ReadsWindow, "150000.7", 150_000, ".7"},
		{catalog.ReadsWindow, "-5", 0, "-5"},
		{catalog.ReadsWindow, "1e300", 1<<53 - 1, ""},
		{catalog.ReadsTokens, "8k", 8_000, ""},
		{catalog.ReadsTokens, "1m", 1, "m"},
		{catalog.ReadsWholeNumber, "150000.5", 0, "150000.5"},
		{catalog.ReadsPercent, "75%", 75, "%"},
		{catalog.ReadsPercent, ".5e", 0.5, "e"},
		{catalog.ReadsPercent, "101", 0, "101"},
	}
	for _, test := range tests {
		if got, rest := ReadNumber(test.reads, test.text, catalog.Newest); got != test.want || rest != test.rest {
			t.Errorf("ReadNumber(%d, %q) = %v, %q, want %v, %q", test.reads, test.text, got, rest, test.want, test.rest)
		}
	}
}
