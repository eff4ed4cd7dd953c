package catalog

// PluginHooks is a plugin's hooks/hooks.json.
var PluginHooks = &Kind{
	Noun:    "hooks file",
	Places:  PluginHooksPlaces,
	Syntax:  BareJSON,
	Skipped: "skips this file, so none of its hooks run",
	Root: &Field{Type: Map, Noun: "a hooks file", Fields: []*Field{
		{
			Name:     KeyHooks,
			Type:     Hooks,
			Each:     HookGroups,
			Required: true,
			Unless:   "modules",
			Cost:     LosesFile,
			Hooks:    &HookRules{Searched: true},
			Earlier: &Field{
				Until:    BadHooksSkipFile,
				Type:     Hooks,
				Each:     HookGroups,
				Required: true,
				Unless:   "modules",
				Cost:     LosesFile,
				Hooks:    &HookRules{NoGuards: true},
				Earlier: &Field{
					Until:    modulesStandAlone,
					Type:     Hooks,
					Each:     HookGroups,
					Required: true,
					Cost:     LosesFile,
					Hooks:    &HookRules{NoGuards: true},
				},
			},
			Doc: "What runs on each event while the plugin is on.",
		},
		{Name: "description", Cost: LosesFile, Harmless: true, Doc: "What these hooks are for."},
		{
			Name:    "modules",
			Type:    Names,
			Check:   OneAtMost,
			Cost:    LosesFile,
			Earlier: beforeModules,
			Doc:     "The path of one module of code that registers hooks.",
		},
		{
			Name:     "surface",
			Type:     Word, // Of no words, so that any value is a flaw.
			Cost:     LosesFile,
			Earlier:  beforeModules,
			Internal: true,
			Accepts:  "left out",
		},
		{Name: "$schema", Type: Any, Harmless: true, Doc: schemaDoc},
	}},
}

// modulesStandAlone is the first release that takes a file with "modules" and no "hooks".
const modulesStandAlone = v21 + 242

// beforeModules is a key in the releases that had no modules of hooks, or other rules for them.
var beforeModules = &Field{Until: v21 + 296, Type: Any}
