package ide

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/compaction"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
)

// Hint says what one key really does to compaction.
type Hint struct {
	Offset      int // The end of the key's value.
	Label       string
	Explanation string // Markdown, as in a Hover.

	key source.Span
}

// Hints returns the file's hints. A file that the client skips has none.
func (d *Document) Hints() []Hint {
	if d.Kind == catalog.Settings {
		return d.settingsHints()
	}
	var hints []Hint
	var layers *settings.Layers
	for _, a := range d.agents() {
		member := a.Root.Member(catalog.KeyWindow)
		if member.Value == nil || !a.Loads {
			continue
		}
		if layers == nil {
			layers = d.layers()
		}
		with, without := layers.Subagent("", a.Model, a.Window), layers.Subagent("", a.Model, 0)
		hints = append(hints, d.thresholdHint(member, "This agent", with, without))
	}
	return hints
}

// thresholdKeys get a hint even where they change nothing, since that is worth knowing.
var thresholdKeys = []string{
	catalog.KeyWindow, catalog.KeyAutoCompact,
	catalog.EnvWindow, catalog.EnvPercent, catalog.EnvDisableAutoCompact, catalog.EnvDisableCompact,
}

// settingsHints compares the settings in force with the same settings less one key.
func (d *Document) settingsHints() (hints []Hint) {
	layers := d.layers()
	own := slices.IndexFunc(layers.Files, func(layer settings.Layer) bool { return layer.Path == d.Path })
	if own < 0 || layers.Files[own].Text != d.Text {
		return nil
	}
	add := func(member jsontree.Member, model string) {
		less := layers.Config
		less.Settings = slices.DeleteFunc(slices.Clone(less.Settings), func(s compaction.Setting) bool {
			return s.Path == d.Path && s.Span == member.Span()
		})
		with, without := layers.Main(model), less.Main(model)
		switch {
		case member.Key == catalog.KeyIdleCompaction || member.Key == catalog.EnvIdleFloor:
			hints = append(hints, d.idleHint(member, layers.IdleRule()))
		case slices.Contains(thresholdKeys, member.Key) || outcome(with) != outcome(without):
			hints = append(hints, d.thresholdHint(member, "The main conversation", with, without))
		}
	}

	root := layers.Files[own].Root
	for member := range root.Effective() {
		if catalog.Settings.Field(member.Key) != nil {
			add(member, "")
		}
	}
	for member := range root.Get(catalog.KeyEnv).Effective() {
		if catalog.FindVariable(member.Key) != nil {
			add(member, "")
		}
	}
	for model := range root.Get(catalog.KeyModelSettings).Effective() {
		if window := model.Value.Member(catalog.KeyWindow); window.Value != nil {
			add(window, model.Key)
		}
	}
	return hints
}

func (d *Document) thresholdHint(member jsontree.Member, subject string, with, without compaction.Result) Hint {
	label, decides := outcome(with), " Without this key, %s decides."
	lead := subject + " "
	switch {
	case label == outcome(without):
		lead, decides = "This key changes nothing. "+lead, " That is decided by %s."
	case with.Mode == without.Mode:
		label += " instead of " + source.Thousands(without.CompactsAt)
	default:
		label += " (otherwise it " + outcome(without) + ")"
	}
	explanation := fmt.Sprintf("%s%s, on %s with Claude Code %v.", lead, label, code(with.Model.String()), d.Target.High)
	if by := cmp.Or(without.OffBy, without.Window.By); by.IsSet() {
		explanation += fmt.Sprintf(decides, d.origin(by))
	} else if without.Window.Source == compaction.FromTrial {
		explanation += " The default is an experiment, so it may differ by account."
	}
	if outcome(with) == outcome(without) {
		label = "no effect: " + label
	}
	return Hint{Offset: member.Span().End, Label: label, Explanation: explanation, key: member.KeySpan}
}

func outcome(result compaction.Result) string {
	switch result.Mode {
	case compaction.Off:
		return "never compacts"
	case compaction.OnAPIError:
		return "compacts only after an API error"
	}
	return "compacts at " + source.Thousands(result.CompactsAt) + " tokens"
}

func (d *Document) idleHint(member jsontree.Member, rule compaction.IdleRule) Hint {
	label, why := "idle compaction is off", ""
	switch {
	case rule.On():
		label = "idle compaction is on from " + source.Thousands(rule.Floor) + " tokens"
	case rule.OffBy.IsSet():
		why = ", because of " + d.origin(rule.OffBy)
	}
	explanation := fmt.Sprintf("With Claude Code %v, %s%s.", d.Target.High, label, why)
	return Hint{Offset: member.Span().End, Label: label, Explanation: explanation, key: member.KeySpan}
}

func (d *Document) origin(setting compaction.Setting) string {
	if setting.Path == "" {
		return code(setting.Name) + " in the editor's environment"
	}
	return code(setting.Name) + " in " + code(d.shortPath(setting.Path))
}
