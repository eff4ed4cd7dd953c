package explain

import (
	"cmp"
	"strings"

	"github.com/cc-ls/cc-ls/internal/compaction"
	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/table"
)

const (
	mayDiffer  = "*"
	onAPIError = "on API error"
	indent     = "  "
	lineWidth  = 80
)

// page collects text for a terminal.
type page struct {
	strings.Builder
	colour bool
}

// Text returns the report for a person to read.
func (r *Report) Text(colour bool) string {
	p := &page{colour: colour}
	p.paragraph("", "", "Claude Code "+r.ClaudeVersion+" ("+r.VersionFrom+")")
	if r.focus != nil {
		p.detail(r.focus)
	} else {
		p.conversations(r.Main, r.Agents)
	}
	for _, note := range r.Notes {
		p.WriteString("\n")
		p.paragraph("", "", note)
	}
	p.losers(r.Losers)
	if r.focus == nil {
		p.heading("Idle compaction")
		p.paragraph(indent, indent, r.Idle.Summary)
		for line := range strings.Lines(r.Idle.ToChange) { // Not wrapped, so that it can be pasted.
			p.WriteString(indent + strings.TrimSpace(line) + "\n")
		}
		p.droppable(r.Droppable)
		p.heading("Status line")
		p.paragraph(indent, indent, r.StatusLine.Summary)
	}
	return p.String()
}

func (p *page) heading(text string) {
	if p.colour {
		text = "\x1b[1m" + text + "\x1b[0m"
	}
	p.WriteString("\n" + text + "\n")
}

// paragraph wraps text at spaces. Its first line starts with first, and the others with rest.
func (p *page) paragraph(first, rest, text string) {
	for _, line := range table.Wrap(source.Printable(text), lineWidth-len(rest)) {
		p.WriteString(first + line + "\n")
		first = rest
	}
}

func (p *page) conversations(main Conversation, agents []Conversation) {
	cells := func(c Conversation, reason string) []string {
		mark := " "
		if c.MayDiffer {
			mark = mayDiffer
		}
		return []string{c.Name, c.Model, c.when() + mark, reason}
	}
	rows := [][]string{cells(main, main.Reason)}
	for _, agent := range agents {
		reason := agent.Reason
		if reason == main.Reason && agent.when() == main.when() {
			reason = "as for " + mainName
		}
		rows = append(rows, cells(agent, reason))
	}
	columns := []table.Column{{Title: "Conversation"}, {Title: "Model"}, {Title: "Compacts at ", Right: true}, {Title: "Decided by"}}
	titles, body, _ := strings.Cut(table.Format("", columns, rows), "\n")
	p.heading(titles)
	p.WriteString(body)
}

func (c Conversation) when() string {
	switch c.Mode {
	case compaction.Threshold:
		return source.Thousands(*c.CompactsAt)
	case compaction.OnAPIError:
		return onAPIError
	default:
		return "never"
	}
}

func (p *page) detail(c *Conversation) {
	p.heading(source.Printable(c.Name))
	for _, fact := range [][2]string{
		{"File     ", c.Path},
		{"Shadows  ", strings.Join(c.Detail.Shadows, ", ")},
		{"Unsure   ", mayLose(c.Detail.MayLoseTo)},
		{"Model    ", c.Model + ", " + c.Detail.ModelFrom},
		{"Tools    ", c.Detail.Tools},
	} {
		if label, text := fact[0], fact[1]; text != "" {
			p.paragraph(indent+label, indent+strings.Repeat(" ", len(label)), text)
		}
	}
	var rows [][]string
	for _, step := range c.Detail.Steps {
		sign := ""
		if step.Tokens < 0 {
			sign = "-"
		}
		rows = append(rows, []string{sign, source.Thousands(max(step.Tokens, -step.Tokens)), step.Text})
	}
	outcome := "it compacts here"
	if c.Mode != compaction.Threshold {
		outcome = c.Reason
	} else if c.MayDiffer {
		outcome += " " + mayDiffer
	}
	p.heading("When it compacts")
	p.WriteString(table.Format(indent, []table.Column{{}, {Right: true}, {}}, append(rows, []string{"=", c.when(), outcome})))
}

func (p *page) losers(losers []Loser) {
	if len(losers) > 0 {
		p.heading("Settings that lose")
	}
	for _, loser := range losers {
		p.WriteString(indent + source.Printable(loser.String()) + "\n")
		p.paragraph(indent+indent, indent+indent, loser.Reason)
	}
}

func (p *page) droppable(files []Droppable) {
	p.heading("What a compaction can drop")
	if len(files) == 0 {
		p.paragraph(indent, indent, "No file. What was said only in chat lasts only if the summary repeats it.")
		return
	}
	var rows [][]string
	for _, file := range files {
		rows = append(rows, []string{cmp.Or(file.Path, "all skills"), "~" + source.Thousands(file.Tokens), file.Reason})
	}
	p.WriteString(table.Format(indent, []table.Column{{Title: "File"}, {Title: "Tokens", Right: true}, {Title: "Afterwards"}}, rows))
	p.paragraph(indent, indent, "~ marks an estimate from the length of the text.")
}

func mayLose(rivals []string) string {
	if len(rivals) == 0 {
		return ""
	}
	return "this client may load " + source.Either(rivals) + " instead"
}
