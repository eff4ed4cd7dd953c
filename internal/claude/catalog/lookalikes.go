package catalog

// Lookalike is a key that people write in a kind of file, and that the client drops there. It is
// matched without regard to case, "-" and "_". The keys of agents and skills need not be listed.
type Lookalike struct {
	Name   string
	Means  string // The real key that does its job, if any.
	Format string // Where it is a real key, if anywhere.
	// Same marks a name that can only be meant as Means, which takes the same value.
	Same bool
	// Metadata marks a name that authors use for their own ends, however near it is to a key.
	Metadata bool
	Cure     string // What to do, where there is no Means.
	Value    string // When set, the key is a mistake only with this value.
	Without  string // What follows from its being dropped, as a clause.
}

const (
	inSkills   = "skills and commands"
	inCursor   = "Cursor rules"
	inCopilot  = "Copilot agents"
	inOpenCode = "OpenCode agents"
	inSettings = "settings.json"
)

var agentLookalikes = []Lookalike{
	{Name: "allowed-tools", Means: "tools", Format: inSkills, Same: true},
	{Name: "denied-tools", Means: "disallowedTools", Same: true},
	{Name: "autoCompact", Means: "autoCompactWindow", Same: true},
	{Name: "compactWindow", Means: "autoCompactWindow", Same: true},
	{Name: "autoCompactionWindow", Means: "autoCompactWindow", Same: true},
	{Name: "autoCompactThreshold", Means: "autoCompactWindow"},
	{Name: "contextWindow", Means: "autoCompactWindow"},
	{Name: "mcp", Means: "mcpServers"},
	{Name: "reasoningEffort", Means: "effort"},
	{Name: "effortLevel", Means: "effort", Format: inSettings},
	{Name: "permissions", Format: inSettings},
	{Name: "when_to_use", Means: "description", Format: inSkills},
	{Name: "target", Format: inCopilot},
	{Name: "handoffs", Format: inCopilot},
	{Name: "mode", Format: inOpenCode},
	{Name: "temperature", Format: inOpenCode},
	{Name: "permission", Format: inOpenCode},
	{Name: "maxSteps", Means: "maxTurns", Format: inOpenCode},
	{Name: "hidden", Format: inOpenCode},
	{Name: "disable", Format: inOpenCode},
	{Name: "lspServers", Format: "plugin.json"},
	{Name: "prompt", Format: "definitions for --agents"},
	{Name: "criticalSystemReminder_EXPERIMENTAL", Format: "the Agent SDK"},
}
