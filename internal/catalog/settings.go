package catalog

// Takes is the kind of value that a setting must have. Nothing is coerced.
type Takes uint8

// The kinds of settings.
const (
	TakesText Takes = iota
	TakesBoolean
	TakesNumber
	TakesOneOrMore
	TakesCount    // A whole number, 1 or more.
	TakesWindow   // A whole number from MinWindow, or one of Values.
	TakesChoice   // One of Values.
	TakesMap      // With the given Keys, and any others.
	TakesPerModel // A map from the name of a model to a map with the given Keys.
)

// Setting is a key of a settings file that bears on compaction or the status line.
type Setting struct {
	Name     string
	Takes    Takes
	Doc      string // What it does.
	Accepts  string // What it takes, as a phrase.
	Since    Version
	Values   []string
	Keys     []Setting
	Required bool
	Rejects  bool // A bad value makes the client skip the whole file. Otherwise only the value is dropped.
	// RejectedBefore is the release from which a bad value stopped costing the whole file.
	RejectedBefore Version
}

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
	anyText             = "text"
	wholeWindow         = "a whole number of tokens, 100,000 or more"
	cacheLifetimes      = `"5m" or "1h"`
	commandMap          = `a map with "type": "command" and a "command"`
)

// CacheLifetimes are how long a prompt cache can last.
var CacheLifetimes = []string{"5m", "1h"}

// Settings are the keys of a settings file that cc-ls knows. The client reads many more.
var Settings = []Setting{
	{Name: KeyWindow, Takes: TakesWindow, Accepts: wholeWindow,
		Doc: "Conversations compact about 33,000 tokens below this, or below the model's context size if that is smaller."},
	{Name: KeyModelSettings, Takes: TakesPerModel, Accepts: "a map from a model to its settings",
		Doc: "Settings for single models. /autocompact saves its window here.",
		Keys: []Setting{
			{Name: KeyWindow, Takes: TakesWindow, Since: v21 + 288, Values: []string{AutoWindow}, Accepts: wholeWindow + `, or "auto"`,
				Doc: `The compaction window of this model. It beats the top-level key of the same file; "auto" means the model's default.`},
		}},
	{Name: KeyAutoCompact, Takes: TakesBoolean, Rejects: true, Accepts: boolean,
		Doc: "With false, nothing compacts by itself, idle or not. /compact still works."},
	{Name: KeyIdleCompaction, Takes: TakesBoolean, Rejects: true, Since: IdleSettings, Accepts: boolean,
		Doc: "With false, a large conversation is not compacted after 54 idle minutes."},
	{Name: "precomputeCompactionEnabled", Takes: TakesBoolean, Rejects: true, Accepts: boolean,
		Doc: "Prepares the summary ahead of time. It does not move the threshold."},
	{Name: KeyEnv, Takes: TakesMap, Rejects: true, Accepts: "a map from a variable to its value",
		Doc: "Environment variables for every session. They beat those of the shell."},
	{Name: KeyModel, Rejects: true, Accepts: "an alias such as sonnet, or a model ID, as text",
		Doc: "The model of the main conversation, which decides its context size and default window."},
	{Name: KeyAgent, Rejects: true, Accepts: "the name of an agent, as text",
		Doc: "Runs the main conversation as this agent. The agent's autoCompactWindow then does nothing."},
	{Name: "minimumVersion", Rejects: true, Accepts: "a version, as text",
		Doc: "Keeps updates from going below this release. It does not stop an older client from running."},
	{Name: KeyStatusLine, Takes: TakesMap, Rejects: true, Accepts: commandMap,
		Doc: "A command whose output is shown below the prompt.",
		Keys: []Setting{
			{Name: "type", Takes: TakesChoice, Values: []string{"command"}, Required: true, Rejects: true, Accepts: `"command"`,
				Doc: "The kind of status line. There is only one."},
			{Name: "command", Required: true, Rejects: true, Accepts: anyText,
				Doc: "Run by a shell in the project folder, with the session's state as JSON on stdin."},
			{Name: KeyRefreshInterval, Takes: TakesOneOrMore, Since: v21 + 97, Accepts: "a number of seconds, 1 or more",
				Doc: "Also runs the command every so many seconds. Without it a countdown stands still."},
			{Name: "padding", Takes: TakesNumber, Rejects: true, Accepts: "a number",
				Doc: "Columns of space around the line."},
			{Name: "hideVimModeIndicator", Takes: TakesBoolean, Rejects: true, Accepts: boolean,
				Doc: "Hides the client's own note of the Vim mode."},
		}},
	{Name: "subagentStatusLine", Takes: TakesMap, RejectedBefore: lenientSubagentLine, Accepts: commandMap,
		Doc: "A command that draws the rows of running subagents. Deprecated.",
		Keys: []Setting{
			{Name: "type", Takes: TakesChoice, Values: []string{"command"}, Required: true, RejectedBefore: lenientSubagentLine, Accepts: `"command"`,
				Doc: "The kind of status line. There is only one."},
			{Name: "command", Required: true, RejectedBefore: lenientSubagentLine, Accepts: anyText, Doc: "Run by a shell to draw the rows."},
		}},
	{Name: KeyDisableAllHooks, Takes: TakesBoolean, Rejects: true, Accepts: boolean,
		Doc: "With true, no hook runs, and no status line unless it is managed."},
	{Name: KeyCacheTTL, Takes: TakesChoice, Values: CacheLifetimes, Since: cacheTTLSetting, Accepts: cacheLifetimes,
		Doc: "How long the main conversation's prompt cache lasts. Idle compaction needs 1h, the default on a subscription."},
	{Name: "subagentPromptCacheTtl", Takes: TakesChoice, Values: CacheLifetimes, Since: cacheTTLSetting, Accepts: cacheLifetimes,
		Doc: "How long a subagent's prompt cache lasts."},
	{Name: KeyCleanupDays, Takes: TakesCount, Rejects: true, Accepts: "a whole number of days, 1 or more",
		Doc: "Transcripts older than this are deleted. The default is 30."},
}

// FindSetting returns the setting with that name, or nil.
func FindSetting(among []Setting, name string) *Setting {
	for i := range among {
		if among[i].Name == name {
			return &among[i]
		}
	}
	return nil
}

// OtherSettings are words that lie near the name of a setting and mean something else.
var OtherSettings = []string{"mode", "modes", "modal", "models", "agents", "agenda", "commands", "comment", "types", "maximumVersion"}
