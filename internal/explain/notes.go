package explain

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/compaction"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/source"
)

// notes say what the figures of these rows rest on, where that could surprise.
func (s *session) notes(rows []row) []string {
	notes := []string{}
	add := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	if r, found := first(rows, row.mayDiffer); found {
		add("%s May differ by account: the %s window, the default since %s, is an experiment. Without it the figure is %s. To be sure, set %s in settings.",
			mayDiffer, source.Thousands(r.Window.Tokens), catalog.TrialWindowDefault,
			source.Thousands(r.CompactsAt+r.Model.Context-r.Window.Tokens), catalog.KeyWindow)
	}
	if s.mainModel == "" && !s.Main("").Model.NamedBy.IsSet() && (rows[0].agent == nil || rows[0].Model.Inherited) {
		add("No setting names a model, and your account may start on another: try --model.")
	}
	if r, found := first(rows, func(r row) bool { return r.CompactsAt > r.withoutPercent }); found {
		add("%s makes %s compact later, not sooner: it turns off the default that gives %s.", catalog.EnvPercent, r.Model, source.Thousands(r.withoutPercent))
	}
	if _, found := first(rows, func(r row) bool { return r.Mode == compaction.OnAPIError }); found {
		add("%q: only once the API says that the prompt is too long. An %s gives it a threshold.", onAPIError, catalog.KeyWindow)
	}
	if r, found := first(rows, func(r row) bool { return r.Window.Source == compaction.FromUnknownModel && !r.Model.ContextBy.IsSet() }); found {
		add("The client does not know %s, and assumes a context of %s tokens. %s sets the true size.",
			source.Quote(r.Model.ID), source.Thousands(r.Model.Context), catalog.EnvMaxContext)
	}
	if shared := filepath.Join(s.project.Root, ".claude", "settings.json"); s.project.Root != s.project.Host.Dir && host.Exists(shared) {
		add("A session that starts in this folder does not read %s.", s.show(shared))
	}
	if s.Version < catalog.OldestThresholds || s.Version > catalog.Newest {
		add("These figures were checked on %s to %s, and may not hold on %s.", catalog.OldestThresholds, catalog.Newest, s.Version)
	}
	return notes
}

func first(rows []row, match func(row) bool) (row, bool) {
	if at := slices.IndexFunc(rows, match); at >= 0 {
		return rows[at], true
	}
	return row{}, false
}
