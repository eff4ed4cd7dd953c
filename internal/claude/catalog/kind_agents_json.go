package catalog

// AgentsJSON is a file of definitions for claude --agents.
var AgentsJSON = &Kind{
	Noun:    "file for --agents",
	Places:  AgentsJSONPlaces,
	Syntax:  JSON,
	Strict:  true,
	Like:    Agent,
	Skipped: "refuses to start with this file",
	Names:   &Field{Refuses: LeadingDash},
	Defines: NamesAgents,
	Root: &Field{Type: Map, Lookalikes: agentLookalikes, Fields: []*Field{
		Prompt, agentDescription, agentTools, agentDisallowed, agentModel, agentWindow,
		{Name: "effort", Type: Word, Words: efforts, Or: &Field{Type: Integer}, Harmless: true, Doc: effortDoc},
		agentPermissionMode, agentMaxTurns, agentSkills, agentMemory,
		{
			Name:   "hooks",
			Since:  v21 + 0,
			Type:   Hooks,
			Each:   HookGroups,
			Hooks:  &HookRules{NoGuards: true},
			Cost:   LosesFile,
			Limits: true,
			Doc:    hooksDoc,
		},
		agentServers, agentBackground, agentIsolation, agentOmitClaudeMd,
		agentInitialPrompt, agentObserver, agentObserverMessage, agentObserveSubagents,
	}},
}

// Prompt stands for a file's body in a definition for --agents.
var Prompt = &Field{
	Name:     "prompt",
	Required: true,
	Harmless: true,
	Earlier:  &Field{Until: EmptyPromptAccepted, Refuses: Empty},
	Doc:      "This agent's system prompt.",
}
