package ide

import "github.com/cc-ls/cc-ls/internal/catalog"

// settingsSlot returns what may stand at path in a settings file.
func (d *Document) settingsSlot(path []*node) slot {
	setting := &catalog.Setting{Keys: catalog.Settings}
	for i := 0; i < len(path); i++ {
		if setting.Name == catalog.KeyEnv {
			return slot{}
		}
		if setting = catalog.FindSetting(setting.Keys, path[i].text); setting == nil {
			return slot{}
		}
		if setting.Takes == catalog.TakesPerModel {
			if i++; i == len(path) {
				return slot{keys: d.models()}
			}
		}
	}

	s := slot{values: words(setting.Values...)}
	for _, key := range setting.Keys {
		s.keys = append(s.keys, term{name: key.Name, doc: key.Doc, accepts: key.Accepts, since: key.Since})
	}
	switch {
	case setting.Name == catalog.KeyEnv:
		for _, variable := range catalog.Variables {
			s.keys = append(s.keys, term{name: variable.Name, doc: variable.Doc, accepts: variable.Accepts, since: variable.Since})
		}
	case setting.Name == catalog.KeyModel:
		s.values = d.models()
	case setting.Name == catalog.KeyAgent:
		s.values = d.agentNames()
	case setting.Takes == catalog.TakesBoolean:
		s.values = booleans
	case setting.Takes == catalog.TakesWindow:
		s.values = append(s.values, windows()...)
	}
	return s
}
