package catalog

// The names of the settings that programs look up.
const (
	KeyWindow           = "autoCompactWindow"
	KeyModelSettings    = "modelSettings"
	KeyAutoCompact      = "autoCompactEnabled"
	KeyIdleCompaction   = "idleCompaction"
	KeyEnv              = "env"
	KeyModel            = "model"
	KeyAgent            = "agent"
	KeyStatusLine       = "statusLine"
	KeyRefreshInterval  = "refreshInterval"
	KeyDisableAllHooks  = "disableAllHooks"
	KeyManagedHooksOnly = "allowManagedHooksOnly"
	KeyCacheTTL         = "promptCacheTtl"
	KeyCleanupDays      = "cleanupPeriodDays"
)

// AutoWindow, as a model's window, stands for that model's default.
const AutoWindow = "auto"

// Releases and sizes that decide whether idle compaction is on, and from how many tokens.
const (
	FirstIdleCompaction = v21 + 286
	IdleSettings        = v21 + 290 // The key and the floor variable.
	IdleForEveryAccount = v21 + 314 // Before it, a server flag must be on.
	UsualIdleFloor      = 200_000
	LowestIdleFloor     = 100_000
)

const (
	cacheTTLSetting     = v21 + 242
	lenientSubagentLine = v21 + 323
	cacheLifetimes      = `"5m" or "1h"`
	commandMap          = `a map with "type": "command" and a "command"`
)

// CacheLifetimes are how long a prompt cache can last.
var CacheLifetimes = []string{"5m", "1h"}

