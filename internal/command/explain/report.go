// Package explain says when each conversation of a project will compact, and which setting
// decides that.
package explain

import (
	"fmt"

	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// Report is the whole answer. Its JSON form is an interface: fields are only ever added.
type Report struct {
	ClaudeVersion string         `json:"claudeVersion"`
	VersionFrom   string         `json:"claudeVersionFrom"`
	Provider      string         `json:"provider"`
	ProviderBy    Origin         `json:"providerBy,omitzero"` // Zero for a direct connection to Anthropic.
	Main          Conversation   `json:"main"`
	Agents        []Conversation `json:"agents"`
	Notes         []string       `json:"notes"`
	Ineffective   []Ineffective  `json:"losers"`
	ToChange      string         `json:"toChange"`
	Idle          Idle           `json:"idle"`
	Instructions  []Instruction  `json:"instructions"`
	Droppable     []Droppable    `json:"droppable"`
	StatusLine    StatusLine     `json:"statusLine"`
	SkillListing  SkillListing   `json:"skillListing"`

	focus *Conversation // The one that was asked about, if any.
}

// Conversation says when the main conversation or one subagent compacts.
type Conversation struct {
	Name          string            `json:"name"`
	Scope         string            `json:"scope,omitempty"`
	Path          string            `json:"path,omitempty"`
	Model         string            `json:"model"`
	Mode          compaction.Mode   `json:"mode"`
	CompactsAt    *int64            `json:"compactsAt,omitempty"`
	Window        int64             `json:"window"`
	ContextWindow int64             `json:"contextWindow"`
	Source        compaction.Source `json:"source"`
	DecidedBy     Origin            `json:"decidedBy,omitzero"` // Zero for a default.
	Reason        string            `json:"reason"`
	MayDiffer     bool              `json:"mayDifferByAccount"`
	Detail        *Detail           `json:"detail,omitempty"`
}

// Detail is what is shown of the one conversation that was asked about.
type Detail struct {
	ModelFrom string   `json:"modelFrom"`
	Tools     string   `json:"tools,omitempty"`
	Shadows   []string `json:"shadows,omitempty"`
	MayLoseTo []string `json:"mayLoseTo,omitempty"` // Those of Shadows that may win instead.
	Steps     []Step   `json:"steps"`
}

// Step is one line of the arithmetic.
type Step struct {
	Tokens int64  `json:"tokens"` // Negative when it is taken off the figure before it.
	Text   string `json:"text"`
}

// Origin is a key or a variable, and where it is set.
type Origin struct {
	Name string `json:"name,omitempty"`
	Path string `json:"path,omitempty"` // Empty for a variable of the shell.
	Line int    `json:"line,omitempty"`
}

func (o Origin) String() string {
	place := "shell"
	switch {
	case o.Line > 0:
		place = fmt.Sprintf("%s:%d", o.Path, o.Line)
	case o.Path != "":
		place = o.Path
	}
	if o.Name == "" {
		return place
	}
	return o.Name + " (" + place + ")"
}

// Ineffective is a setting or a file that does not do what it says.
type Ineffective struct {
	Origin
	Reason       string `json:"reason"`
	OverriddenBy Origin `json:"losesTo,omitzero"`
}

// Idle says whether the main conversation is compacted after a break.
type Idle struct {
	On        bool   `json:"on"`
	CanFire   bool   `json:"canFire"`
	Minimum   int64  `json:"floor"`
	MinimumBy Origin `json:"floorBy,omitzero"`
	Summary   string `json:"summary"`
	ToChange  string `json:"toChange"`
}

// Instruction is a file that a session is sent as it starts, or that is left out though it was meant to be.
type Instruction struct {
	Path       string `json:"path"`
	ImportedBy Origin `json:"importedBy,omitzero"`
	Sent       bool   `json:"sent"`
	Characters int    `json:"characters"` // Of what is sent.
	Tokens     int    `json:"estimatedTokens"`
	Reason     string `json:"reason,omitempty"` // Why it is left out, or what of it is cut.
}

// Droppable is a file whose text may be gone from the context after a compaction.
type Droppable struct {
	Path   string `json:"path,omitempty"` // Empty for the total of all skills.
	Kind   string `json:"kind"`
	Tokens int    `json:"estimatedTokens"`
	Reason string `json:"reason"`
}

// StatusLine says whether cc-statusline will show a moving countdown.
type StatusLine struct {
	Installed bool   `json:"installed"`
	Ticks     bool   `json:"ticks"`
	Summary   string `json:"summary"`

	cure string // The command that Summary may end with.
}
