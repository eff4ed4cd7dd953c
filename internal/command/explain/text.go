package explain

import (
	"cmp"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/base/table"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

const (
	mayDiffer  = "*"
	onAPIError = "on API error"
	indent     = "  "
	lineWidth  = 80
	examples   = 3  // Of things that are alike.
	mostFiles  = 10 // In one list. The JSON form has them all.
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
	if r.ProviderBy != (Origin{}) {
		p.paragraph("", "", "Models from "+r.Provider+", by "+r.ProviderBy.String())
	}
	if r.focus != nil {
		p.detail(r.focus)
	} else {
		p.conversations(r.Main, r.Agents)
	}
	for _, note := range r.Notes {
		p.WriteString("\n")
		p.paragraph("", "", note)
	}
	p.ineffective(r.Ineffective)
	p.heading("To change when it compacts")
	p.paragraph(indent, indent, r.ToChange)
	if r.focus == nil {
		p.heading("Idle compaction")
		p.paragraph(indent, indent, r.Idle.Summary)
		for line := range strings.Lines(r.Idle.ToChange) { // Not wrapped, so that it can be pasted.
			p.WriteString(indent + source.Printable(strings.TrimSuffix(line, "\n")) + "\n")
		}
		p.instructions(r.Instructions)
		p.droppable(r.Droppable)
		if r.SkillListing.Summary != "" {
			p.heading("Skills")
			p.paragraph(indent, indent, r.SkillListing.Summary)
		}
		p.statusLine(r.StatusLine)
		p.WriteString("\n")
		p.paragraph("", "", "For other mistakes: cc-ls check, and for your own files cc-ls check --user")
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

func (p *page) detail(c *Conversation) {
	p.heading(source.Printable(c.Name))
	for _, fact := range [][2]string{
		{"File     ", c.Path},
		{"Replaces ", strings.Join(c.Detail.Shadows, ", ")},
		{"Unsure   ", mayLose(c.Detail.MayLoseTo)},
		{"Model    ", c.Model + ", " + c.Detail.ModelFrom},
		{"Tools    ", c.Detail.Tools},
	} {
		label := fact[0]
		text := fact[1]
		if text != "" {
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
	rows = append(rows, []string{"=", c.when(), outcome})
	p.WriteString(table.Format(indent, []table.Column{{}, {Right: true}, {}}, rows))
}

func (p *page) ineffective(found []Ineffective) {
	if len(found) > 0 {
		p.heading("Settings that don't do what they say")
	}
	for _, group := range groupBy(found, func(entry Ineffective) string { return entry.Reason }) {
		for _, entry := range group[:min(len(group), examples)] {
			p.WriteString(indent + source.Printable(entry.String()) + "\n")
		}
		if len(group) > examples {
			p.WriteString(indent + "and " + source.Thousands(len(group)-examples) + " more\n")
		}
		p.paragraph(indent+indent, indent+indent, group[0].Reason)
	}
}

func (p *page) statusLine(status StatusLine) {
	p.heading("Status line")
	text, hasCure := strings.CutSuffix(status.Summary, " "+status.cure)
	if !hasCure || len(indent+status.Summary) <= lineWidth {
		p.paragraph(indent, indent, status.Summary)
		return
	}
	p.paragraph(indent, indent, text)
	p.WriteString(indent + indent + status.cure + "\n") // Whole, so that it can be pasted.
}

func (p *page) droppable(files []Droppable) {
	p.heading("What a compaction can drop")
	if len(files) == 0 {
		p.paragraph(indent, indent, "No file. What was said only in chat lasts only if the summary repeats it.")
		return
	}
	var rows [][]string
	for _, file := range files[:min(len(files), mostFiles)] {
		rows = append(rows, []string{cmp.Or(file.Path, "all skills"), "~" + source.Thousands(file.Tokens), file.Reason})
	}
	if len(files) > mostFiles {
		rows = append(rows, []string{
			"and " + source.Thousands(len(files)-mostFiles) + " more",
			"",
			"--format json lists them all",
		})
	}
	p.WriteString(table.Format(indent, []table.Column{
		{Title: "File"},
		{Title: "Tokens", Right: true},
		{Title: "Afterwards"},
	}, rows))
	p.paragraph(indent, indent, "~ marks an estimate from the length of the text.")
}

func mayLose(rivals []string) string {
	if len(rivals) == 0 {
		return ""
	}
	return "Claude Code may load " + source.Either(rivals) + " instead"
}
