package lint

import (
	"fmt"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

var ineffectiveWindow = &Rule{
	Name:    "ineffective-window",
	Summary: "An agent's `autoCompactWindow` is valid but changes nothing.",
	Help: "An agent's window can only lower the one that would otherwise apply, which a setting, a variable or the model decides. " +
		"That depends on the machine, so this is `info`. `cc-ls explain AGENT` shows the arithmetic.",
	Example: Example{
		Path: examplePath, Wrong: agentWith("autoCompactWindow: 300000"), Right: agentWith("autoCompactWindow: 150000"),
		BesidePath: ".claude/settings.json", BesideText: `{"autoCompactWindow": 200000}` + "\n",
	},
	kinds:  agentKinds,
	across: (*Checker).checkWindows,
}

func (c *Checker) checkWindows(file *checked) []Diagnostic {
	var found []Diagnostic
	for _, a := range file.agents {
		if a.window == 0 || len(found) == maxDiagnostics {
			continue
		}
		result := c.Settings(file.Path).Subagent("", a.model, a.window)
		if result.Mode != compaction.Off && result.Window.Source == compaction.FromAgent {
			continue
		}
		by := result.Window.By
		cause := "the default for " + source.Printable(result.Model.String())
		if result.Mode == compaction.Off {
			by = result.OffBy
		}
		if by.IsSet() {
			cause = by.Name
		}
		d := Diagnostic{Span: a.windowSpan, Severity: Info, Effect: Ignored}
		switch result.Mode {
		case compaction.Off:
			cause += " turns compaction off"
		case compaction.Threshold:
			cause += fmt.Sprintf(" already makes this agent compact at %s tokens", source.Thousands(result.CompactsAt))
		default:
			cause = fmt.Sprintf("it is not below the %s tokens that the model holds", source.Thousands(result.Model.Context))
		}
		d.Message = "this window changes nothing here: " + cause
		if by.Path != "" {
			d.Related = []Related{{by.Path, by.Span, "the setting that decides"}}
		}
		found = append(found, d)
	}
	return found
}
