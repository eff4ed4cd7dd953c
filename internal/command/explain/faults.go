package explain

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// faultsInSettings lists what the checker finds skipped, or ignored and about compaction, in any of the settings files.
func (s *session) faultsInSettings() []Ineffective {
	found := []Ineffective{}
	for _, layer := range slices.Concat(s.Skipped, s.Files) {
		file := project.File{Path: layer.Path, Kind: layer.Kind, Text: layer.Text, Err: layer.Err}
		matters := func(d lint.Diagnostic) bool { return d.Effect == lint.Skipped || bearsOnCompaction(layer, d) }
		found = append(found, s.faults(&file, matters)...)
	}
	return found
}

func bearsOnCompaction(layer settings.Layer, d lint.Diagnostic) bool {
	keys := slices.Clone(d.Keys)
	for member := range layer.Root.Effective() {
		if member.Span().Touches(d.Span.Start) {
			keys = append(keys, member.Key)
		}
	}
	return slices.ContainsFunc(keys, func(key string) bool {
		isGuess := strings.Contains(strings.ToLower(key), "compact")
		return isGuess || slices.Contains(catalog.CompactionKeys, key) || catalog.FindVariable(key) != nil
	})
}

// faultsInWindow says why an agent that tries to set a window has none.
func (s *session) faultsInWindow(a *subagent) []Ineffective {
	if a.Agent.Window > 0 {
		return nil
	}
	return s.faults(a.File, func(d lint.Diagnostic) bool {
		return slices.Contains(d.Keys, catalog.KeyWindow) || (a.window.IsSet() && a.window.Span.Touches(d.Span.Start))
	})
}

// faults ignores the project's configuration: a silenced mistake still has its effect.
func (s *session) faults(file *project.File, matters func(lint.Diagnostic) bool) []Ineffective {
	var found []Ineffective
	for _, d := range rules.NewChecker(s.snapshot, &config.Config{}, s.target).Check(file) {
		if d.Effect != lint.None && matters(d) {
			line, _ := source.NewLines(file.Text).Position(d.Span.Start)
			found = append(found, Ineffective{Origin: Origin{Path: s.show(file.Path), Line: line}, Reason: d.Message})
		}
	}
	return found
}
