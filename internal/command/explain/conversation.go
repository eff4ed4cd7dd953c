package explain

import (
	"fmt"

	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// row is one conversation, worked out.
type row struct {
	compaction.Result
	agent *subagent // Nil for the main conversation.
	// fallsBack marks a model that the provider may replace with an older one.
	fallsBack bool
}

func (s *session) row(agent *subagent) row {
	result := s.Main(s.mainModel)
	if agent != nil {
		result = s.Subagent(s.mainModel, agent.Agent.Model, agent.Agent.Window)
	}
	model := &result.Model
	for _, name := range []*string{&model.ID, &model.Name, &model.Refused} {
		*name = secret.Hide(*name) // A key gets pasted into the wrong variable.
	}
	return row{result, agent, result.Mode != compaction.Off && s.MayFallBack(result.Model)}
}

func (r row) onTrial() bool {
	return r.Mode == compaction.Threshold && r.Window.Source == compaction.FromTrial
}

func (r row) onProfile() bool { return r.Mode != compaction.Off && r.Model.IsProfile() }

// windowBy returns the setting that gives the window, or none for a default.
func (r row) windowBy() compaction.Setting {
	if r.Window.Source == compaction.FromAgent {
		return r.agent.window
	}
	return r.Window.By
}

// decidedBy returns the one setting that has the last word, or none for a default.
func (r row) decidedBy() compaction.Setting {
	switch {
	case r.Mode == compaction.Off:
		return r.OffBy
	case r.CompactsAt != r.WithoutPercent:
		return r.PercentBy
	case r.windowBy().IsSet():
		return r.windowBy()
	}
	return r.Model.ContextBy
}

func (s *session) conversation(r row) Conversation {
	c := Conversation{
		Name:          mainName,
		Model:         r.Model.String(),
		Mode:          r.Mode,
		Window:        r.Window.Tokens,
		ContextWindow: r.Model.Context,
		Source:        r.Window.Source,
		DecidedBy:     s.origin(r.decidedBy()),
		Reason:        s.defaultReason(r.Window, r.Model),
		MayDiffer:     r.onTrial() || r.onProfile() || r.fallsBack,
	}
	if r.agent != nil {
		c.Name = r.agent.Name
		c.Scope = string(r.agent.Scope)
		c.Path = s.show(r.agent.File.Path)
	}
	if r.Mode == compaction.Threshold {
		c.CompactsAt = &r.CompactsAt
	}
	if r.decidedBy().IsSet() {
		c.Reason = c.DecidedBy.String()
	}
	return c
}

func (s *session) defaultReason(window compaction.Window, model compaction.Model) string {
	switch window.Source {
	case compaction.NoWindow:
		if model.IsProfile() {
			return "the model behind this profile"
		}
		return "this model has no default window"
	case compaction.FromUnknownModel:
		return fmt.Sprintf("the default of %s for an unknown model", s.Version)
	default:
		return fmt.Sprintf("the default of %s for this model", s.Version)
	}
}

func (s *session) detail(r row) *Detail {
	detail := &Detail{ModelFrom: s.modelFrom(r), Steps: s.steps(r)}
	if r.agent != nil {
		detail.Tools = r.agent.tools()
		names := s.sees.Names(catalog.NamesAgents)
		for _, loser := range names.Namesakes(r.agent.Definition) {
			path := s.show(loser.File.Path)
			detail.Shadows = append(detail.Shadows, path)
			if _, isGuess := names.Winner(loser, loser.Name); isGuess {
				detail.MayLoseTo = append(detail.MayLoseTo, path)
			}
		}
	}
	return detail
}

func (s *session) modelFrom(r row) string {
	namedBy := func(setting compaction.Setting) string {
		origin := s.origin(setting)
		if origin.Name == catalog.KeyModel {
			origin.Name = "" // The label says as much.
		}
		return "from " + source.Quote(r.Model.Name) + " in " + origin.String()
	}
	var from string
	switch {
	case r.Model.Refused != "":
		return fmt.Sprintf("since %s is not in %s", source.Quote(r.Model.Refused), s.origin(s.Available.By))
	case r.Model.Inherited:
		return "as for the main conversation"
	case r.Model.NamedBy.IsSet():
		from = namedBy(r.Model.NamedBy)
	case r.agent != nil:
		from = namedBy(r.agent.model)
	case s.mainModelBy.IsSet():
		from = namedBy(s.mainModelBy)
	case s.mainModel != "":
		from = "from --model"
	default:
		from = "Claude Code's default"
	}
	if r.Model.AliasBy.IsSet() {
		from += ", redirected by " + s.origin(r.Model.AliasBy).String()
	}
	if r.Model.OverrideBy.IsSet() {
		from += ", renamed by " + s.origin(r.Model.OverrideBy).String()
	}
	return from
}

func (s *session) steps(r row) []Step {
	steps := []Step{{r.Model.Context, "context size of " + r.Model.String() + s.setBy(r.Model.ContextBy)}}
	switch r.Ambient.Source {
	case compaction.NoWindow:
	case compaction.FromVariable, compaction.FromSettings:
		text := "window" + s.setBy(r.Ambient.By)
		if s.askedWindow(r.Ambient.By) > r.Model.Context {
			text += ", cut to fit"
		}
		steps = append(steps, Step{r.Ambient.Tokens, text})
	default:
		steps = append(steps, Step{
			r.Ambient.Tokens,
			"window: " + s.defaultReason(r.Ambient, r.Model) + s.setBy(r.Ambient.By),
		})
	}
	if r.Window.Source == compaction.FromAgent {
		steps = append(steps, Step{r.Window.Tokens, "window, lowered by " + s.origin(r.agent.window).String()})
	}
	if r.Mode != compaction.Threshold {
		return steps
	}
	steps = append(steps, Step{-r.ReplyReserve, "kept free for the reply" + s.setBy(r.ReplyReserveBy)})
	if !r.PercentDecides {
		return append(steps, Step{-catalog.SummaryReserve, "kept free for the summary"})
	}
	rest := r.Window.Tokens - r.ReplyReserve - r.CompactsAt
	return append(steps, Step{-rest, fmt.Sprintf("to leave %v%%%s", r.Percent, s.setBy(r.PercentBy))})
}

// askedWindow returns the window as a key or variable gives it, before any limit.
func (s *session) askedWindow(setting compaction.Setting) int64 {
	tokens, _ := compaction.ReadNumber(catalog.ReadsWindow, setting.Value, s.Version)
	return int64(tokens)
}

func (s *session) setBy(setting compaction.Setting) string {
	if !setting.IsSet() {
		return ""
	}
	return ", by " + s.origin(setting).String()
}
