package explain

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// notes say what the figures of these rows rest on, where that could surprise.
func (s *session) notes(rows []row) []string {
	notes := []string{}
	add := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	provider, _ := s.Provider()
	if r, found := first(rows, row.onTrial); found {
		add(
			"%s May differ by account: Claude Code calls this default an experiment. Without it the figure is %s. To be sure, set %s.",
			mayDiffer, source.Thousands(r.CompactsAt+r.Model.Context-r.Window.Tokens), catalog.KeyWindow)
	}
	pins := missingPins(rows)
	if len(pins) > 0 {
		add("%s May differ by account: without access to this model on %s, you get an older one. To be sure, set %s.",
			mayDiffer, provider.Name, source.All(pins))
	}
	if _, found := first(rows, row.onProfile); found {
		add(
			"%s Not known: only your AWS account can say which model an inference profile stands for. To see the true figure, map the model's ID to it in %s.",
			mayDiffer, catalog.KeyModelOverrides)
	}
	main := s.Main(s.mainModel).Model
	if main.Refused != "" && s.mainModel != "" && !s.mainModelBy.IsSet() {
		add("%s.", s.notAvailable(main).Reason)
	}
	isDefault := s.mainModel == "" && !s.Main("").Model.NamedBy.IsSet()
	if provider.IsAnthropic() && isDefault && (rows[0].agent == nil || rows[0].Model.Inherited) {
		add("No setting names a model, and your account may start on another: try --model.")
	}
	if r, found := first(rows, row.PercentDelays); found {
		add("%s makes %s compact later, not sooner: it turns off the default that gives %s.",
			catalog.EnvPercent, r.Model, source.Thousands(r.WithoutPercent))
	}
	if _, found := first(rows, func(r row) bool { return r.Mode == compaction.OnAPIError && !r.onProfile() }); found {
		add("%q: only once the API says that the prompt is too long. An %s gives it a threshold.",
			onAPIError, catalog.KeyWindow)
	}
	isAssumed := func(r row) bool {
		return r.Window.Source == compaction.FromUnknownModel && !r.Model.ContextBy.IsSet()
	}
	if r, found := first(rows, isAssumed); found {
		add("Claude Code does not know %s, and assumes a context of %s tokens. %s sets the true size.",
			source.Quote(r.Model.ID), source.Thousands(r.Model.Context), catalog.EnvMaxContext)
	}
	shared := settings.SharedFile(s.snapshot.Root)
	if s.snapshot.Root != s.snapshot.Host.Dir && host.Exists(shared) {
		add("A session that starts in this folder does not read %s.", s.show(shared))
	}
	if s.Version < catalog.OldestThresholds || s.Version > catalog.Newest {
		add("These figures were checked on %s to %s, and may not hold on %s.",
			catalog.OldestThresholds, catalog.Newest, s.Version)
	}
	return notes
}

// missingPins lists the variables that would say which model each of the rows' aliases stands for.
func missingPins(rows []row) []string {
	var pins []string
	for _, alias := range catalog.Aliases {
		used := slices.ContainsFunc(rows, func(r row) bool { return r.fallsBack && r.Model.Alias == alias.Name })
		if used && !slices.Contains(pins, alias.Variable) {
			pins = append(pins, alias.Variable)
		}
	}
	return pins
}

func first(rows []row, match func(row) bool) (row, bool) {
	at := slices.IndexFunc(rows, match)
	if at >= 0 {
		return rows[at], true
	}
	return row{}, false
}
