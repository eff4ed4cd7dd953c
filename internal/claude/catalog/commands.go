package catalog

// The variables that tell a command where things are.
const (
	ProjectDirVariable = "CLAUDE_PROJECT_DIR"
	PluginRootVariable = "CLAUDE_PLUGIN_ROOT"
	PluginDataVariable = "CLAUDE_PLUGIN_DATA"
)

// Runner is one way in which the client starts a program that a file names.
type Runner struct {
	Fails string // What follows when the program can't start.
	// Follows says that it starts in the folder that Claude has last changed to, and has ProjectDirVariable.
	// Any other starts where the session did.
	Follows bool
	// StartsInPlugin says that a plugin's starts in the plugin's folder instead.
	StartsInPlugin bool
}

// The runners.
var (
	HookRunner    = &Runner{Fails: "this hook fails", Follows: true}
	ServerRunner  = &Runner{Fails: "this server can't start"}
	HeadersRunner = &Runner{Fails: "this server gets no headers from its helper", StartsInPlugin: true}
	helperRunner  = &Runner{Fails: "this command fails"}
)

// CommandSetting is a top-level key whose value, or the "command" in that, is run by a shell.
type CommandSetting struct {
	Key    string
	Runner *Runner
}

// CommandSettings are all such keys.
var CommandSettings = []CommandSetting{
	{KeyStatusLine, &Runner{Fails: "the status line is blank", Follows: true}},
	{"subagentStatusLine", &Runner{Fails: "this command fails", Follows: true}},
	{"fileSuggestion", &Runner{Fails: "this command suggests no files", Follows: true}},
	{"apiKeyHelper", helperRunner},
	{"awsAuthRefresh", helperRunner},
	{"awsCredentialExport", helperRunner},
	{"customHeadersHelper", helperRunner},
	{"gcpAuthRefresh", helperRunner},
	{"otelHeadersHelper", helperRunner},
	{"proxyAuthHelper", helperRunner},
}

// IsServer reports whether a field defines an MCP server or a language server.
func IsServer(field *Field) bool {
	return IsMCPServer(field) || field == languageServer
}

// HookHost is what the hooks of one kind of file are given. The zero value is that of settings.
type HookHost struct {
	Kind *Kind
	// OwnFolderIsRoot says that PluginRootVariable is the file's folder. In any plugin it is the plugin's.
	OwnFolderIsRoot bool
	PluginsOwn      bool // They have PluginDataVariable, and the plugin's options.
	ReadsOnce       bool
}

var hookHosts = []HookHost{
	{Kind: Skill, OwnFolderIsRoot: true, ReadsOnce: true},
	{Kind: PluginSkill, ReadsOnce: true},
	{Kind: Command, ReadsOnce: true},
	{Kind: PluginCommand, ReadsOnce: true},
	{Kind: PluginHooks, PluginsOwn: true},
	{Kind: PluginManifest, PluginsOwn: true},
	{Kind: Marketplace, PluginsOwn: true},
}

// HookHostOf returns what a kind's hooks are given.
func HookHostOf(kind *Kind) HookHost {
	for _, host := range hookHosts {
		if host.Kind == kind {
			return host
		}
	}
	return HookHost{Kind: kind}
}

// Names that people take for variables of a hook, and that the client never sets. One that ends in * is a prefix.
var (
	// InputVariables stand for what comes on standard input.
	InputVariables = []string{
		"CLAUDE_TOOL_*", "CLAUDE_FILE", "CLAUDE_FILES", "CLAUDE_FILE_PATH*", "CLAUDE_HOOK_INPUT", "CLAUDE_HOOK_EVENT*",
		"CLAUDE_HOOK_TOOL*", "CLAUDE_PROMPT", "CLAUDE_USER_PROMPT", "CLAUDE_NOTIFICATION*", "CLAUDE_BASH_COMMAND",
		"CLAUDE_EDITED_FILE*", "CLAUDE_MODIFIED_FILE*", "CLAUDE_TRANSCRIPT_PATH",
		"TOOL_INPUT*", "TOOL_OUTPUT", "TOOL_RESULT", "TOOL_RESPONSE", "TOOL_ARGS", "TOOL_PARAMS",
		"CLAUDE_COMMAND", "CLAUDE_USER_INPUT", "CLAUDE_CHANGED_FILE*", "CLAUDE_MESSAGE",
	}
	// PlainInputVariables do too, but a script may well have them from elsewhere.
	PlainInputVariables = []string{
		"FILE_PATH", "FILE_PATHS", "FILEPATH", "FILE", "TOOL_NAME", "USER_PROMPT", "ARGUMENTS", "CLAUDE_SESSION_ID",
		"file_path", "tool_input", "tool_name", "file", "FILES", "EDITED_FILE", "HOOK_INPUT", "COMMAND",
	}
	// ProjectVariables stand for ProjectDirVariable.
	ProjectVariables = []string{
		"CLAUDE_PROJECT_ROOT", "CLAUDE_PROJECT_PATH", "CLAUDE_WORKSPACE", "CLAUDE_WORKSPACE_DIR", "CLAUDE_WORKING_DIR",
	}
	// RootVariables stand for PluginRootVariable.
	RootVariables = []string{"CLAUDE_SKILL_DIR", "CLAUDE_SKILL_ROOT", "CLAUDE_PLUGIN_DIR", "CLAUDE_PLUGIN_PATH"}
)
