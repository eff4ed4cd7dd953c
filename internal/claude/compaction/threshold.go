package compaction

import (
	"math"
	"slices"
	"strconv"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Mode says what starts a compaction.
type Mode string

// The modes of automatic compaction.
const (
	Threshold  Mode = "threshold"    // The context reaches a number of tokens.
	OnAPIError Mode = "on-api-error" // The API answers that the prompt is too long.
	Off        Mode = "off"
)

// Source is where a window comes from.
type Source string

// The sources of a window.
const (
	FromVariable     Source = "variable"
	FromSettings     Source = "settings"
	FromAgent        Source = "agent"
	FromTrial        Source = "experiment" // A default that an account may not have.
	FromModel        Source = "model-default"
	FromUnknownModel Source = "unknown-model"
	NoWindow         Source = "none" // The context size stands in for it.
)

// Window is the size that a conversation is kept within.
type Window struct {
	Tokens int64 // Never more than the model's context.
	Source Source
	By     Setting // The variable or key that gives it, or the "auto" that asks for the default.
}

// Result says when a conversation compacts, and why.
type Result struct {
	Mode       Mode
	CompactsAt int64 // Zero unless the mode is Threshold.
	OffBy      Setting
	Model      Model
	Window     Window
	Ambient    Window // The window without the agent's own.

	ReplyReserve   int64 // Kept free for the reply.
	ReplyReserveBy Setting
	Percent        float64 // Zero when none is set.
	PercentBy      Setting
	PercentDecides bool  // The percentage gives a lower threshold than the window alone.
	WithoutPercent int64 // The threshold if no percentage were set.
}

// PercentDelays reports whether the percentage makes the conversation compact later than it would
// without one, by turning off a smaller default.
func (r Result) PercentDelays() bool { return r.CompactsAt > r.WithoutPercent }

// Limit returns the size that the conversation can't outgrow.
func (r Result) Limit() int64 {
	if r.Mode == Threshold {
		return r.CompactsAt
	}
	return r.Model.Context
}

// Ceiling returns the size from which a prompt is refused, unless a compaction comes first.
func (r Result) Ceiling() int64 {
	if r.Mode == OnAPIError {
		return r.Model.Context
	}
	return r.Model.Context - r.ReplyReserve - catalog.PromptReserve
}

// Main says when the main conversation compacts. A modelOverride, as from --model, beats the
// model that the settings name.
func (c Config) Main(modelOverride string) Result {
	return c.withAndWithoutPercent(func(c Config) Result {
		model := c.mainModel(modelOverride)
		window := c.window(model, model)
		return c.result(model, window, window)
	})
}

// Subagent says when a subagent compacts. mainModel is as for Main; agentModel and window are
// the agent's own keys, empty and zero when it has none that the client accepts.
func (c Config) Subagent(mainModel, agentModel string, window int64) Result {
	return c.withAndWithoutPercent(func(c Config) Result { return c.subagent(mainModel, agentModel, window) })
}

func (c Config) withAndWithoutPercent(resolve func(Config) Result) Result {
	r := resolve(c)
	if r.Percent > 0 {
		isPercent := func(s Setting) bool { return s.Name == catalog.EnvPercent }
		c.Settings = slices.DeleteFunc(slices.Clone(c.Settings), isPercent)
		r.WithoutPercent = resolve(c).CompactsAt
	}
	return r
}

func (c Config) subagent(mainModel, agentModel string, window int64) Result {
	main := c.mainModel(mainModel)
	model := c.subagentModel(main, agentModel)
	ambient := c.window(model, main)
	if c.HeedsAgentWindow(ambient) && window > 0 && window < ambient.Tokens {
		return c.result(model, Window{Tokens: window, Source: FromAgent}, ambient)
	}
	return c.result(model, ambient, ambient)
}

// HeedsAgentWindow reports whether an agent's own window may lower that one.
func (c Config) HeedsAgentWindow(ambient Window) bool {
	variableWins := ambient.Source == FromVariable && c.Version < catalog.AgentWindowBeatsEnv
	return c.Version >= catalog.AgentWindow && !variableWins
}

func (c Config) result(model Model, window, ambient Window) Result {
	r := Result{Mode: Threshold, OffBy: c.OffBy(), Model: model, Window: window, Ambient: ambient}
	r.Percent, r.PercentBy = c.number(catalog.EnvPercent)
	r.ReplyReserve = min(model.MaxOutput, catalog.MaxReplyReserve)
	output, by := c.number(catalog.EnvMaxOutput)
	if output > 0 && int64(output) < r.ReplyReserve {
		r.ReplyReserve = int64(output)
		r.ReplyReserveBy = by
	}
	switch {
	case r.OffBy.IsSet():
		r.Mode = Off
	case window.Source == NoWindow:
		r.Mode = OnAPIError
	default:
		usable := window.Tokens - r.ReplyReserve
		r.CompactsAt = usable - catalog.SummaryReserve
		share := int64(math.Floor(float64(usable) * (r.Percent / 100)))
		if r.Percent > 0 && share < r.CompactsAt {
			r.CompactsAt = share
			r.PercentDecides = true
		}
		r.CompactsAt = max(r.CompactsAt, 0)
		r.WithoutPercent = r.CompactsAt
	}
	return r
}

func (c Config) window(model, main Model) Window {
	asked, by := c.number(catalog.EnvWindow)
	if asked > 0 {
		largest := min(int64(catalog.MaxWindow(c.Version)), model.Context)
		return Window{min(max(int64(asked), catalog.MinWindow), largest), FromVariable, by}
	}
	tokens, by := c.configuredWindow(model)
	if tokens > 0 {
		return Window{min(tokens, model.Context), FromSettings, by}
	}
	window := c.defaultWindow(model, main)
	window.By = by
	return window
}

// configuredWindow returns the window that settings files give a model: zero for none or "auto".
func (c Config) configuredWindow(model Model) (int64, Setting) {
	var found Setting
	for _, setting := range c.Settings {
		if found.IsSet() && setting.Path != found.Path {
			break
		}
		if c.WindowApplies(setting, model) && (!found.IsSet() || setting.Model == model.ID) {
			found = setting
		}
	}
	tokens, _ := strconv.ParseFloat(found.Value, 64)
	return int64(tokens), found
}

// WindowApplies reports whether a setting is a window for that model or for every model.
func (c Config) WindowApplies(setting Setting, model Model) bool {
	return setting.Name == catalog.KeyWindow && (setting.Model == "" || c.identify(setting.Model).ID == model.ID)
}

func (c Config) defaultWindow(model, main Model) Window {
	native := model.Class == catalog.NativeModel
	large := model.Context == catalog.LargeContext
	isHeld := native && !large && !model.HeldDefault
	window := Window{Tokens: model.Context, Source: NoWindow}
	switch {
	case native && large && c.trialHolds(main):
		window = Window{Tokens: catalog.TrialWindow, Source: FromTrial}
	case native && large && c.Version < catalog.EarlyWindowEnds && model.ID == catalog.EarlyWindowModel:
		window = Window{Tokens: catalog.EarlyWindow, Source: FromModel}
	case native && large && c.Version < catalog.NativeDefaultWindow && model.ID != catalog.EarlyWindowModel:
	case isHeld && (c.Version < catalog.GatewayKeepsContext || c.holdsContext(model).IsSet()):
	case model.IsProfile():
	case native, model.Class == catalog.Model200K && !large:
		window.Source = FromModel
	case model.Class == catalog.UnknownModel && !model.Large && !c.SwitchedOn(catalog.EnvNoUnknownWindow).IsSet():
		window.Source = FromUnknownModel
	}
	return window
}

// trialHolds reports whether the session has the smaller default for native models.
func (c Config) trialHolds(main Model) bool {
	percent, _ := c.number(catalog.EnvPercent)
	tokens, by := c.configuredWindow(main)
	optedOut := (by.IsSet() && by.Model == "") || tokens >= catalog.LargeContext
	return c.Version >= catalog.TrialWindowDefault && percent == 0 && main.Class == catalog.NativeModel && !optedOut
}
