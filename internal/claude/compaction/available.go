package compaction

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// ModelList is the availableModels of all files together. The zero ModelList allows every model.
type ModelList struct {
	By       Setting // The key, in the highest file that has it.
	Entries  []string
	Enforced bool // It binds the default model too.
}

// allows reports whether the list lets a conversation run on the model.
func (c Config) allows(m Model) bool {
	return !c.Available.By.IsSet() || slices.ContainsFunc(c.Available.Entries, func(entry string) bool {
		bare, _ := splitName(entry)
		return c.entryCovers(bare, m)
	})
}

// entryCovers compares an entry with the name that the request would carry, so the same model may
// be allowed under one name and not under another.
func (c Config) entryCovers(entry string, m Model) bool {
	provider, _ := c.Provider()
	alias, isAlias := catalog.FindAlias(entry)
	switch {
	case isAlias && alias.Name == alias.Family:
		return (strings.Contains(m.requested, entry) || m.Alias == entry) && !c.narrows(entry)
	case isAlias:
		return c.identify(entry).ID == m.ID
	case m.OverrideBy.IsSet():
		value, _ := splitName(m.OverrideBy.Value)
		if entry == value {
			return true
		}
	case m.followsProvider() && provider.IDMarker != "":
		return strings.Contains(entry, provider.IDMarker) && catalog.FindModel(entry, c.Version).ID == m.ID
	}
	name := m.requested + "-"
	return strings.HasPrefix(name, entry+"-") || strings.HasPrefix(name, "claude-"+entry+"-")
}

// narrows reports whether an entry names some models of a family. The family's alias then adds none.
func (c Config) narrows(family string) bool {
	return slices.ContainsFunc(c.Available.Entries, func(entry string) bool {
		bare, _ := splitName(entry)
		return bare != family && strings.Contains(bare+"-", family+"-")
	})
}

// nextBest returns the newest allowed model of the family, for an alias whose own model is not allowed.
func (c Config) nextBest(m Model) (Model, bool) {
	provider, _ := c.Provider()
	if provider.Partner || m.Alias != m.Family {
		return Model{}, false
	}
	for _, known := range catalog.Models {
		if known.Family != m.Family || known.Since > c.Version || known.Retired {
			continue
		}
		next := c.identify(provider.Spell(known))
		if c.allows(next) {
			next.Name = m.Name
			next.Large = m.Large
			next.Refused = m.Name
			return next, true
		}
	}
	return Model{}, false
}

// enforce returns the first model that an enforced list names, when it leaves out the default.
func (c Config) enforce(usual Model) Model {
	if !c.Available.Enforced || c.allows(usual) {
		return usual
	}
	for _, entry := range c.Available.Entries {
		model := c.identify(entry)
		if model.Class != catalog.UnknownModel && c.allows(model) {
			model.NamedBy = c.Available.By
			return model
		}
	}
	return usual
}

// AsItRan returns c for a conversation whose model is known to have run, whatever the list says of its name.
func (c Config) AsItRan() Config {
	c.Available = ModelList{}
	return c
}
