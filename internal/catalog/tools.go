package catalog

import "sync"

// Availability says when a subagent can have a tool.
type Availability uint8

// The kinds of availability.
const (
	Default      Availability = iota
	SomeSessions              // Depends on the platform, the account or the model.
	MainOnly                  // Only an agent that is the main session can have it.
	Retired                   // No subagent gets it on any release from Oldest on.
)

// Tool is a built-in tool.
type Tool struct {
	Name         string
	Availability Availability
	Aliases      []string
	Since        Version
	Instead      string // What replaces a retired tool.
	Doc          string
}

// PlanModeTool is the one MainOnly tool that a subagent gets, when its permissionMode is plan.
const PlanModeTool = "ExitPlanMode"

// MemoryTools are added to a tools list by the memory key.
var MemoryTools = []string{"Read", "Write", "Edit"}

// Tools are the client's built-in tools, past and present.
var Tools = []Tool{
	{Name: "Agent", Aliases: []string{"Task"}, Since: v21 + 63, Doc: "Starts subagents."},
	{Name: "Bash", Doc: "Runs shell commands."},
	{Name: "CronCreate", Doc: "Schedules a prompt."},
	{Name: "CronDelete", Doc: "Cancels a scheduled prompt."},
	{Name: "CronList", Doc: "Lists scheduled prompts."},
	{Name: "Edit", Doc: "Changes part of a file."},
	{Name: "EnterWorktree", Doc: "Moves into a git worktree."},
	{Name: "ExitWorktree", Since: v21 + 72, Doc: "Leaves a git worktree."},
	{Name: "Glob", Doc: "Finds files by name. Beside Bash, which can do that, it is left out."},
	{Name: "Grep", Doc: "Searches in files. Beside Bash, which can do that, it is left out."},
	{Name: "ListAgents", Aliases: []string{"ListPeers"}, Since: v21 + 224, Doc: "Lists the agents that can be sent a message."},
	{Name: "Monitor", Since: v21 + 98, Doc: "Follows a background command."},
	{Name: "NotebookEdit", Doc: "Changes a Jupyter notebook."},
	{Name: "Read", Doc: "Reads a file."},
	{Name: "ReportFindings", Doc: "Reports the findings of a review."},
	{Name: "SendMessage", Doc: "Sends a message to another agent."},
	{Name: "Skill", Doc: "Runs a skill."},
	{Name: "TaskStop", Aliases: []string{"KillShell", "KillBash"}, Doc: "Stops a background task."},
	{Name: "ToolSearch", Doc: "Loads tools on demand."},
	{Name: "WebFetch", Doc: "Fetches a web page."},
	{Name: "WebSearch", Doc: "Searches the web."},
	{Name: "Write", Doc: "Creates or replaces a file."},
	{Name: "TodoWrite", Availability: SomeSessions, Doc: "Keeps a to-do list."},
	{Name: "Artifact", Availability: SomeSessions},
	{Name: "ListMcpResourcesTool", Availability: SomeSessions, Aliases: []string{"ListMcpResources"}},
	{Name: "LSP", Availability: SomeSessions, Since: v20 + 74, Doc: "Asks a language server."},
	{Name: "PowerShell", Availability: SomeSessions, Since: v21 + 84, Doc: "Runs PowerShell commands."},
	{Name: "PushNotification", Availability: SomeSessions},
	{Name: "ReadMcpResourceTool", Availability: SomeSessions, Aliases: []string{"ReadMcpResource"}},
	{Name: "RemoteTrigger", Availability: SomeSessions},
	{Name: "SendUserFile", Availability: SomeSessions},
	{Name: "ShareOnboardingGuide", Availability: SomeSessions},
	{Name: "TaskCreate", Availability: SomeSessions},
	{Name: "TaskGet", Availability: SomeSessions},
	{Name: "TaskList", Availability: SomeSessions},
	{Name: "TaskUpdate", Availability: SomeSessions},
	{Name: "DesignSync", Availability: SomeSessions},
	{Name: "ObserverReport", Availability: SomeSessions},
	{Name: "OfferChromeSetup", Availability: SomeSessions},
	{Name: "Projects", Availability: SomeSessions},
	{Name: "ProposeGoal", Availability: SomeSessions},
	{Name: "ReadMcpResourceDirTool", Availability: SomeSessions, Aliases: []string{"ReadMcpResourceDir"}},
	{Name: "ReadNotifications", Availability: SomeSessions},
	{Name: "RefreshMcpTools", Availability: SomeSessions},
	{Name: "SendUserMessage", Availability: SomeSessions, Aliases: []string{"Brief"}},
	{Name: "ShowOnboardingRolePicker", Availability: SomeSessions},
	{Name: "ClaudeDesign", Availability: SomeSessions},
	{Name: "propose_skills", Availability: SomeSessions},
	{Name: "REPL", Availability: SomeSessions},
	{Name: "SendFeedback", Availability: SomeSessions},
	{Name: "AskUserQuestion", Availability: MainOnly},
	{Name: "ExitPlanMode", Availability: MainOnly},
	{Name: "ScheduleWakeup", Availability: MainOnly},
	{Name: "Workflow", Availability: MainOnly},
	{Name: "EndConversation", Availability: MainOnly},
	{Name: "EnterPlanMode", Availability: MainOnly},
	{Name: "WaitForMcpServers", Availability: MainOnly},
	{Name: "AgentOutputTool", Availability: Retired, Instead: "Read"},
	{Name: "BashOutput", Availability: Retired, Instead: "Read"},
	{Name: "BashOutputTool", Availability: Retired, Instead: "Read"},
	{Name: "LS", Availability: Retired, Instead: "Glob"},
	{Name: "MultiEdit", Availability: Retired, Instead: "Edit"},
	{Name: "NotebookRead", Availability: Retired, Instead: "Read"},
	{Name: "SlashCommand", Availability: Retired, Instead: "Skill"},
	{Name: "TaskOutput", Availability: Retired, Instead: "Read"},
	{Name: "TeamCreate", Availability: Retired},
	{Name: "TeamDelete", Availability: Retired},
}

var toolsByName = sync.OnceValue(func() map[string]*Tool {
	byName := make(map[string]*Tool, 2*len(Tools))
	for i, tool := range Tools {
		byName[tool.Name] = &Tools[i]
		for _, alias := range tool.Aliases {
			byName[alias] = &Tools[i]
		}
	}
	return byName
})

// FindTool returns the tool with exactly that name or alias, or nil.
func FindTool(name string) *Tool { return toolsByName()[name] }
