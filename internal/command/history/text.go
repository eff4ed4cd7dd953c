package history

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/base/table"
)

const (
	dayAndTime = "2006-01-02 15:04"
	shortID    = 8 // Characters.
)

// Text returns the report for a terminal, with times in zone.
func (r *Report) Text(zone *time.Location) string {
	var sections []string
	if len(r.Compactions) > 0 {
		sections = append(sections, r.compactionTable(fold(r.Compactions), zone))
	}
	if cost := r.cost(); cost != "" {
		sections = append(sections, cost)
	}
	if len(r.Agents) > 0 {
		sections = append(sections, r.agentTable())
	}
	return strings.Join(append(sections, r.summary()), "\n")
}

// fold makes one row of the many compactions that a run of a subagent has had for one reason. It
// has the time of the first, and the largest of each count.
func fold(compactions []Compaction) []Compaction {
	const many = 3
	type series struct{ session, agentID, reason string }
	seriesOf := func(c Compaction) series { return series{c.Session, c.AgentID, c.Reason} }
	counts := map[series]int{}
	for _, c := range compactions {
		counts[seriesOf(c)]++
	}
	var rows []Compaction
	rowOf := map[series]int{}
	for _, c := range compactions {
		at, begun := rowOf[seriesOf(c)]
		switch {
		case c.AgentID == "" || counts[seriesOf(c)] < many:
			rows = append(rows, c)
		case !begun:
			rowOf[seriesOf(c)] = len(rows)
			c.Kind += Kind(" ×" + strconv.Itoa(counts[seriesOf(c)]))
			rows = append(rows, c)
		default:
			rows[at].Before = max(rows[at].Before, c.Before)
			rows[at].After = max(rows[at].After, c.After)
			rows[at].NextReply = max(rows[at].NextReply, c.NextReply)
		}
	}
	return rows
}

func (r *Report) compactionTable(compactions []Compaction, zone *time.Location) string {
	columns := []table.Column{
		{Title: "When"},
		{Title: "Session"},
		{Title: "Conversation"},
		{Title: "Kind"},
		{Title: "Before", Right: true},
		{Title: "After", Right: true},
		{Title: "Next reply", Right: true},
		{Title: "Reason"},
	}
	var rows [][]string
	for _, c := range compactions {
		row := []string{
			when(c.Time, zone), r.label(c.Session, c.SessionName), cmp.Or(c.Agent, mainName), string(c.Kind),
			tokens(c.Before), tokens(c.After), tokens(c.NextReply), c.Reason,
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

func (r *Report) cost() string {
	var sum ResumeCost
	priced := 0
	for _, c := range r.Compactions {
		if c.Resume != (ResumeCost{}) {
			sum.With += c.Resume.With
			sum.Without += c.Resume.Without
			priced++
		}
	}
	if priced == 0 {
		return ""
	}
	return fmt.Sprintf(
		"With %s, coming back costs as much as %s input tokens instead of %s, plus the output of summarising.\n",
		source.Count(priced, "idle compaction"), tokens(sum.With), tokens(sum.Without))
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
		verdict := words[a.Verdict] + ": " + a.Detail
		rows = append(rows, []string{name, strconv.Itoa(a.Runs), tokens(a.Peak), tokens(a.Window), verdict})
	}
	columns := []table.Column{
		{Title: "Agent"},
		{Title: "Runs", Right: true},
		{Title: "Peak", Right: true},
		{Title: "Window", Right: true},
		{Title: "Verdict"},
	}
	return table.Format("", columns, rows)
}

func (r *Report) summary() string {
	read := source.Count(r.Sessions, "session") + " and " + source.Count(r.Subagents, "subagent run")
	lines := []string{source.Count(len(r.Compactions), "compaction") + " in " + read + "."}
	if len(r.conversations) == 0 {
		lines[0] = "Found " + nothingFound(r.Project, r.projectsDir) + "."
	}
	return printLines(append(lines, unreadable(r.UnreadableLines, r.UnreadableFiles)...))
}

func unreadable(lines int, files []string) []string {
	var notes []string
	if lines > 0 {
		notes = append(notes, "Couldn't read "+source.Count(lines, "line")+".")
	}
	for _, problem := range files {
		notes = append(notes, "Couldn't read a transcript: "+problem)
	}
	return notes
}

func nothingFound(project, projectsDir string) string {
	if project == "" {
		return "no conversations in " + projectsDir
	}
	return "no conversations of this project in " + projectsDir + "; --all looks at every project"
}

func when(t time.Time, zone *time.Location) string {
	if t.IsZero() {
		return "-"
	}
	return t.In(zone).Format(dayAndTime)
}

// label calls a session by its name. One that has none, or shares it as after /clear, needs its ID.
func (r *Report) label(id, name string) string {
	short := id[:min(len(id), shortID)]
	switch {
	case name == "":
		return short
	case r.named[strings.ToLower(name)] > 1:
		return name + " (" + short + ")"
	}
	return name
}

func tokens(n int64) string {
	if n == 0 {
		return "-"
	}
	return source.Thousands(n)
}
