package explain

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/base/table"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

const asForMain = "as for " + mainName

// conversations writes a row for each agent that stands out, and one for all that do as main does.
func (p *page) conversations(main Conversation, agents []Conversation) {
	likeMain := func(c Conversation) bool { return c.Reason == main.Reason && c.when() == main.when() }
	rows := [][]string{main.cells()}
	var usual, others []Conversation
	for _, agent := range agents {
		if likeMain(agent) {
			usual = append(usual, agent)
		} else {
			others = append(others, agent)
		}
	}
	for _, group := range groupBy(others, func(c Conversation) string { return strings.Join(c.cells()[1:], "\n") }) {
		if len(group) > examples {
			group[0].Name += " and " + source.Thousands(len(group)-1) + " more"
			group = group[:1]
		}
		for _, agent := range group {
			rows = append(rows, agent.cells())
		}
	}
	if len(usual) > 0 {
		rows = append(rows, fold(usual, len(others) > 0).cells())
	}
	columns := []table.Column{
		{Title: "Conversation"},
		{Title: "Model"},
		{Title: "Compacts at ", Right: true},
		{Title: "Decided by"},
	}
	titles, body, _ := strings.Cut(table.Format("", columns, rows), "\n")
	p.heading(titles)
	p.WriteString(body)
	if len(rows) <= len(agents) {
		p.WriteString("\nFor one agent: cc-ls explain AGENT. For all of them: --format json.\n")
	}
}

// fold returns one row for the agents that compact as the main conversation does.
func fold(agents []Conversation, afterOthers bool) Conversation {
	all := agents[0]
	all.Reason = asForMain
	all.MayDiffer = slices.ContainsFunc(agents, func(c Conversation) bool { return c.MayDiffer })
	models := len(groupBy(agents, func(c Conversation) string { return c.Model }))
	if models > 1 {
		all.Model = source.Count(models, "model")
	}
	switch {
	case len(agents) == 1:
	case afterOthers:
		all.Name = source.Count(len(agents), "other agent")
	default:
		all.Name = source.Count(len(agents), "agent")
	}
	return all
}

func (c Conversation) cells() []string {
	mark := " "
	if c.MayDiffer {
		mark = mayDiffer
	}
	return []string{c.Name, c.Model, c.when() + mark, c.Reason}
}

// groupBy gathers the items that have the same key, in the order in which the keys first occur.
func groupBy[Item any](items []Item, key func(Item) string) [][]Item {
	var groups [][]Item
	places := map[string]int{}
	for _, item := range items {
		place, seen := places[key(item)]
		if !seen {
			place = len(groups)
			groups = append(groups, nil)
			places[key(item)] = place
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}

func (c Conversation) when() string {
	switch c.Mode {
	case compaction.Threshold:
		return source.Thousands(*c.CompactsAt)
	case compaction.OnAPIError:
		if strings.Contains(c.Model, catalog.ProfileMarker) {
			return "not known"
		}
		return onAPIError
	default:
		return "never"
	}
}
