package explain

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/config"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

// faultsInSettings lists what the checker finds skipped or ignored in any of the settings files.
func (s *session) faultsInSettings() []Loser {
	losers := []Loser{}
	for _, layer := range slices.Concat(s.Skipped, s.Files) {
		losers = append(losers, s.faults(workspace.File{Path: layer.Path, Kind: catalog.Settings, Text: layer.Text, Err: layer.Err})...)
	}
	return losers
}

// faultsInWindow says why an agent that tries to set a window has none.
func (s *session) faultsInWindow(a *subagent) []Loser {
	if a.Agent.Window > 0 {
		return nil
	}
	file := workspace.File{Path: a.Path, Kind: catalog.Agent, Text: a.text}
	if a.Scope == workspace.PluginScope {
		file.Kind = catalog.PluginAgent
	}
	return slices.DeleteFunc(s.faults(file), func(l Loser) bool { return !strings.Contains(l.Reason, catalog.KeyWindow) })
}

// faults ignores the project's configuration: a silenced mistake still has its effect.
func (s *session) faults(file workspace.File) []Loser {
	var losers []Loser
	checker := lint.New(s.project, config.Parse(""), s.target)
	checker.Update(file)
	for _, d := range checker.Diagnostics(file.Path) {
		if d.Effect != lint.None {
			line, _ := source.NewLines(file.Text).Position(d.Span.Start)
			losers = append(losers, Loser{Origin: Origin{Path: s.show(file.Path), Line: line}, Reason: d.Message})
		}
	}
	return losers
}
