package compaction

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Model is the model that a conversation runs on.
type Model struct {
	catalog.Model
	Name       string  // As it was given.
	NamedBy    Setting // None when the caller, an agent or the default names it.
	Inherited  bool    // A subagent runs on the main conversation's model.
	Refused    string  // The name that was asked for, when availableModels put this model in its place.
	Alias      string  // The alias that leads to it, if any.
	AliasBy    Setting // The variable that says what its alias stands for.
	OverrideBy Setting // The entry of modelOverrides that names it.
	Large      bool    // The suffix [1m] is in force.
	Context    int64
	ContextBy  Setting // None for the model's own size.

	requested string // The name that availableModels is compared with.
}

// followsProvider reports whether the client chose the model for an alias.
func (m Model) followsProvider() bool { return m.Alias != "" && !m.AliasBy.IsSet() }

// IsProfile reports whether the name is of an inference profile that no setting ties to a model.
// The client asks the account for its model, and has no default window until it knows.
func (m Model) IsProfile() bool {
	return m.Class == catalog.UnknownModel && strings.Contains(m.ID, catalog.ProfileMarker)
}

// MayFallBack reports whether an account without access to the model gets an older one.
func (c Config) MayFallBack(m Model) bool {
	provider, _ := c.Provider()
	return provider.ChecksAccess && m.followsProvider() && !m.OverrideBy.IsSet()
}

// String returns the ID, with the suffix when that is in force and makes a difference.
func (m Model) String() string {
	if m.Large && m.Class != catalog.NativeModel {
		return m.ID + catalog.LargeContextSuffix
	}
	return m.ID
}

func (c Config) mainModel(override string) Model {
	var by Setting
	name := override
	for _, next := range []string{catalog.EnvModel, catalog.KeyModel} {
		if js.Trim(name) == "" {
			by = c.Get(next)
			name = by.Value
		}
	}
	bare, _ := splitName(name)
	if bare == "" {
		by = c.Get(catalog.EnvDefaultModel)
		name = by.Value
		bare, _ = splitName(name)
	}
	if bare == "" || bare == catalog.DefaultAlias {
		model := c.defaultModel()
		model.NamedBy = cmp.Or(model.NamedBy, by)
		return c.withContext(model)
	}
	model, allowed := c.allowedModel(name)
	model.NamedBy = by
	if !allowed {
		model = c.defaultModel()
		model.Refused = name
	}
	return c.withContext(model)
}

// allowedModel returns the model of that name, or the next best where availableModels refuses it.
func (c Config) allowedModel(name string) (Model, bool) {
	model := c.identify(name)
	if c.allows(model) {
		return model, true
	}
	return c.nextBest(model)
}

func (c Config) defaultModel() Model {
	provider, _ := c.Provider()
	onlySonnetPinned := c.Get(catalog.EnvSonnetModel).IsSet() && !c.Get(catalog.EnvOpusModel).IsSet()
	name := "opus"
	switch {
	case provider.IsAnthropic():
		name = catalog.DefaultModel
	case provider.SonnetFirst, provider.ChecksAccess && onlySonnetPinned && !c.Available.Enforced:
		name = "sonnet"
	}
	return c.enforce(c.identify(name))
}

func (c Config) subagentModel(main Model, field string) Model {
	if c.SwitchedOn(catalog.EnvForceSubagentModel).IsSet() {
		field = ""
	}
	var by Setting
	name := js.Trim(field)
	variable := c.Get(catalog.EnvSubagentModel)
	namesModel := variable.IsSet() && !strings.EqualFold(variable.Value, catalog.InheritModel)
	fieldWins := name != "" && c.Version >= catalog.AgentModelBeatsEnv
	if namesModel && !fieldWins {
		name = variable.Value
		by = variable
	}
	main.Inherited = true
	main.Refused = ""
	if !by.IsSet() && c.meansMain(strings.ToLower(name), main) {
		return main
	}
	model, allowed := c.allowedModel(name)
	if !allowed {
		main.Refused = name
		return main
	}
	model.NamedBy = by
	provider, _ := c.Provider()
	if !by.IsSet() && provider.IsAnthropic() {
		model.Large = model.Large || (model.Family == "opus" && model.Class != catalog.OlderModel)
	}
	return c.withContext(model)
}

