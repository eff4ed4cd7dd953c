package ide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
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
		with := layers.Subagent("", a.Model, a.Window)
		without := layers.Subagent("", a.Model, 0)
		hints = append(hints, d.hint(member, effect{"This agent", with, without}))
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
		if hint, hasOne := d.settingHint(layers, member, model); hasOne {
			hints = append(hints, hint)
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

func (d *Document) settingHint(layers *settings.Layers, member jsontree.Member, model string) (Hint, bool) {
	less := layers.Config
	less.Settings = slices.DeleteFunc(slices.Clone(less.Settings), func(s compaction.Setting) bool {
		return s.Path == d.Path && s.Span == member.Span()
	})
	main := effect{"The main conversation", layers.Main(model), less.Main(model)}
	if model != "" {
		main.subject = "A conversation on this model"
	}
	switch {
	case member.Key == catalog.KeyIdleCompaction || member.Key == catalog.EnvIdleMinimum:
		return d.idleHint(member, layers.IdleRule()), true
	case main.changes():
		return d.hint(member, main), true
	case slices.Contains(thresholdKeys, member.Key):
		return d.hintBeyond(member, main, layers.Config, less), true
	}
	return Hint{}, false
}

// effect is when something compacts with a key, and without it.
type effect struct {
	subject       string
	with, without compaction.Result
}

func (e effect) changes() bool {
	return e.with.Mode != e.without.Mode || e.with.CompactsAt != e.without.CompactsAt
}

// label must stay short: VS Code cuts a line's hints after 43 characters.
func (e effect) label() string {
	label := strings.TrimSuffix(outcome(e.with), " tokens")
	switch {
	case !e.changes():
		return "no effect: " + label
	case e.with.Mode == e.without.Mode:
		return label + " instead of " + source.Thousands(e.without.CompactsAt)
	}
	return label
}

func (d *Document) hint(member jsontree.Member, e effect) Hint {
	explanation := d.explain(e)
	if !e.changes() {
		explanation = "This key changes nothing here. " + explanation
	}
	return Hint{Offset: member.Span().End, Label: e.label(), Explanation: explanation, key: member.KeySpan}
}

// hintBeyond is for a key that leaves the main conversation as it is, but may move an agent on another model.
func (d *Document) hintBeyond(member jsontree.Member, main effect, with, without compaction.Config) Hint {
	var models []string
	for _, alias := range catalog.Aliases {
		models = append(models, alias.Name)
	}
	for _, model := range catalog.Models {
		models = append(models, model.ID)
	}
	for _, model := range models {
		other := effect{"An agent", with.Subagent("", model, 0), without.Subagent("", model, 0)}
		if !other.changes() {
			continue
		}
		hint := d.hint(member, other)
		hint.Label = "some agents: " + strings.TrimPrefix(hint.Label, "compacts at ")
		unchanged := modelOf(main.with)
		hint.Explanation = "It changes nothing for " + unchanged + ", but does for other models. " + hint.Explanation
		return hint
	}
	return d.hint(member, main)
}

func (d *Document) explain(e effect) string {
	result := outcome(e.with)
	decides := " Without this key, %s decides."
	switch {
	case !e.changes():
		decides = " That is decided by %s."
	case e.with.Mode == e.without.Mode:
		result += " instead of " + source.Thousands(e.without.CompactsAt)
	default:
		result += " (otherwise it " + outcome(e.without) + ")"
	}
	model := modelOf(e.with)
	explanation := fmt.Sprintf("%s %s, on %s with Claude Code %v.", e.subject, result, model, d.Target.High)
	by := cmp.Or(e.without.OffBy, e.without.Window.By)
	if by.IsSet() {
		explanation += fmt.Sprintf(decides, d.origin(by))
	} else if e.without.Window.Source == compaction.FromTrial {
		explanation += " The default is an experiment, so it may differ by account."
	}
	return explanation
}

// modelOf hides a key that was pasted in place of a model.
func modelOf(result compaction.Result) string { return code(secret.Hide(result.Model.String())) }

func outcome(result compaction.Result) string {
	switch result.Mode {
	case compaction.Off:
		return "never compacts"
	case compaction.OnAPIError:
		return "compacts only on an API error"
	}
	return "compacts at " + source.Thousands(result.CompactsAt) + " tokens"
}

func (d *Document) idleHint(member jsontree.Member, rule compaction.IdleRule) Hint {
	label := "idle compaction is off"
	why := ""
	switch {
	case rule.On():
		label = "idle compaction is on from " + source.Thousands(rule.Minimum) + " tokens"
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
