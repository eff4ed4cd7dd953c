package compaction

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
)

// Model is the model that a conversation runs on.
type Model struct {
	catalog.Model
	Name      string  // As it was given.
	NamedBy   Setting // None when the caller, an agent or the default names it.
	Inherited bool    // A subagent runs on the main conversation's model.
	AliasBy   Setting // The variable that says what its alias stands for.
	Large     bool    // The suffix [1m] is in force.
	Context   int64
	ContextBy Setting // None for the model's own size.
}

// String returns the ID, with the suffix when that is in force and makes a difference.
func (m Model) String() string {
	if m.Large && m.Class != catalog.NativeModel {
		return m.ID + catalog.LargeContextSuffix
	}
	return m.ID
}

func (c Config) mainModel(override string) Model {
	name, by := override, Setting{}
	for _, next := range []string{catalog.EnvModel, catalog.KeyModel, catalog.EnvDefaultModel} {
		if js.Trim(name) == "" {
			by = c.Get(next)
			name = by.Value
		}
	}
	if bare, _ := splitName(name); bare == "" || bare == catalog.DefaultAlias {
		name = catalog.DefaultModel
	}
	model := c.identify(name)
	model.NamedBy = by
	return c.withContext(model)
}

func (c Config) subagentModel(main Model, field string) Model {
	if c.SwitchedOn(catalog.EnvForceSubagentModel).IsSet() {
		field = ""
	}
	field = js.Trim(field)
	variable := c.Get(catalog.EnvSubagentModel)
	if variable.IsSet() && !strings.EqualFold(variable.Value, catalog.InheritModel) && (field == "" || c.Version < catalog.AgentModelBeatsEnv) {
		model := c.identify(variable.Value)
		model.NamedBy = variable
		return c.withContext(model)
	}
	if field == "" || strings.EqualFold(field, catalog.InheritModel) || strings.EqualFold(field, main.Family) {
		main.Inherited = true
		return main
	}
	model := c.identify(field)
	model.Large = model.Large || (model.Family == "opus" && model.Class != catalog.OlderModel)
	return c.withContext(model)
}

// splitName returns a model's name in lower case without [1m], and whether it had that suffix.
func splitName(name string) (bare string, large bool) {
	bare, large = strings.CutSuffix(strings.ToLower(js.Trim(name)), catalog.LargeContextSuffix)
	return js.Trim(bare), large
}

// identify expands an alias, and finds the model.
func (c Config) identify(name string) Model {
	bare, large := splitName(name)
	model := Model{Model: catalog.FindModel(bare, c.Version), Name: name, Large: large}
	if model.Retired {
		bare = model.Family
	}
	if alias, found := catalog.FindAlias(bare); found {
		model.Model = alias.Target(c.Version)
		if model.AliasBy = c.Get(alias.On(c.Version).Variable); model.AliasBy.IsSet() {
			bare, large = splitName(model.AliasBy.Value)
			model.Model, model.Large = catalog.FindModel(bare, c.Version), model.Large || large
		}
	}
	return model
}

func (c Config) withContext(m Model) Model {
	disabled := c.SwitchedOn(catalog.EnvDisableLarge)
	native, unknown := m.Class == catalog.NativeModel, m.Class == catalog.UnknownModel
	wantsLarge := m.Large || native || (unknown && c.Version >= catalog.UnknownModelIsLarge)
	m.Large = m.Large && !disabled.IsSet()
	sized := unknown && !m.Large && (c.Version >= catalog.ContextEnvForClaudeIDs || !strings.HasPrefix(m.ID, "claude-"))

	size, sizedBy := c.number(catalog.EnvMaxContext)
	m.Context = catalog.StandardContext
	switch {
	case size > 0 && (sized || c.SwitchedOn(catalog.EnvDisableCompact).IsSet()):
		m.Context, m.ContextBy = int64(size), sizedBy
	case !wantsLarge:
	case disabled.IsSet():
		m.ContextBy = disabled
	case native && !m.Large && c.Version < catalog.GatewayKeepsContext && c.usesGateway():
		m.ContextBy = c.Get(catalog.EnvBaseURL)
	default:
		m.Context = catalog.LargeContext
	}
	return m
}

func (c Config) usesGateway() bool {
	url := c.Get(catalog.EnvBaseURL).Value
	_, address, _ := strings.Cut(url, "://")
	address, _, _ = strings.Cut(address, "/")
	return url != "" && !strings.EqualFold(address, "api.anthropic.com")
}
