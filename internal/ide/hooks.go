package ide

import (
	"cmp"
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
)

var groupKeys = []term{
	{name: "matcher", doc: "Limits this group to what matches, such as a tool's name. Case matters.", accepts: "a pattern"},
	{name: "hooks", doc: "The handlers that run.", accepts: "a list of maps with a type", block: true},
}

// hookSlot returns what may stand at path below "hooks": events, groups, then handlers.
func hookSlot(path []*node, n *node) slot {
	if len(path) == 0 {
		return slot{keys: hookEvents()}
	}
	event := catalog.FindHookEvent(path[0].text)
	switch {
	case event == nil:
		return slot{}
	case len(path) == 1:
		return slot{keys: groupKeys}
	case path[1].text == "matcher" && event.MatchesTools:
		return slot{values: tools(), separators: "|"}
	case path[1].text == "hooks":
		return shapeSlot(catalog.Handlers, catalog.HandlerProperties, path[2:], n)
	}
	return slot{}
}

func hookEvents() []term {
	terms := make([]term, len(catalog.HookEvents))
	for i, event := range catalog.HookEvents {
		terms[i] = term{name: event.Name, doc: cmp.Or(eventDocs[event.Name], "A hook event."),
			accepts: "a list of hook groups", since: event.Since, block: true}
		if event.Guard {
			terms[i].doc += " Its hooks can block the action, so a flaw in one makes Claude Code skip the whole agent."
		}
		if event.MainOnly {
			terms[i].hide("It never runs for a subagent.")
		}
	}
	return terms
}

// shapeSlot returns what may stand at path in a map whose "type" key selects its other keys.
func shapeSlot(shapes []catalog.Shape, common []catalog.Property, path []*node, n *node) slot {
	owner := n.parent
	if len(path) > 0 {
		owner = path[0].parent
	}
	chosen := owner.valueOf("type")
	properties := []catalog.Property{{Name: "type", Form: catalog.OneOf}}
	for _, shape := range shapes {
		properties[0].Values = append(properties[0].Values, shape.Types...)
		if slices.Contains(shape.Types, chosen) || (chosen == "" && shape.Implicit) {
			properties = append(properties, shape.Properties...)
		}
	}

	var s slot
	for _, property := range append(properties, common...) {
		switch {
		case len(path) == 0:
			s.keys = append(s.keys, term{name: property.Name, doc: propertyDocs[property.Name],
				accepts: cmp.Or(forms[property.Form], oneOf(property.Values))})
		case len(path) > 1 || path[0].text != property.Name:
		case property.Form == catalog.Flag:
			s.values = booleans
		default:
			s.values = words(property.Values...)
		}
	}
	return s
}

var forms = map[catalog.Form]string{
	catalog.AnyText:    "text",
	catalog.FilledText: "non-empty text",
	catalog.URL:        "a URL",
	catalog.Flag:       "true or false",
	catalog.Positive:   "a number above 0",
	catalog.TextList:   "a list of strings",
	catalog.TextMap:    "a map of strings",
	catalog.AnyMap:     "a map",
}

var propertyDocs = map[string]string{
	"type":           "Decides which other keys apply.",
	"command":        "The command to run.",
	"args":           "The command's arguments.",
	"env":            "Variables for the command. Put numbers in quotes.",
	"shell":          "The shell that runs the command.",
	"async":          "Runs the command in the background.",
	"prompt":         "What a model is asked.",
	"model":          "The model that is asked.",
	"url":            "Where requests go.",
	"headers":        "HTTP headers for each request.",
	"allowedEnvVars": "The variables that `headers` may use.",
	"server":         "The MCP server that has the tool.",
	"tool":           "The tool to call.",
	"input":          "The tool's arguments.",
	"if":             "Runs this handler only for tool calls that match a permission rule.",
	"timeout":        "Seconds until this handler is cancelled.",
	"statusMessage":  "Shown while this handler runs.",
}

var eventDocs = map[string]string{
	"PreToolUse":           "Runs before a tool call.",
	"PostToolUse":          "Runs after a tool call succeeds.",
	"PostToolUseFailure":   "Runs after a tool call fails.",
	"PostToolBatch":        "Runs after a batch of parallel tool calls.",
	"Notification":         "Runs when Claude Code sends a notification.",
	"UserPromptSubmit":     "Runs when the user submits a prompt.",
	"UserPromptExpansion":  "Runs when a typed command expands into a prompt.",
	"SessionStart":         "Runs when a session begins or resumes.",
	"SessionEnd":           "Runs when a session ends.",
	"Stop":                 "Runs when this agent finishes. In a subagent it runs as `SubagentStop`.",
	"StopFailure":          "Runs when an API error ends a turn.",
	"SubagentStart":        "Runs when a subagent starts.",
	"SubagentStop":         "Runs when a subagent finishes.",
	"PreCompact":           "Runs before a compaction.",
	"PostCompact":          "Runs after a compaction.",
	"PreModelSwitch":       "Runs before the model changes.",
	"PostModelSwitch":      "Runs after the model changes.",
	"PermissionRequest":    "Runs when a tool call needs permission.",
	"PermissionDenied":     "Runs when a tool call is denied.",
	"TeammateIdle":         "Runs when a teammate is about to go idle.",
	"TaskCreated":          "Runs when a task is created.",
	"TaskCompleted":        "Runs when a task is marked as done.",
	"Elicitation":          "Runs when an MCP server asks the user for input.",
	"ElicitationResult":    "Runs when the user has answered an MCP server.",
	"ConfigChange":         "Runs when a configuration file changes.",
	"WorktreeCreate":       "Runs when a worktree is created.",
	"WorktreeRemove":       "Runs when a worktree is removed.",
	"InstructionsLoaded":   "Runs when a CLAUDE.md or rules file is loaded.",
	"CwdChanged":           "Runs when the working folder changes.",
	"FileChanged":          "Runs when a watched file changes.",
	"DirectoryAdded":       "Runs when a folder is added to the session.",
	"PreSkillShellCommand": "Runs before a skill's shell command.",
}
