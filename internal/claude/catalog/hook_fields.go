package catalog

// HookRules says how a kind of file treats flawed hooks. The Cost of the field that has them is
// that of a flaw which may hide a guard event's hook; any other flaw loses only its own part.
type HookRules struct {
	NoGuards    bool     // Every flaw under "hooks" has that cost, and none elsewhere.
	GroupsOnly  bool     // Every flaw in a group has that cost, and no other.
	DropsPlain  bool     // In place of the events, only a list that holds a map has that cost.
	FalseIsNone bool     // null, false, 0 and "" mean no hooks.
	Searched    bool     // The client looks under the other keys for hooks that are out of place.
	AlsoLoses   string   // A top-level key that is lost when all the hooks are.
	Unsearched  []string // But not under these.
}

// HookSearchDepth is how far down the client looks for hooks that are out of place.
const HookSearchDepth = 3

var (
	// HookGroups is what stands under an event.
	HookGroups = &Field{Type: List, Each: HookGroup, Item: "these hooks", Accepts: "a list of hook groups"}
	// HookGroup is the handlers that share a matcher.
	HookGroup = &Field{
		Type:       Map,
		Noun:       "a hook group",
		Item:       "this hook group",
		Fields:     []*Field{Matcher, Handlers},
		Lookalikes: hookSwitches,
	}
	// Matcher limits a group.
	Matcher = &Field{Name: "matcher", Doc: "Limits this group to what matches, such as a tool's name. Case matters."}
	// Handlers is a group's list.
	Handlers = &Field{
		Name:     "hooks",
		Type:     List,
		Each:     Handler,
		Required: true,
		Accepts:  "a list of maps with a type",
		Doc:      "The handlers that run.",
	}
)

// Handler is one hook.
var Handler = &Field{
	Type:       Map,
	Noun:       "a hook handler",
	Item:       "this hook",
	Lookalikes: hookSwitches,
	Fields: []*Field{
		{
			Name:     "type",
			Type:     Word,
			Words:    []string{"command", "prompt", "agent", "http", "mcp_tool"},
			Required: true,
			Doc:      typeDoc,
		},
		{
			Name:   "if",
			Values: NamesPermissions,
			Doc:    "Runs this handler only for tool calls that match a permission rule.",
		},
		{Name: "timeout", Type: Number, Min: aboveZero, Doc: "Seconds until this handler is cancelled."},
		{Name: "statusMessage", Doc: "Shown while this handler runs."},
		{Name: "once", Type: Boolean},
	},
	Variants: []Variant{
		{Words: []string{"command"}, Fields: []*Field{
			{Name: "command", Required: true, Doc: commandDoc},
			commandArgs,
			{Name: "shell", Type: Word, Words: []string{"bash", "powershell"}, Doc: "The shell that runs the command."},
			{Name: "async", Type: Boolean, Doc: "Runs the command in the background."},
			{Name: "asyncRewake", Type: Boolean},
			OnFailure,
			{Name: "rewakeMessage", Refuses: Empty, Internal: true},
			{Name: "rewakeSummary", Refuses: Empty, Internal: true},
		}},
		{
			Words:  []string{"prompt"},
			Fields: []*Field{handlerPrompt, handlerModel, {Name: "continueOnBlock", Type: Boolean}},
		},
		{Words: []string{"agent"}, Fields: []*Field{handlerPrompt, handlerModel}},
		{Words: []string{"http"}, Fields: []*Field{
			{Name: "url", Type: URL, Required: true, Doc: urlDoc},
			httpHeaders,
			{Name: "allowedEnvVars", Type: List, Each: someText, Doc: "The variables that `headers` may use."},
			OnFailure,
		}},
		{Words: []string{"mcp_tool"}, Fields: []*Field{
			{Name: "server", Required: true, Values: NamesServers, Doc: "The MCP server that has the tool."},
			{Name: "tool", Required: true, Doc: "The tool to call."},
			{Name: "input", Type: Map, Doc: "The tool's arguments."},
		}},
	},
}

// OnFailure says whether a handler that fails lets the action through.
var OnFailure = &Field{
	Name:    "onFailure",
	Since:   v21 + 295,
	Type:    Word,
	Words:   []string{"continue", "block"},
	Default: "continue",
	Stakes:  Vital,
	Without: "a hook that fails lets the action through",
	Doc:     "Whether the action still happens when this handler crashes or runs out of time.",
}

const (
	typeDoc    = "Decides which other keys apply."
	commandDoc = "The command to run."
	urlDoc     = "Where requests go."
)

var (
	someText      = &Field{}
	commandArgs   = &Field{Name: "args", Type: List, Each: someText, Doc: "The command's arguments."}
	httpHeaders   = &Field{Name: "headers", Type: Map, Each: someText, Doc: "HTTP headers for each request."}
	handlerPrompt = &Field{Name: "prompt", Required: true, Doc: "What a model is asked."}
	handlerModel  = &Field{Name: "model", Values: NamesModels, Doc: "The model that is asked."}
)

const hookStillRuns = "this hook still runs; remove the hook to turn it off"

var hookSwitches = []Lookalike{
	{Name: "enabled", Value: "false", Without: hookStillRuns},
	{Name: "disabled", Value: "true", Without: hookStillRuns},
}
