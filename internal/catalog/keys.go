package catalog

// Type is the kind of value that a key of an agent takes.
type Type uint8

// The types of agent keys.
const (
	Text    Type = iota
	Names        // A string or a list of strings, split at commas and spaces.
	Enum         // One of Values.
	Integer      // At least Min.
	Boolean
	Map
	List
)

// Key is a key of an agent definition.
type Key struct {
	Name     string
	Type     Type
	Doc      string // What it does.
	Accepts  string // What it takes, as a phrase. Empty for an Enum, whose Values say it.
	Since    Version
	Required bool
	Values   []string
	Synonyms []string // Accepted like Values, and not offered.
	Min      int64
	// Without is what follows when the key is lost, as a clause. It is empty when that is plain.
	Without     string
	NotInPlugin bool
	NotInJSON   bool
}

const (
	toolList = "tool names, separated by commas or as a list"
	boolean  = "true or false"
	someText = "non-empty text"
)

// Keys are all the keys that the client reads in an agent file, the commonest first.
var Keys = []Key{
	{Name: "name", Type: Text, Required: true, NotInJSON: true, Accepts: `text without ":" or a leading "-"`,
		Doc: "The name by which Claude calls this agent. The file's name plays no part."},
	{Name: "description", Type: Text, Required: true, Accepts: someText,
		Doc: "Tells Claude when to hand work to this agent."},
	{Name: "tools", Type: Names, Accepts: toolList, Without: "this agent gets every tool",
		Doc: "The only tools that this agent gets. Without the key it gets every tool."},
	{Name: "disallowedTools", Type: Names, Since: v20 + 30, Accepts: toolList, Without: "this agent keeps those tools",
		Doc: "Tools that this agent does not get, even when `tools` lists them."},
	{Name: "model", Type: Text, Accepts: "inherit, an alias such as sonnet, or a model ID", Without: "this agent runs on its parent's model",
		Doc: "The model that this agent runs on. Without the key it is the parent's."},
	{Name: "autoCompactWindow", Type: Integer, Since: AgentWindow, Min: MinWindow, Accepts: "a whole number of tokens, 100,000 or more",
		Doc: "Makes this subagent compact sooner, a little below this many tokens. It can only lower the window that would otherwise apply."},
	{Name: "effort", Type: Enum, Values: []string{"low", "medium", "high", "xhigh", "max"}, Synonyms: []string{"med"},
		Doc: "How hard the model thinks."},
	{Name: "permissionMode", Type: Enum, NotInPlugin: true, Synonyms: []string{"manual"},
		Values: []string{"default", "acceptEdits", "auto", "dontAsk", "plan", "bypassPermissions"},
		Doc:    "How this agent asks for permission. A parent in acceptEdits, auto or bypassPermissions overrides it."},
	{Name: "maxTurns", Type: Integer, Min: 1, Accepts: "a whole number, 1 or more", Without: "this agent has no turn limit",
		Doc: "Stops this agent after so many turns."},
	{Name: "color", Type: Enum, NotInJSON: true, Values: []string{"red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"},
		Doc: "The colour of this agent's name in the terminal."},
	{Name: "skills", Type: Names, Since: v20 + 43, Accepts: "skill names, separated by commas or as a list",
		Doc: "Skills whose full text this agent starts with."},
	{Name: "memory", Type: Enum, Since: v21 + 33, Values: []string{"user", "project", "local"},
		Doc: "Gives this agent notes that last between sessions, and adds Read, Write and Edit to its tools."},
	{Name: "hooks", Type: Map, Since: v21 + 0, NotInPlugin: true, Accepts: "a map from events to lists of hook groups",
		Doc: "Commands and prompts that run on events while this agent works."},
	{Name: "mcpServers", Type: List, NotInPlugin: true, Accepts: "a list of server names or one-name definitions",
		Doc: "MCP servers whose tools this agent gets, whatever `tools` says."},
	{Name: "background", Type: Boolean, Since: v21 + 49, Accepts: boolean,
		Doc: "Always runs this agent in the background."},
	{Name: "isolation", Type: Enum, Since: v21 + 50, Values: []string{"worktree", "remote"}, Without: "this agent works in the main checkout",
		Doc: "Runs this agent in its own git worktree, or remotely when the cloud can be reached."},
	{Name: "omitClaudeMd", Type: Boolean, Since: v21 + 271, Accepts: boolean,
		Doc: "Leaves CLAUDE.md files out of this agent's context."},
	{Name: "experimental", Type: Map, Since: v21 + 248, NotInJSON: true, Accepts: "a map with the key cacheTtl",
		Doc: "Options that may change between releases."},
	{Name: "initialPrompt", Type: Text, Since: v21 + 83, NotInPlugin: true, Accepts: someText,
		Doc: "The first message, sent only when this agent is the main session (`--agent`)."},
	{Name: "observer", Type: Text, NotInPlugin: true, Accepts: "one agent name, or up to four with commas",
		Doc: "Agents that watch this one as it works."},
	{Name: "observerMessage", Type: Text, NotInPlugin: true, Accepts: someText,
		Doc: "A note for this agent's observers."},
	{Name: "observeSubagents", Type: Boolean, NotInPlugin: true, Accepts: boolean,
		Doc: "When false, keeps the observers away from the subagents that this agent starts."},
}

// CacheTTL is the one key under "experimental". Its name ignores case, "-" and "_".
var CacheTTL = Key{Name: "cacheTtl", Type: Enum, Since: v21 + 248, Values: []string{"5m", "1h"},
	Doc: "How long this agent's prompt cache lasts."}

// Prompt is the key that stands for a file's body in a definition for --agents.
var Prompt = Key{Name: "prompt", Type: Text, Required: true, Accepts: "text", Doc: "This agent's system prompt."}

// PluginDescriptionKeys stand in, in this order, for a plugin agent's missing description.
var PluginDescriptionKeys = []string{"when_to_use", "when-to-use"}

// FindKey returns the key with exactly that name, or nil.
func FindKey(name string) *Key {
	for i := range Keys {
		if Keys[i].Name == name {
			return &Keys[i]
		}
	}
	return nil
}
