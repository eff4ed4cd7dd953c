package explain

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// ineffective lists the settings that do not do what they say for these rows. The first row is the
// one that a setting is most likely meant for.
func (s *session) ineffective(rows []row) []Ineffective {
	found := s.faultsInSettings()
	add := func(setting compaction.Setting, entry Ineffective) {
		entry.Origin = s.origin(setting)
		if entry.Reason != "" {
			found = append(found, entry)
		}
	}
	for _, setting := range s.Settings {
		add(setting, s.judge(setting, rows))
	}
	for _, r := range rows {
		if r.agent != nil {
			add(r.agent.model, s.judgeAgentModel(r))
			add(r.agent.window, s.judgeAgentWindow(r))
			found = append(found, s.faultsInWindow(r.agent)...)
		}
	}
	return found
}

func (s *session) overriddenBy(winner compaction.Setting) Ineffective {
	return Ineffective{Reason: "is overridden by " + s.origin(winner).String(), OverriddenBy: s.origin(winner)}
}

// judge returns an Ineffective with no reason for a setting that works.
func (s *session) judge(setting compaction.Setting, rows []row) Ineffective {
	meant := rows[0]
	if setting.Name == catalog.KeyWindow {
		return s.judgeWindow(setting, rows)
	}
	switch winner := s.winner(setting.Name, meant); {
	case setting.Value == "", winner != setting && winner.Value == setting.Value:
		return Ineffective{}
	case winner != setting:
		return s.overriddenBy(winner)
	}
	variable := catalog.FindVariable(setting.Name)
	if variable != nil && !compaction.Understands(variable.Reads, setting.Value, s.Version) {
		written := source.Quote(secret.Hide(setting.Value))
		reason := fmt.Sprintf("is ignored: it takes %s, not %s", variable.Accepts, written)
		return unlessChecked(setting, reason)
	}
	switch setting.Name {
	case catalog.EnvWindow:
		return s.judgeWindow(setting, rows)
	case catalog.EnvPercent:
		return s.judgePercent(meant)
	case catalog.KeyAutoCompact, catalog.KeyIdleCompaction:
		if setting.Value == "true" && meant.OffBy.IsSet() {
			return s.overriddenBy(meant.OffBy)
		}
	case catalog.KeyModel, catalog.EnvModel:
		return s.judgeMainModel(setting)
	case catalog.EnvMaxContext:
		if !slices.ContainsFunc(rows, func(r row) bool { return r.Model.ContextBy == setting }) {
			const reason = "does nothing for %s: it sizes only a model that Claude Code does not know, without [1m]"
			return Ineffective{Reason: fmt.Sprintf(reason, meant.Model)}
		}
	}
	return Ineffective{}
}

// unlessChecked gives the reason only for a variable of the shell, since the checker speaks of those in files.
func unlessChecked(variable compaction.Setting, reason string) Ineffective {
	if variable.Path != "" {
		return Ineffective{}
	}
	return Ineffective{Reason: reason}
}

// winner returns the setting of that name that counts, even a blank one.
func (s *session) winner(name string, r row) compaction.Setting {
	if r.OffBy.Name == name {
		return r.OffBy
	}
	at := slices.IndexFunc(s.Settings, func(setting compaction.Setting) bool {
		return setting.Name == name && setting.Model == ""
	})
	return s.Settings[at]
}

func (s *session) judgeWindow(setting compaction.Setting, rows []row) Ineffective {
	if rows[0].Mode == compaction.Off {
		return s.overriddenBy(rows[0].OffBy)
	}
	if r, found := first(rows, func(r row) bool { return r.Ambient.By == setting }); found {
		switch asked := s.askedWindow(setting); {
		case asked > 0 && asked < catalog.MinWindow:
			return unlessChecked(setting, "is raised to "+source.Thousands(catalog.MinWindow)+", the smallest window")
		case asked > r.Model.Context:
			return Ineffective{
				Reason: fmt.Sprintf("is cut to %s, the context size of %s", source.Thousands(r.Model.Context), r.Model),
			}
		}
		return Ineffective{}
	}
	if r, found := first(rows, func(r row) bool { return s.WindowApplies(setting, r.Model) }); found {
		return s.overriddenBy(r.Ambient.By)
	}
	return Ineffective{Reason: "is for a model that no conversation here runs on"}
}

func (s *session) judgePercent(r row) Ineffective {
	switch {
	case r.Mode == compaction.Off:
		return s.overriddenBy(r.OffBy)
	case r.Mode == compaction.OnAPIError:
		return Ineffective{
			Reason: fmt.Sprintf("does nothing for %s, which has no threshold to lower; set %s too",
				r.Model, catalog.KeyWindow),
		}
	case r.CompactsAt == r.WithoutPercent:
		return Ineffective{
			Reason: fmt.Sprintf("does nothing for %s, which compacts before it reaches %v%% of its window",
				r.Model, r.Percent),
		}
	}
	return Ineffective{}
}

func (s *session) judgeMainModel(setting compaction.Setting) Ineffective {
	switch model := s.Main(s.mainModel).Model; {
	case s.mainModelBy.IsSet():
		return s.overriddenBy(s.mainModelBy)
	case model.Refused == setting.Value:
		return s.notAvailable(model)
	case model.NamedBy.IsSet() && model.NamedBy.Value != setting.Value:
		return s.overriddenBy(model.NamedBy)
	}
	return Ineffective{}
}

func (s *session) notAvailable(model compaction.Model) Ineffective {
	list := s.origin(s.Available.By)
	return Ineffective{
		Reason:       fmt.Sprintf("%s is not in %s, so %s runs instead", source.Quote(model.Refused), list, model),
		OverriddenBy: list,
	}
}

func (s *session) judgeAgentModel(r row) Ineffective {
	switch {
	case r.agent.Agent.Model == "":
	case s.SwitchedOn(catalog.EnvForceSubagentModel).IsSet():
		return s.overriddenBy(s.SwitchedOn(catalog.EnvForceSubagentModel))
	case r.Model.NamedBy.Name == catalog.EnvSubagentModel:
		return s.overriddenBy(r.Model.NamedBy)
	case r.Model.Refused != "":
		return s.notAvailable(r.Model)
	}
	return Ineffective{}
}

func (s *session) judgeAgentWindow(r row) Ineffective {
	switch {
	case r.agent.Agent.Window == 0:
	case r.Mode == compaction.Off:
		return s.overriddenBy(r.OffBy)
	case r.agent.Name == s.Get(catalog.KeyAgent).Value:
		return Ineffective{
			Reason: "does nothing while " + s.origin(s.Get(catalog.KeyAgent)).String() + " runs this agent as the main conversation",
		}
	case r.Window.Source == compaction.FromAgent:
	case r.Ambient.Source == compaction.FromVariable, r.Ambient.Source == compaction.FromSettings:
		return s.overriddenBy(r.Ambient.By)
	default:
		return Ineffective{
			Reason: fmt.Sprintf("does nothing: it can only lower the window, which is %s for %s",
				source.Thousands(r.Ambient.Tokens), r.Model),
		}
	}
	return Ineffective{}
}
