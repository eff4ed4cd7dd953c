package catalog

// HookEvent is an event that hooks can run on.
type HookEvent struct {
	Name  string
	Since Version
	// Guard marks an event that can block an action. Rather than lose such a hook, the client skips the agent.
	Guard        bool
	MatchesTools bool // Its matcher is a pattern for tool names.
	MainOnly     bool // It never runs for a subagent.
	Blocks       bool // A command that exits with 2 keeps it from going ahead.
	NoMatcher    bool // Its hooks run whatever their matcher says.
	AtStart      bool // It mostly comes before Claude can have changed folder.
	// Words are all that its matcher is tested against, where we know them.
	Words []string
	// SomeWords stand in for Words where releases keep adding more.
	SomeWords []string
	// Matches is what its matcher names, where files define that.
	Matches Subject
	// Refuses are the types of handler that never run on it.
	Refuses []string
	Doc     string
}

// SkillShellEvent has no tool, but whether it reads "if" is not known.
const SkillShellEvent = "PreSkillShellCommand"

// HookEvents are all the events.
var HookEvents = []HookEvent{
	{Name: "PreToolUse", Guard: true, Blocks: true, MatchesTools: true, Doc: "Runs before a tool call."},
	{Name: "PostToolUse", MatchesTools: true, Doc: "Runs after a tool call succeeds."},
	{Name: "PostToolUseFailure", MatchesTools: true, Doc: "Runs after a tool call fails."},
	{Name: "PostToolBatch", NoMatcher: true, Doc: "Runs after a batch of parallel tool calls."},
	{Name: "Notification", SomeWords: notificationTypes, Doc: "Runs when Claude Code sends a notification."},
	{Name: "UserPromptSubmit", Blocks: true, NoMatcher: true, Doc: "Runs when the user submits a prompt."},
	{Name: "UserPromptExpansion", Matches: NamesSkills, Doc: "Runs when a typed command expands into a prompt."},
	{
		Name:     "SessionStart",
		MainOnly: true,
		AtStart:  true,
		Words:    []string{"startup", "resume", "clear", "compact", "fork"},
		Refuses:  []string{"prompt", "agent", "http"},
		Doc:      "Runs when a session begins or resumes.",
	},
	{
		Name:    "SessionEnd",
		Words:   []string{"clear", "resume", "logout", "prompt_input_exit", "other"},
		Refuses: modelHandlers,
		Doc:     "Runs when a session ends.",
	},
	{
		Name:      "Stop",
		Blocks:    true,
		NoMatcher: true,
		Doc:       "Runs when Claude finishes its reply. A subagent's own hook runs as `SubagentStop`.",
	},
	{Name: "StopFailure", Since: v21 + 78, Doc: "Runs when an API error ends a turn."},
	{Name: "Interrupt", Since: v21 + 335},
	{
		Name:    "SubagentStart",
		Matches: NamesAgents,
		Since:   v20 + 43,
		Refuses: modelHandlers,
		Doc:     "Runs when a subagent starts.",
	},
	{Name: "SubagentStop", Blocks: true, Matches: NamesAgents, Doc: "Runs when a subagent finishes."},
	{Name: "PreCompact", Words: compactionTriggers, Refuses: modelHandlers, Doc: "Runs before a compaction."},
	{
		Name:    "PostCompact",
		Since:   v21 + 76,
		Words:   compactionTriggers,
		Refuses: modelHandlers,
		Doc:     "Runs after a compaction.",
	},
	{Name: "PreModelSwitch", Since: v21 + 251, Doc: "Runs before the model changes."},
	{Name: "PostModelSwitch", Since: v21 + 251, Doc: "Runs after the model changes."},
	{
		Name:         "PermissionRequest",
		Since:        v20 + 45,
		Guard:        true,
		MatchesTools: true,
		Doc:          "Runs when a tool call needs permission.",
	},
	{Name: "PermissionDenied", Since: v21 + 89, MatchesTools: true, Doc: "Runs when a tool call is denied."},
	{Name: "Setup", AtStart: true, Since: v21 + 10, Words: []string{"init", "maintenance"}, Refuses: modelHandlers},
	{Name: "TeammateIdle", Since: v21 + 33, NoMatcher: true, Doc: "Runs when a teammate is about to go idle."},
	{Name: "TaskCreated", Since: v21 + 84, NoMatcher: true, Doc: "Runs when a task is created."},
	{Name: "TaskCompleted", Since: v21 + 33, NoMatcher: true, Doc: "Runs when a task is marked as done."},
	{Name: "Elicitation", Matches: NamesServers, Doc: "Runs when an MCP server asks the user for input."},
	{Name: "ElicitationResult", Matches: NamesServers, Doc: "Runs when the user has answered an MCP server."},
	{Name: "ConfigChange", Since: v21 + 49, Words: configSources, Doc: "Runs when a configuration file changes."},
	{Name: "WorktreeCreate", Since: v21 + 50, Doc: "Runs when a worktree is created."},
	{Name: "WorktreeRemove", Since: v21 + 50, Doc: "Runs when a worktree is removed."},
	{
		Name:    "InstructionsLoaded",
		Since:   v21 + 69,
		Refuses: modelHandlers,
		Doc:     "Runs when a CLAUDE.md or rules file is loaded.",
	},
	{
		Name:      "CwdChanged",
		NoMatcher: true,
		Since:     v21 + 83,
		Refuses:   modelHandlers,
		Doc:       "Runs when the working folder changes.",
	},
	{Name: "FileChanged", Since: v21 + 83, Doc: "Runs when a watched file changes."},
	{Name: "DirectoryAdded", Since: v21 + 219, Doc: "Runs when a folder is added to the session."},
	{
		Name:      "MessageDisplay",
		NoMatcher: true,
		Since:     v21 + 152,
		Refuses:   modelHandlers,
	},
	{Name: SkillShellEvent, Since: v21 + 332, Guard: true, Doc: "Runs before a skill's shell command."},
}

var (
	compactionTriggers = []string{"manual", "auto"}
	modelHandlers      = []string{"prompt", "agent"}
	configSources      = []string{"user_settings", "project_settings", "local_settings", "policy_settings", "skills"}
	notificationTypes  = []string{
		"permission_prompt", "idle_prompt", "auth_success", "agent_needs_input", "agent_completed",
		"elicitation_dialog", "elicitation_url_dialog", "elicitation_complete", "elicitation_response",
	}
)

// FindHookEvent returns the event with exactly that name, or nil.
func FindHookEvent(name string) *HookEvent {
	for i := range HookEvents {
		if HookEvents[i].Name == name {
			return &HookEvents[i]
		}
	}
	return nil
}
