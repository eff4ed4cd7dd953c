package clienttest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// predict returns our reading of a file, in the words in which the client reports its own.
func predict(text string, version catalog.Version) reading {
	a := agent.Parse(text, catalog.Agent, version)
	if !a.Loads {
		return reading{}
	}
	return reading{Name: a.Name, Description: a.Description, Model: reportedModel(a.Model), Tools: toolSummary(a)}
}

// reportedModel leaves out "inherit", as some releases do.
func reportedModel(model string) string {
	if strings.EqualFold(model, catalog.InheritModel) {
		return ""
	}
	return model
}

// toolSummary is what the parent is told: the entries as written, whether or not they name a tool.
func toolSummary(a *agent.Agent) string {
	var listed, denied []string
	if a.ListsTools {
		listed = entryTexts(a.Tools)
		if a.Value("memory").OK {
			listed = append(listed, slices.DeleteFunc([]string{"Write", "Edit", "Read"}, func(tool string) bool {
				return slices.Contains(listed, tool)
			})...)
		}
	}
	if !slices.ContainsFunc(a.Disallowed, agent.Entry.IsStar) {
		denied = entryTexts(a.Disallowed)
	}
	switch {
	case len(listed) > 0:
		listed = slices.DeleteFunc(listed, func(tool string) bool { return slices.Contains(denied, tool) })
		return cmp.Or(strings.Join(listed, ", "), "None")
	case len(denied) > 0:
		return "All tools except " + strings.Join(denied, ", ")
	}
	return "All tools"
}

func entryTexts(entries []agent.Entry) []string {
	texts := make([]string, len(entries))
	for i, entry := range entries {
		texts[i] = entry.Text
	}
	return texts
}
