package catalog

// Agent is a Markdown file in the agents folder of a project, a user or an administrator.
var Agent = &Kind{
	Noun:    "agent",
	Places:  AgentPlaces,
	Skipped: "won't load this agent",
	Defines: NamesAgents,
	Root: &Field{Type: Map, Lookalikes: agentLookalikes, Fields: []*Field{ // The commonest first.
		agentName,
		agentDescription,
		agentTools,
		agentDisallowed,
		agentModel,
		agentWindow,
		agentEffort,
		agentPermissionMode,
		agentMaxTurns,
		agentColor,
		agentSkills,
		agentMemory,
		agentHooks,
		agentServers,
		agentBackground,
		agentIsolation,
		agentOmitClaudeMd,
		agentExperimental,
		agentInitialPrompt,
		agentObserver,
		agentObserverMessage,
		agentObserveSubagents,
	}},
}

const (
	toolList       = "tool names, separated by commas or as a list"
	wholeWindow    = "a whole number of tokens, 100,000 or more"
	descriptionDoc = "Tells Claude when to hand work to this agent."
	effortDoc      = "How hard the model thinks."
	hooksDoc       = "Commands and prompts that run on events while this agent works."
	inMainCheckout = "this agent works in the main checkout"
)

var (
	efforts     = []string{"low", "medium", "high", "xhigh", "max"}
	minWindow   = &Bound{At: MinWindow}
	maxWindow   = &Bound{At: largestWindow}
	earlyWindow = &Bound{At: EarlyMaxWindow}
)

