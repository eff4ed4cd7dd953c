package catalog

// PluginMainAgent names an agent, with or without the prefix of the plugin that sets it.
var PluginMainAgent = &Field{
	Name:   KeyAgent,
	Cost:   LosesFile,
	Values: NamesAgents,
	Doc:    "Runs the main conversation as this agent while the plugin is on.",
}

// PluginSettings is a plugin's settings.json. The client drops every other key of Settings there.
var PluginSettings = &Kind{
	Noun:    "plugin settings file",
	Places:  PluginSettingsPlaces,
	Syntax:  BareJSON,
	Skipped: "skips this file, so every setting in it is lost",
	Root: &Field{Type: Map, Fields: []*Field{
		PluginMainAgent,
		{
			Name:    "subagentStatusLine",
			Type:    Map,
			Fields:  settingsSubagentStatusLineKeys,
			Item:    `all of "subagentStatusLine"`,
			Accepts: commandMap,
			Doc:     "A command that draws the rows of running subagents.",
		},
		{Name: "$schema", Type: Any, Harmless: true, Doc: schemaDoc},
	}},
}
