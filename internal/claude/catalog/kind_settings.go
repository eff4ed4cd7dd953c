package catalog

// The names of the settings that programs look up.
const (
	KeyWindow           = "autoCompactWindow"
	KeyModelSettings    = "modelSettings"
	KeyAutoCompact      = "autoCompactEnabled"
	KeyIdleCompaction   = "idleCompaction"
	KeyEnv              = "env"
	KeyModel            = "model"
	KeyHooks            = "hooks"
	KeyPermissions      = "permissions"
	KeyAgent            = "agent"
	KeyStatusLine       = "statusLine"
	KeyRefreshInterval  = "refreshInterval"
	KeyDisableAllHooks  = "disableAllHooks"
	KeyManagedHooksOnly = "allowManagedHooksOnly"
	KeyCacheTTL         = "promptCacheTtl"
	KeyCleanupDays      = "cleanupPeriodDays"
)

// CompactionKeys are the settings that decide when a conversation compacts, or whether the status line shows it.
var CompactionKeys = []string{
	KeyWindow,
	KeyModelSettings,
	KeyAutoCompact,
	KeyIdleCompaction,
	KeyEnv,
	KeyModel,
	KeyAgent,
	KeyStatusLine,
	KeyDisableAllHooks,
	KeyCacheTTL,
	"subagentPromptCacheTtl",
	"availableModels",
	"modelOverrides",
}

// AutoWindow, as a model's window, stands for that model's default.
const AutoWindow = "auto"

// Releases and sizes that decide whether idle compaction is on, and from how many tokens.
const (
	FirstIdleCompaction = v21 + 286
	IdleSettings        = v21 + 290 // The key and the variable for its minimum.
	IdleForEveryAccount = v21 + 314 // Before it, a server flag must be on.
	UsualIdleMinimum    = 200_000
	LowestIdleMinimum   = 100_000
)

const (
	cacheTTLSetting = v21 + 242
	commandMap      = `a map with "type": "command" and a "command"`
	schemaDoc       = "Tells an editor which schema describes this file."
)

// CacheLifetimes are how long a prompt cache can last.
var CacheLifetimes = []string{"5m", "1h"}

// Settings is a settings file of a user or a project. Its keys are in settings_table.go.
var Settings = &Kind{
	Noun:    "settings file",
	Places:  SettingsPlaces,
	Syntax:  SettingsJSON,
	Root:    settingsRoot,
	Skipped: "skips this file, so every setting in it is lost",
}

// ManagedSettings is a settings file of an organisation.
var ManagedSettings = &Kind{
	Noun:    "managed settings file",
	Places:  ManagedPlaces,
	Syntax:  SettingsJSON,
	Root:    settingsRoot,
	Lenient: true,
	Skipped: "won't start, or if it is older starts without this file",
}

var (
	settingsRoot = &Field{Type: Map, Fields: settingsKeys, Lookalikes: settingsLookalikes}
	anyValue     = &Field{Type: Any}

	settingsHooks = &Field{
		Name:    KeyHooks,
		Type:    Hooks,
		Each:    HookGroups,
		Cost:    LosesFile,
		Without: "none of its hooks run",
		Hooks: &HookRules{Searched: true, DropsPlain: true, Unsearched: []string{
			KeyEnv, KeyServers, "managedMcpServers", "lspServers", "pluginConfigs", "enabledPlugins",
			"extraKnownMarketplaces", "additionalMarketplaces", "skillOverrides", KeyModelSettings,
			// The client removes these from a file that is not managed, before it looks.
			"attributionProjectPolicy", "availableModelsMatch", "deniedModels", "isolation", "lockedEffortLevel",
		}},
		Earlier: &Field{
			Until: BadHooksSkipFile,
			Type:  Hooks,
			Each:  HookGroups,
			Cost:  LosesFile,
			Hooks: &HookRules{GroupsOnly: true},
		},
		Doc: "What runs on each event, such as before a tool call.",
	}
)

const (
	inState = "~/.claude.json"
	inAgent = "an agent file"
	asFlag  = "the flags of the claude command"
)

// Means is a path of keys here. Those whose key is under "permissions" are taken for it there too.
var settingsLookalikes = []Lookalike{
	{Name: "allowedTools", Means: "permissions.allow"},
	{Name: "allowedCommands", Means: "permissions.allow"},
	{Name: "autoApprove", Means: "permissions.allow"},
	{Name: "disallowedTools", Means: "permissions.deny"},
	{Name: "deniedTools", Means: "permissions.deny"},
	{Name: "blockedTools", Means: "permissions.deny"},
	{Name: "ignorePatterns", Means: "permissions.deny"},
	{Name: "permissionMode", Means: "permissions.defaultMode"},
	{Name: "dangerouslySkipPermissions", Means: "permissions.defaultMode", Format: asFlag},
	{Name: "defaultModel", Means: KeyModel},
	{Name: "effort", Means: "effortLevel"},
	{Name: "environmentVariables", Means: KeyEnv},
	{Name: "enabledMcpServers", Means: "enabledMcpjsonServers"},
	{Name: "disabledMcpServers", Means: "disabledMcpjsonServers"},
	{Name: KeyServers, Format: ".mcp.json"},
	{Name: "lspServers", Format: "plugin.json"},
	{Name: "systemPrompt", Format: asFlag},
	{Name: "appendSystemPrompt", Format: asFlag},
	{Name: "customInstructions"},
	{Name: "maxTurns", Format: inAgent},
	{Name: "autoUpdates", Format: inState},
	{Name: "hasTrustDialogAccepted", Format: inState},
}

// HarmlessVariables are those that --fix may switch on: they only decide when a conversation compacts,
// and how long its cache lasts.
var HarmlessVariables = []string{
	EnvWindow, EnvPercent, EnvIdleMinimum, EnvDisableAutoCompact, EnvDisableCompact, EnvDisableLarge, EnvMaxContext,
	EnvMaxOutput, EnvNoUnknownWindow, EnvCacheTTL, EnvLongCache, EnvShortCache,
}

// TurningWords give a name another meaning or unit, though it is still within two letters of a setting's.
var TurningWords = []string{"no", "min", "exclude", "ms"}

// OtherSettings are words that lie near the name of a setting and mean something else.
var OtherSettings = []string{
	"mode",
	"modes",
	"modal",
	"models",
	"agents",
	"agenda",
	"commands",
	"comment",
	"types",
	"maximumVersion",
	"themes",
	"languages",
	"voices",
	"remotes",
	"worktrees",
	"allowed",
	"denied",
}

var permissionsLookalikes = []Lookalike{{Name: "mode", Means: "defaultMode"}}

// NearTop are the maps whose keys people write at the top level, and the other way round.
var NearTop = []string{KeyPermissions, "experimental"}
