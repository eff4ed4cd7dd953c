package catalog

// HookEvent is an event that hooks can run on.
type HookEvent struct {
	Name  string
	Since Version
	// Guard marks an event that can block an action. Rather than lose such a hook, the client skips the agent.
	Guard        bool
	MatchesTools bool // Its matcher is a pattern for tool names.
	MainOnly     bool // It never runs for a subagent.
}

// HookEvents are all the events.
var HookEvents = []HookEvent{
	{Name: "PreToolUse", Guard: true, MatchesTools: true},
	{Name: "PostToolUse", MatchesTools: true},
	{Name: "PostToolUseFailure", MatchesTools: true},
	{Name: "PostToolBatch"},
	{Name: "Notification"},
	{Name: "UserPromptSubmit"},
	{Name: "UserPromptExpansion"},
	{Name: "SessionStart", MainOnly: true},
	{Name: "SessionEnd"},
	{Name: "Stop"},
	{Name: "StopFailure", Since: v21 + 78},
	{Name: "Interrupt", Since: v21 + 335},
	{Name: "SubagentStart", Since: v20 + 43},
	{Name: "SubagentStop"},
	{Name: "PreCompact"},
	{Name: "PostCompact", Since: v21 + 76},
	{Name: "PreModelSwitch", Since: v21 + 251},
	{Name: "PostModelSwitch", Since: v21 + 251},
	{Name: "PermissionRequest", Since: v20 + 45, Guard: true, MatchesTools: true},
	{Name: "PermissionDenied", Since: v21 + 89, MatchesTools: true},
	{Name: "Setup", Since: v21 + 10},
	{Name: "TeammateIdle", Since: v21 + 33},
	{Name: "TaskCreated", Since: v21 + 84},
	{Name: "TaskCompleted", Since: v21 + 33},
	{Name: "Elicitation"},
	{Name: "ElicitationResult"},
	{Name: "ConfigChange", Since: v21 + 49},
	{Name: "WorktreeCreate", Since: v21 + 50},
	{Name: "WorktreeRemove", Since: v21 + 50},
	{Name: "InstructionsLoaded", Since: v21 + 69},
	{Name: "CwdChanged", Since: v21 + 83},
	{Name: "FileChanged", Since: v21 + 83},
	{Name: "DirectoryAdded", Since: v21 + 219},
	{Name: "MessageDisplay", Since: v21 + 152},
	{Name: "PreSkillShellCommand", Since: v21 + 332, Guard: true},
}

// FindHookEvent returns the event with exactly that name, or nil.
func FindHookEvent(name string) *HookEvent {
	for i := range HookEvents {
		if HookEvents[i].Name == name {
			return &HookEvents[i]
		}
	}
	return nil
}

// UnguardedKeys are the keys of an agent file below which the client looks for no misplaced hooks.
var UnguardedKeys = []string{"metadata", "mcpServers", "lspServers"}