// meansMain reports whether an agent's model field stands for the main conversation's model.
func (c Config) meansMain(field string, main Model) bool {
	provider, _ := c.Provider()
	switch {
	case field == "", field == catalog.InheritModel:
		return true
	case field == main.Family:
		return c.Version < catalog.FamilyAliasMustBeAllowed || c.allows(main)
	case provider.IsAnthropic(), c.Version < catalog.UnknownMainIsOpus:
	case field == "opus" && main.Class == catalog.UnknownModel:
		// The account may have no Opus, so a name of no known family is taken for one.
		namesFamily := slices.ContainsFunc(catalog.Families, func(family string) bool {
			return strings.Contains(main.ID, family)
		})
		return !namesFamily && !c.Get(catalog.EnvOpusModel).IsSet()
	}
	return false
}

// splitName returns a model's name in lower case without [1m], and whether it had that suffix.
func splitName(name string) (bare string, large bool) {
	bare, large = strings.CutSuffix(strings.ToLower(js.Trim(name)), catalog.LargeContextSuffix)
	return js.Trim(bare), large
}

// identify expands an alias, and finds the model.
func (c Config) identify(name string) Model {
	provider, _ := c.Provider()
	model := c.lookUp(name)
	bare, _ := splitName(name)
	if model.Retired && !provider.Partner {
		bare = model.Family
	}
	alias, found := catalog.FindAlias(bare)
	if !found {
		return model
	}
	// Elsewhere Fable is on offer only once it is pinned.
	if provider.IsAnthropic() || c.Get(catalog.EnvFableModel).IsSet() {
		alias = alias.On(c.Version)
	}
	large := model.Large
	by := c.Get(alias.Variable)
	if by.IsSet() {
		model = c.lookUp(by.Value)
		model.AliasBy = by
	} else {
		model = Model{Model: provider.Current(alias.Family, c.Version)}
		model.requested = provider.Spell(model.Model)
		model.OverrideBy = c.override(func(entry Setting) bool {
			return catalog.FindModel(entry.Model, c.Version).ID == model.ID
		})
	}
	model.Name = name
	model.Alias = alias.Name
	model.Large = model.Large || large
	return model
}

// lookUp finds the model of a name that is no alias.
func (c Config) lookUp(name string) Model {
	bare, large := splitName(name)
	model := Model{Name: name, Large: large, requested: bare}
	asWritten := strings.TrimSuffix(js.Trim(name), catalog.LargeContextSuffix)
	model.OverrideBy = c.override(func(entry Setting) bool {
		return strings.TrimSuffix(entry.Value, catalog.LargeContextSuffix) == asWritten
	})
	if model.OverrideBy.IsSet() {
		model.requested = strings.ToLower(model.OverrideBy.Model)
	}
	model.Model = catalog.FindModel(model.requested, c.Version)
	return model
}

// override returns the first entry of modelOverrides that matches.
func (c Config) override(matches func(entry Setting) bool) Setting {
	for _, entry := range c.Overrides {
		if matches(entry) {
			return entry
		}
	}
	return Setting{}
}

func (c Config) withContext(m Model) Model {
	disabled := c.SwitchedOn(catalog.EnvDisableLarge)
	native := m.Class == catalog.NativeModel
	unknown := m.Class == catalog.UnknownModel
	wantsLarge := m.Large || native || (unknown && c.Version >= catalog.UnknownModelIsLarge)
	m.Large = m.Large && !disabled.IsSet()
	sized := unknown && !m.Large && (c.Version >= catalog.ContextEnvForClaudeIDs || !strings.HasPrefix(m.ID, "claude-"))

	size, sizedBy := c.number(catalog.EnvMaxContext)
	m.Context = catalog.StandardContext
	switch {
	case size > 0 && (sized || c.SwitchedOn(catalog.EnvDisableCompact).IsSet()):
		m.Context = int64(size)
		m.ContextBy = sizedBy
	case !wantsLarge:
	case disabled.IsSet():
		m.ContextBy = disabled
	case native && !m.Large && c.holdsContext(m).IsSet():
		m.ContextBy = c.holdsContext(m)
	default:
		m.Context = catalog.LargeContext
	}
	return m
}

// holdsContext returns the variable for which an old client gives a native model the standard context.
func (c Config) holdsContext(m Model) Setting {
	provider, by := c.Provider()
	switch {
	case provider.HeldContext && c.Version < catalog.PartnersKeepContext && m.ID != catalog.EarlyWindowModel:
		return by
	case provider.IsAnthropic() && c.Version < catalog.GatewayKeepsContext && c.UsesGateway():
		return c.Get(catalog.EnvBaseURL)
	}
	return Setting{}
}

// UsesGateway reports whether requests go to another address than Anthropic's.
func (c Config) UsesGateway() bool {
	base := c.Get(catalog.EnvBaseURL).Value
	if base == "" {
		return false
	}
	address, err := url.Parse(base)
	return err != nil || !strings.EqualFold(address.Host, "api.anthropic.com")
}
