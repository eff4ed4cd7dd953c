package catalog

// PluginAgent is a Markdown file among a plugin's agents. Its loader asks for no key.
var PluginAgent = &Kind{
	Noun:            "plugin agent",
	Places:          PluginAgentPlaces,
	Like:            Agent,
	Skipped:         "won't load this agent",
	Keyless:         "this agent gets every tool",
	Defines:         NamesAgents,
	DescriptionKeys: []string{"when_to_use", "when-to-use"},
	Root: &Field{Type: Map, Lookalikes: agentLookalikes, Fields: []*Field{
		{
			Name:     "name",
			Loose:    FromScalar,
			Or:       &Field{Type: Any},
			Harmless: true,
			Doc:      "The name by which Claude calls this agent, after the plugin's. Without the key it is the file's.",
		},
		{Name: "description", Loose: FromScalar, Refuses: Empty, Harmless: true, Stakes: Minor, Doc: descriptionDoc},
		agentTools,
		agentDisallowed,
		agentModel,
		agentWindow,
		agentEffort,
		agentMaxTurns,
		agentColor,
		agentSkills,
		agentMemory,
		agentBackground,
		{
			Name:    "isolation",
			Since:   v21 + 50,
			Type:    Word,
			Words:   []string{"worktree"},
			Default: "none",
			Limits:  true,
			Without: inMainCheckout,
			Doc:     "Runs this agent in its own git worktree.",
		},
		agentOmitClaudeMd,
		agentExperimental,
	}},
}
