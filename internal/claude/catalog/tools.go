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
	{
		Name:    "ListAgents",
		Aliases: []string{"ListPeers"},
		Since:   v21 + 224,
		Doc:     "Lists the agents that can be sent a message.",
	},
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
	{Name: "Artifact", Availability: SomeSessions, Doc: "Publishes a page on claude.ai."},
	{
		Name:         "ListMcpResourcesTool",
		Availability: SomeSessions,
		Aliases:      []string{"ListMcpResources"},
		Doc:          "Lists the resources of MCP servers.",
	},
	{Name: "LSP", Availability: SomeSessions, Since: v20 + 74, Doc: "Asks a language server."},
	{Name: "PowerShell", Availability: SomeSessions, Since: v21 + 84, Doc: "Runs PowerShell commands."},
	{Name: "PushNotification", Availability: SomeSessions, Doc: "Notifies the user."},
	{
		Name:         "ReadMcpResourceTool",
		Availability: SomeSessions,
		Aliases:      []string{"ReadMcpResource"},
		Doc:          "Reads one resource of an MCP server.",
	},
	{Name: "RemoteTrigger", Availability: SomeSessions, Doc: "Manages scheduled agents in the cloud."},
	{Name: "SendUserFile", Availability: SomeSessions, Doc: "Hands a file to the user."},
	{Name: "ShareOnboardingGuide", Availability: SomeSessions, Doc: "Shares an onboarding guide with a team."},
	{Name: "TaskCreate", Availability: SomeSessions, Doc: "Adds a task to the task list."},
	{Name: "TaskGet", Availability: SomeSessions, Doc: "Reads one task of the task list."},
	{Name: "TaskList", Availability: SomeSessions, Doc: "Shows the task list."},
	{Name: "TaskUpdate", Availability: SomeSessions, Doc: "Changes a task of the task list."},
	{Name: "DesignSync", Availability: SomeSessions, Doc: "Copies components to a design project."},
	{Name: "ObserverReport", Availability: SomeSessions, Doc: "Lets an observer report what it has seen."},
	{Name: "OfferChromeSetup", Availability: SomeSessions, Doc: "Offers to connect Chrome."},
	{Name: "Projects", Availability: SomeSessions, Doc: "Works with the claude.ai project of this session."},
	{Name: "ProposeGoal", Availability: SomeSessions, Doc: "Suggests a goal for the session."},
	{
		Name:         "ReadMcpResourceDirTool",
		Availability: SomeSessions,
		Aliases:      []string{"ReadMcpResourceDir"},
		Doc:          "Lists a folder of an MCP server's resources.",
	},
	{Name: "ReadNotifications", Availability: SomeSessions, Doc: "Reads waiting notifications from outside."},
	{Name: "RefreshMcpTools", Availability: SomeSessions, Doc: "Asks MCP servers for their tools again."},
	{Name: "SendUserMessage", Availability: SomeSessions, Aliases: []string{"Brief"}, Doc: "Writes to the user."},
	{Name: "ShowOnboardingRolePicker", Availability: SomeSessions, Doc: "Asks a new user for their role."},
	{Name: "ClaudeDesign", Availability: SomeSessions, Doc: "Works with design projects."},
	{Name: "propose_skills", Availability: SomeSessions, Doc: "Suggests new skills."},
	{Name: "REPL", Availability: SomeSessions, Doc: "Runs JavaScript that can call tools."},
	{Name: "SendFeedback", Availability: SomeSessions, Doc: "Drafts feedback to Anthropic."},
	{Name: "AskUserQuestion", Availability: MainOnly, Doc: "Asks the user to choose."},
	{Name: "ExitPlanMode", Availability: MainOnly, Doc: "Asks the user to approve a plan."},
	{Name: "ScheduleWakeup", Availability: MainOnly, Doc: "Resumes the session later."},
	{Name: "Workflow", Availability: MainOnly, Doc: "Runs a script that directs subagents."},
	{Name: "EndConversation", Availability: MainOnly, Doc: "Ends the conversation."},
	{Name: "EnterPlanMode", Availability: MainOnly, Doc: "Starts plan mode."},
	{Name: "WaitForMcpServers", Availability: MainOnly, Doc: "Waits until MCP servers have connected."},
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
