package fix

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/pattern"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
)

// judgeSkill keeps a skill loading, with the limits that it has, and in the menu unless it asks to leave it.
func (c Change) judgeSkill(before, after *document.Document) *Refusal {
	if !after.Kind.IsSkill() {
		return nil
	}
	was, now := c.File.Skill(before), c.File.Skill(after)
	invocable := after.Root.Get(catalog.KeyUserInvocable)
	switch {
	case was.Loads && !now.Loads:
		return &Refusal{Cause: StopsLoading}
	case isRunnable(was) && !isRunnable(now):
		return &Refusal{Cause: NobodyCanRun}
	case was.Unlisted == skill.ManualOnly && now.Unlisted != skill.ManualOnly:
		return &Refusal{SwitchesOff, catalog.KeyManualOnly}
	case was.InMenu && invocable != nil && after.Drops(invocable):
		return &Refusal{SwitchesOff, catalog.KeyUserInvocable}
	}
	denied := skill.Denied(after)
	for _, entry := range skill.Denied(before) {
		stillDenied := slices.ContainsFunc(denied, func(e agent.Entry) bool { return e.Text == entry.Text })
		if (entry.Tool() != nil || entry.IsMCP() || entry.IsStar()) && !stillDenied {
			return &Refusal{SwitchesOff, catalog.KeyDisallowedTools}
		}
	}
	return nil
}

func isRunnable(s skill.Skill) bool {
	return s.InMenu || s.Unlisted == skill.Listed || s.Unlisted == skill.WaitsForPaths
}

// judgeStyle keeps an output style's name, which anybody's settings may hold.
func (c Change) judgeStyle(before, after *document.Document) *Refusal {
	if after.Kind.IsStyle() && c.File.StyleName(before) != c.File.StyleName(after) {
		return &Refusal{Renames, c.File.StyleName(before)}
	}
	return nil
}

// judgePaths keeps what is always sent from starting to wait for patterns that miss their files.
func judgePaths(before, after *document.Document) *Refusal {
	if pattern.Waits(before) || !pattern.Waits(after) {
		return nil
	}
	if value := after.Root.Get(catalog.KeyPaths); pattern.IsListAsText(value.Text) || pattern.Judge(pattern.Texts(pattern.Read(after))) != nil {
		return &Refusal{SwitchesOn, catalog.KeyPaths}
	}
	return nil
}