// Settings is a settings file. The client reads many more keys than these.
var Settings = &Kind{
	Noun: "settings file", Places: SettingsPlaces, Syntax: SettingsJSON, Skipped: "skips this file, so every setting in it is lost",
	Root: &Field{Type: Map, Fields: []*Field{
		{Name: KeyWindow, Type: Integer, Min: minWindow, Max: maxWindow, Harmless: true, Accepts: wholeWindow,
			Earlier: &Field{Until: WindowAboveMillion, Type: Integer, Min: minWindow, Max: earlyWindow},
			Doc:     "Conversations compact about 33,000 tokens below this, or below the model's context size if that is smaller."},
		{Name: KeyModelSettings, Type: Map, Keys: NamesModels, Harmless: true, Accepts: "a map from a model to its settings",
			Doc: "Settings for single models. /autocompact saves its window here.",
			Each: &Field{Type: Map, Accepts: `a map such as {"autoCompactWindow": 300000}`, Fields: []*Field{
				{Name: KeyWindow, Since: v21 + 288, Type: Integer, Min: minWindow, Max: maxWindow, Or: autoWindow, Accepts: wholeWindow + `, or "auto"`,
					Earlier: &Field{Until: WindowAboveMillion, Type: Integer, Min: minWindow, Max: earlyWindow, Or: autoWindow},
					Doc:     `The compaction window of this model. It beats the top-level key of the same file; "auto" means the model's default.`},
			}}},
		{Name: KeyAutoCompact, Type: Boolean, Cost: LosesFile, Harmless: true,
			Doc: "With false, nothing compacts by itself, idle or not. /compact still works."},
		{Name: KeyIdleCompaction, Since: IdleSettings, Type: Boolean, Cost: LosesFile, Harmless: true,
			Doc: "With false, a large conversation is not compacted after 54 idle minutes."},
		{Name: "precomputeCompactionEnabled", Type: Boolean, Cost: LosesFile, Harmless: true,
			Doc: "Prepares the summary ahead of time. It does not move the threshold."},
		{Name: KeyEnv, Type: Map, Each: &Field{Type: Any}, Keys: NamesVariables, Cost: LosesFile, Accepts: "a map from a variable to its value",
			Doc: "Environment variables for every session. They beat those of the shell."},
		{Name: KeyModel, Values: NamesModels, Cost: LosesFile, Harmless: true, Accepts: "an alias such as sonnet, or a model ID, as text",
			Doc: "The model of the main conversation, which decides its context size and default window."},
		{Name: KeyAgent, Values: NamesAgents, Cost: LosesFile, Accepts: "the name of an agent, as text",
			Doc: "Runs the main conversation as this agent. The agent's autoCompactWindow then does nothing."},
		{Name: "minimumVersion", Cost: LosesFile, Harmless: true, Accepts: "a version, as text",
			Doc: "Keeps updates from going below this release. It does not stop an older client from running."},
		{Name: KeyStatusLine, Type: Map, Cost: LosesFile, Accepts: commandMap,
			Doc: "A command whose output is shown below the prompt.",
			Fields: []*Field{
				lineType,
				{Name: "command", Required: true, Cost: LosesFile,
					Doc: "Run by a shell in the project folder, with the session's state as JSON on stdin."},
				{Name: KeyRefreshInterval, Since: v21 + 97, Type: Number, Min: one, Harmless: true, Accepts: "a number of seconds, 1 or more",
					Doc: "Also runs the command every so many seconds. Without it a countdown stands still."},
				{Name: "padding", Type: Number, Cost: LosesFile, Harmless: true, Doc: "Columns of space around the line."},
				{Name: "hideVimModeIndicator", Type: Boolean, Cost: LosesFile, Harmless: true, Doc: "Hides the client's own note of the Vim mode."},
			}},
		{Name: "subagentStatusLine", Type: Map, Item: "this setting", Accepts: commandMap,
			Doc: "A command that draws the rows of running subagents. Deprecated.",
			Fields: []*Field{
				{Name: "type", Type: Word, Words: []string{"command"}, Required: true, Accepts: `"command"`, Doc: lineTypeDoc},
				{Name: "command", Required: true, Doc: "Run by a shell to draw the rows."},
			},
			Earlier: &Field{Until: lenientSubagentLine, Type: Map, Cost: LosesFile, Fields: []*Field{lineType, {Name: "command", Required: true, Cost: LosesFile}}}},
		{Name: KeyDisableAllHooks, Type: Boolean, Cost: LosesFile,
			Doc: "With true, no hook runs, and no status line unless it is managed."},
		{Name: KeyCacheTTL, Since: cacheTTLSetting, Type: Word, Words: CacheLifetimes, Harmless: true, Accepts: cacheLifetimes,
			Doc: "How long the main conversation's prompt cache lasts. Idle compaction needs 1h, the default on a subscription."},
		{Name: "subagentPromptCacheTtl", Since: cacheTTLSetting, Type: Word, Words: CacheLifetimes, Harmless: true, Accepts: cacheLifetimes,
			Doc: "How long a subagent's prompt cache lasts."},
		{Name: KeyCleanupDays, Type: Integer, Min: one, Cost: LosesFile, Harmless: true, Accepts: "a whole number of days, 1 or more",
			Doc: "Transcripts older than this are deleted. The default is 30."},
		{Name: "$schema", Cost: LosesFile, Harmless: true, Doc: "Tells an editor which schema describes this file."},
	}},
}

const lineTypeDoc = "The kind of status line. There is only one."

var (
	autoWindow = &Field{Type: Word, Words: []string{AutoWindow}}
	lineType   = &Field{Name: "type", Type: Word, Words: []string{"command"}, Required: true, Cost: LosesFile, Accepts: `"command"`, Doc: lineTypeDoc}
)

// HarmlessVariables are those that --fix may switch on: they run nothing, and send nothing elsewhere.
var HarmlessVariables = []string{
	EnvWindow, EnvPercent, EnvIdleFloor, EnvDisableAutoCompact, EnvDisableCompact, EnvDisableLarge, EnvMaxContext, EnvMaxOutput,
	EnvNoUnknownWindow, EnvCacheTTL, EnvLongCache, EnvShortCache,
}

// OtherSettings are words that lie near the name of a setting and mean something else.
var OtherSettings = []string{"mode", "modes", "modal", "models", "agents", "agenda", "commands", "comment", "types", "maximumVersion"}
