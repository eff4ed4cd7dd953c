package history

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/table"
)

const (
	dayAndTime = "2006-01-02 15:04"
	shortID    = 8 // Characters.
)

// Text returns the report for a terminal, with times in zone.
func (r *Report) Text(zone *time.Location) string {
	var sections []string
	if len(r.Compactions) > 0 {
		sections = append(sections, r.compactionTable(r.Compactions, zone))
	}
	if costs := r.costs(zone); costs != "" {
		sections = append(sections, costs)
	}
	if len(r.Agents) > 0 {
		sections = append(sections, r.agentTable())
	}
	return strings.Join(append(sections, r.summary()), "\n")
}

func (r *Report) compactionTable(compactions []Compaction, zone *time.Location) string {
	columns := []table.Column{
		{Title: "When"}, {Title: "Session"}, {Title: "Conversation"}, {Title: "Kind"},
		{Title: "Before", Right: true}, {Title: "After", Right: true}, {Title: "Next reply", Right: true},
	}
	var rows [][]string
	for _, c := range compactions {
		row := []string{
			when(c.Time, zone), shorten(c.Session), cmp.Or(c.Agent, mainName), string(c.Kind),
			tokens(c.Before), tokens(c.After), tokens(c.NextReply),
		}
		if r.Project == "" {
			row = append(row, c.Project)
		}
		rows = append(rows, row)
	}
	if r.Project == "" {
		columns = append(columns, table.Column{Title: "Project"})
	}
	return table.Format("", columns, rows)
}

func (r *Report) costs(zone *time.Location) string {
	var rows [][]string
	for _, c := range r.Compactions {
		if c.Resume != (ResumeCost{}) {
			rows = append(rows, []string{when(c.Time, zone), shorten(c.Session), tokens(c.Resume.With), tokens(c.Resume.Without), c.Model})
		}
	}
	if rows == nil {
		return ""
	}
	columns := []table.Column{{Title: "When"}, {Title: "Session"}, {Title: "With", Right: true}, {Title: "Without", Right: true}, {Title: "Model"}}
	return "Input cost of resuming, with and without the idle compaction, in base-price tokens:\n" + table.Format("", columns, rows) +
		"The summary's output tokens are not in the figure.\n"
}

func (r *Report) agentTable() string {
	words := map[Verdict]string{
		TookEffect: "took effect", NeverReached: "never reached", Passed: "passed without a compaction",
		ChangedSince: "changed since the run", NoWindow: "no window",
	}
	var rows [][]string
	for _, a := range r.Agents {
		name := a.Name
		if r.Project == "" {
			name += " in " + a.Project
		}
		rows = append(rows, []string{name, strconv.Itoa(a.Runs), tokens(a.Peak), tokens(a.Window), words[a.Verdict] + ": " + a.Detail})
	}
	columns := []table.Column{{Title: "Agent"}, {Title: "Runs", Right: true}, {Title: "Peak", Right: true}, {Title: "Window", Right: true}, {Title: "Verdict"}}
	return table.Format("", columns, rows)
}

func (r *Report) summary() string {
	lines := []string{fmt.Sprintf("%s in %s and %s.", count(len(r.Compactions), "compaction"), count(r.Sessions, "session"), count(r.Subagents, "subagent run"))}
	if len(r.conversations) == 0 {
		lines[0] = "Found " + r.nothingFound() + "."
	}
	if r.UnreadableLines > 0 {
		lines = append(lines, "Couldn't read "+count(r.UnreadableLines, "line")+".")
	}
	for _, problem := range r.UnreadableFiles {
		lines = append(lines, "Couldn't read a transcript: "+problem)
	}
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(source.Printable(line) + "\n")
	}
	return out.String()
}

func (r *Report) nothingFound() string {
	if r.Project == "" {
		return "no conversations in " + r.projectsDir
	}
	return "no conversations of this project in " + r.projectsDir + "; --all looks at every project"
}

func when(t time.Time, zone *time.Location) string {
	if t.IsZero() {
		return "-"
	}
	return t.In(zone).Format(dayAndTime)
}

func shorten(id string) string { return id[:min(len(id), shortID)] }

func tokens(n int64) string {
	if n == 0 {
		return "-"
	}
	return source.Thousands(n)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return source.Thousands(n) + " " + noun
}