var (
	agentName = &Field{
		Name:     "name",
		Required: true,
		Cost:     LosesFile,
		Harmless: true,
		Accepts:  `text without ":" or a leading "-"`,
		Refuses:  Empty | LeadingDash | LongName | Colon,
		Earlier: &Field{
			Until:   NameLengthLimited,
			Cost:    LosesFile,
			Refuses: Empty | LeadingDash | Colon,
			Earlier: &Field{Until: NameRejectsColon, Cost: LosesFile, Refuses: Empty | LeadingDash},
		},
		Doc: "The name by which Claude calls this agent. The file's name plays no part.",
	}
	agentDescription = &Field{
		Name:     "description",
		Refuses:  Empty,
		Required: true,
		Cost:     LosesFile,
		Harmless: true,
		Doc:      descriptionDoc,
	}
	agentTools = &Field{
		Name:    "tools",
		Type:    Names,
		Loose:   FromText,
		Values:  NamesTools,
		Limits:  true,
		Accepts: toolList,
		Without: "this agent gets every tool",
		IfBad:   "this agent gets no tools",
		Doc:     "The only tools that this agent gets. Without the key it gets every tool.",
	}
	agentDisallowed = &Field{
		Name:    "disallowedTools",
		Since:   v20 + 30,
		Type:    Names,
		Loose:   FromText,
		Values:  NamesTools,
		Limits:  true,
		Accepts: toolList,
		Without: "this agent keeps those tools",
		Doc:     "Tools that this agent does not get, even when `tools` lists them.",
	}
	agentMemory = &Field{
		Name:    "memory",
		Since:   v21 + 33,
		Type:    Word,
		Words:   []string{"user", "project", "local"},
		Default: "none",
		Doc:     "Gives this agent notes that last between sessions, and adds Read, Write and Edit to its tools.",
	}
	agentModel = &Field{
		Name:     "model",
		Refuses:  Blank,
		Values:   NamesModels,
		Harmless: true,
		Accepts:  "inherit, an alias such as sonnet, or a model ID",
		Without:  "this agent runs on its parent's model",
		Doc:      "The model that this agent runs on. Without the key it is the parent's.",
	}
	agentWindow = &Field{
		Name:     KeyWindow,
		Since:    AgentWindow,
		Type:     Integer,
		Loose:    FromText | Thousands,
		Min:      minWindow,
		Max:      maxWindow,
		Harmless: true,
		Earlier: &Field{
			Until: AgentWindowKSuffix,
			Type:  Integer,
			Loose: FromText,
			Min:   minWindow,
			Max:   maxWindow,
			Earlier: &Field{
				Until: WindowAboveMillion,
				Type:  Integer,
				Loose: FromText,
				Min:   minWindow,
				Max:   earlyWindow,
			},
		},
		Accepts: wholeWindow,
		Stakes:  Vital,
		Doc:     "Makes this subagent compact sooner, a little below this many tokens. It can only lower the window that would otherwise apply.",
	}
	agentEffort = &Field{
		Name:     "effort",
		Type:     Word,
		Loose:    AnyCase,
		Words:    efforts,
		Synonyms: []string{"med"},
		Or:       &Field{Type: Integer, Loose: FromText},
		Harmless: true,
		Doc:      effortDoc,
	}
	agentPermissionMode = &Field{
		Name:     "permissionMode",
		Type:     Word,
		Synonyms: []string{"manual"},
		Limits:   true,
		Words:    []string{"default", "acceptEdits", "auto", "dontAsk", "plan", "bypassPermissions"},
		Doc:      "How this agent asks for permission. A parent in acceptEdits, auto or bypassPermissions overrides it.",
	}
	agentMaxTurns = &Field{
		Name:     "maxTurns",
		Type:     Integer,
		Loose:    FromText,
		Min:      one,
		Harmless: true,
		Limits:   true,
		Without:  "this agent has no turn limit",
		Doc:      "Stops this agent after so many turns.",
	}
	agentColor = &Field{
		Name:     "color",
		Type:     Word,
		Words:    []string{"red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"},
		Harmless: true,
		Stakes:   Minor,
		Doc:      "The colour of this agent's name in the terminal.",
	}
	agentSkills = &Field{
		Name:    "skills",
		Since:   v20 + 43,
		Type:    Names,
		Loose:   FromText,
		Values:  NamesSkills,
		Accepts: "skill names, separated by commas or as a list",
		Unfound: "this agent starts without a skill",
		Doc:     "Skills whose full text this agent starts with.",
	}
	agentHooks = &Field{
		Name:   "hooks",
		Since:  v21 + 0,
		Type:   Hooks,
		Each:   HookGroups,
		Cost:   LosesFile,
		Limits: true,
		Doc:    hooksDoc,
		Hooks:  &HookRules{FalseIsNone: true, Searched: true, Unsearched: unsearchedInAgents},
		Earlier: &Field{
			Until: BadHooksSkipFile,
			Type:  Hooks,
			Each:  HookGroups,
			Cost:  LosesValue,
			Hooks: &HookRules{FalseIsNone: true, Searched: true, Unsearched: unsearchedInAgents, NoGuards: true},
		},
	}
	agentServers = &Field{
		Name:    "mcpServers",
		Type:    List,
		Accepts: "a list of server names or one-name definitions",
		Each: &Field{
			Type:    Map,
			OneName: true,
			Each:    Server,
			Item:    "this MCP server",
			Or:      &Field{Values: NamesServers, Unfound: "this agent starts without an MCP server"},
		},
		Doc: "MCP servers whose tools this agent gets, whatever `tools` says.",
	}
	agentBackground = &Field{
		Name:  "background",
		Since: v21 + 49,
		Type:  Boolean,
		Loose: FromText,
		Doc:   "Always runs this agent in the background.",
	}
	agentIsolation = &Field{
		Name:    "isolation",
		Since:   v21 + 50,
		Type:    Word,
		Words:   []string{"worktree", "remote"},
		Limits:  true,
		Without: inMainCheckout,
		Default: "none",
		Doc:     "Runs this agent in its own git worktree, or remotely when the cloud can be reached.",
	}
	agentOmitClaudeMd = &Field{
		Name:  "omitClaudeMd",
		Since: v21 + 271,
		Type:  Boolean,
		Loose: FromText,
		Doc:   "Leaves CLAUDE.md files out of this agent's context.",
	}
	agentExperimental = &Field{
		Name:     "experimental",
		Since:    v21 + 248,
		Type:     Map,
		Fields:   []*Field{CacheTTL},
		Harmless: true,
		Accepts:  "a map with the key cacheTtl",
		Doc:      "Options that may change between releases.",
	}
	agentInitialPrompt = &Field{
		Name:  KeyInitialPrompt,
		Since: v21 + 83,
		Loose: DropsBlank,
		Doc:   "The first message, sent only when this agent is the main session (`--agent`).",
	}
	agentObserver = &Field{
		Name:    "observer",
		Loose:   DropsBlank,
		Values:  NamesAgents,
		Accepts: "one agent name, or up to four with commas",
		Doc:     "Agents that watch this one as it works.",
	}
	agentObserverMessage = &Field{
		Name:  "observerMessage",
		Loose: DropsBlank,
		Doc:   "A note for this agent's observers.",
	}
	agentObserveSubagents = &Field{
		Name:    "observeSubagents",
		Type:    Boolean,
		Loose:   FromText,
		Default: "true",
		Doc:     "When false, keeps the observers away from the subagents that this agent starts.",
	}
)

// CacheTTL is the one key under an agent's "experimental".
var CacheTTL = &Field{
	Name:  "cacheTtl",
	Since: v21 + 248,
	Type:  Word,
	Loose: AnySpelling,
	Words: CacheLifetimes,
	Doc:   "How long this agent's prompt cache lasts.",
}

var unsearchedInAgents = []string{"metadata", "mcpServers", "lspServers"}

// KeyInitialPrompt is sent as if it were typed, so it may start with a skill's /name.
const KeyInitialPrompt = "initialPrompt"
