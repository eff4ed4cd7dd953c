package catalog

import (
	"slices"
	"strings"
)

// VariablesGuarded is the oldest release that is known to refuse the variables and the names of servers below.
const VariablesGuarded = v21 + 296

// SkillDirVariable stands for a skill's own folder, in its body.
const SkillDirVariable = "CLAUDE_SKILL_DIR"

// The client refuses many more that it sets for itself. These are the ones that people have a use for.
var notForProjects = []string{
	"HOME", "PWD", "CDPATH", "TMPDIR", "TMP", "TEMP", "APPDATA", "LOCALAPPDATA", "USERPROFILE", "COMSPEC", "PATHEXT",
	"PSMODULEPATH", "GITHUB_ACTIONS",
	"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "XDG_STATE_HOME",
	"ANTHROPIC_CONFIG_DIR", "CLAUDE_CONFIG_DIR", "CLAUDE_TMPDIR", "CLAUDE_CODE_TMPDIR", "CLAUDE_CODE_DEBUG_LOGS_DIR",
	"CLAUDE_CODE_PLUGIN_CACHE_DIR", "CLAUDE_CODE_PLUGIN_DIRS", "CLAUDE_CODE_PLUGIN_SEED_DIR",
	"CLAUDE_CODE_SYNC_PLUGINS", "CLAUDE_CODE_SYNC_SKILLS", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE",
	"CLAUDE_CODE_DISABLE_ATTACHMENTS", "CLAUDE_CODE_ENABLE_FUNCTION_HOOKS", "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB",
	"CLAUDE_CODE_MCP_STARTUP_WAIT_MS", "CLAUDE_AFK_COUNTDOWN_MS", "CLAUDE_AFK_TIMEOUT_MS",
	"CLAUDE_CODE_ENABLE_TELEMETRY", "CLAUDE_CODE_ENHANCED_TELEMETRY_BETA", "ENABLE_ENHANCED_TELEMETRY_BETA",
	"ENABLE_BETA_TRACING_DETAILED", "BETA_TRACING_ENDPOINT", "OTEL_LOG_ASSISTANT_RESPONSES",
	"OTEL_LOG_MANAGED_SETTINGS", "OTEL_LOG_RAW_API_BODIES", "OTEL_EXPORTER_PROMETHEUS_HOST",
	"OTEL_EXPORTER_PROMETHEUS_PORT",
}

var (
	exporterKeys = []string{"ENDPOINT", "HEADERS", "PROTOCOL", "CERTIFICATE", "KEY", "INSECURE"}
	// A project may turn these off.
	exporters   = []string{"OTEL_LOGS_EXPORTER", "OTEL_METRICS_EXPORTER", "OTEL_TRACES_EXPORTER"}
	logSwitches = []string{"OTEL_LOG_USER_PROMPTS", "OTEL_LOG_TOOL_CONTENT", "OTEL_LOG_TOOL_DETAILS"}
)

// IsKeptFromProjects reports whether the client ignores a variable under "env" in a project's settings, local or not.
func IsKeptFromProjects(name, value string) bool {
	name = strings.ToUpper(name)
	switch {
	case slices.Contains(exporters, name):
		return strings.TrimSpace(value) != "none"
	case slices.Contains(logSwitches, name):
		return !IsOffWord(value)
	case strings.HasPrefix(name, "OTEL_EXPORTER_OTLP_"):
		return slices.Contains(exporterKeys, name[strings.LastIndexByte(name, '_')+1:])
	}
	return slices.Contains(notForProjects, name)
}

// PathVariables hold paths for programs that take a ~ as a folder's name. Many other programs fill it in themselves,
// as bash does in PATH.
var PathVariables = []string{
	"GOPATH", "GOBIN", "PYTHONPATH", "NODE_PATH", "JAVA_HOME", "CARGO_HOME", "LD_LIBRARY_PATH",
}

// IsOffWord reports whether a variable's value turns a switch off.
func IsOffWord(value string) bool {
	return slices.Contains([]string{"0", "false", "no", "off"}, strings.ToLower(strings.TrimSpace(value)))
}

// WithheldCredentials read as empty in the URL and the headers of an MCP server.
var WithheldCredentials = []string{
	"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_AWS_API_KEY", "ANTHROPIC_FOUNDRY_API_KEY",
	"AWS_BEARER_TOKEN_BEDROCK", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AZURE_CLIENT_SECRET", "AZURE_PASSWORD",
	"CARGO_REGISTRY_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN", "CLOUDSDK_AUTH_ACCESS_TOKEN", "CODEARTIFACT_AUTH_TOKEN",
	"GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_OAUTH_ACCESS_TOKEN", "MCP_CLIENT_SECRET", "NODE_AUTH_TOKEN", "NPM_TOKEN",
	"PYPI_TOKEN", "TWINE_PASSWORD",
}

// ReservedServers are names, as ToolNamePart gives them, under which only a plugin can have an MCP server.
var ReservedServers = []string{
	"workspace", "computer-use", "claude-in-chrome", "claude-code-remote", "remote-devices", "webagent", "hearthbot",
	"Claude_Browser", "Claude_Preview", "Claude_in_Chrome",
}
