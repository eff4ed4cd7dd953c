package catalog

// ManagedFailsClosed is the first release that has GuardedBy, and most of Strictest.
const ManagedFailsClosed = v21 + 296

// Strictest is what stands in for a bad value in a managed file. Under any other key, such a value is dropped.
var Strictest = []struct {
	Since Version
	JSON  string
	Paths []string // Of keys, with dots.
}{
	{v21 + 240, "true", []string{KeyManagedHooksOnly}},
	{v21 + 240, "[]", []string{KeyAvailableModels}},
	{ManagedFailsClosed, "true", []string{
		"allowManagedMcpServersOnly", "allowManagedPermissionRulesOnly", "disableAgentView",
		"disableArtifact", "disableBundledSkills", "disableClaudeAiConnectors", "disableCommandPluginSources",
		"disableDirectMcpSkills", "disableLocalMcpServers", "disableMcpEvents", "disableRemoteControl",
		"disableSideloadFlags", "disableSkillShellExecution", "disableWindowsBashCommandSplit", "disableWorkflows",
		KeyEnforceModels, "fastModePerSessionOptIn", "isolatePeerMachines", "strictPluginOnlyCustomization",
		"permissions.blockReadsOutsideWorkingDirectories", "sandbox.enabled",
	}},
	{ManagedFailsClosed, "false", []string{
		"autoContinueAtUsageLimit", "autoUploadSessions", "channelsEnabled", "enableAllProjectMcpServers",
		"enableArtifact", "enableWorkflows", "remoteControlAtStartup", "skipAutoPermissionPrompt",
		"skipDangerousModePermissionPrompt", "skipWebFetchPreflight", "skipWorkflowUsageWarning", "syncClaudeAiPlugins",
		"syncClaudeAiSkills", "useAutoModeDuringPlan", "sandbox.allowUnsandboxedCommands",
		"sandbox.autoAllowBashIfSandboxed", "sandbox.enableWeakerNestedSandbox", "sandbox.enableWeakerNetworkIsolation",
	}},
	{ManagedFailsClosed, "[]", []string{
		"allowedChannelPlugins", "allowedHttpHookUrls", "allowedMcpServers", "allowedProviders",
		"forceLoginOrgUUID", "httpHookAllowedEnvVars", "strictKnownMarketplaces",
	}},
	{ManagedFailsClosed, `"disable"`, []string{
		"disableAutoMode", "disableDeepLinkRegistration", "permissions.disableAutoMode",
		"permissions.disableBypassPermissionsMode",
	}},
	{ManagedFailsClosed, `"default"`, []string{"permissions.defaultMode"}},
	{ManagedFailsClosed, `"exact"`, []string{"availableModelsMatch"}},
	{ManagedFailsClosed, `"off"`, []string{"feedbackDrafts"}},
	{ManagedFailsClosed, `"refuse"`, []string{"crossSessionInbound"}},
}

// GuardedBy lists what a managed file grants only while the list that limits it, in the same map, can be read.
var GuardedBy = []struct {
	Limit  string // A path of keys, with dots.
	Grants []string
}{
	{"permissions.deny", permissionGrants},
	{"permissions.ask", permissionGrants},
	{"sandbox.network.deniedDomains", []string{"allowedDomains"}},
	{"sandbox.filesystem.denyRead", []string{"allowRead"}},
	{"sandbox.filesystem.denyWrite", []string{"allowWrite"}},
	{"autoMode.soft_deny", []string{"allow"}},
}

var permissionGrants = []string{"allow", "additionalDirectories", "defaultMode"}
