package lint

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var invalidName = &Rule{
	Name:    "invalid-name",
	Summary: "`name` is missing, or is one that Claude Code refuses.",
	Help: "A name is text of at most 256 characters, with no `:` and no `-` at its start. Spaces, capitals and any script are fine. " +
		"The file's name does not stand in for it, except in a plugin.",
	Example: Example{Path: examplePath, Wrong: strings.Replace(agentWith("tools: Read"), "reviewer", "team:reviewer", 1), Right: agentWith("tools: Read")},
	kinds:   []*catalog.Kind{catalog.Agent, catalog.AgentsJSON},
	keys:    checkName,
}

func checkName(p *pass) {
	name, form := p.agent.Name, cmp.Or(p.Kind.Names, p.Kind.Field("name")).On(p.Version)
	d := Diagnostic{Span: p.agent.NameSpan}
	switch document.TextFault(name, form.Refuses) {
	case 0:
		return
	case catalog.LeadingDash:
		d.Message = `a name can't start with "-"`
		d.Fixes = p.respell(d.Span, name, strings.TrimLeft(name, "-"), false)
	case catalog.LongName:
		d.Message = fmt.Sprintf("a name can't be over %d characters", catalog.MaxNameUnits)
	case catalog.Colon:
		d.Message = "a name can't hold a colon, which marks a plugin's agents"
		d.Fixes = p.respell(d.Span, name, strings.NewReplacer(":", "-", "：", "-").Replace(name), false)
	default:
		d = missingName(p)
	}
	p.reportLost(d)
}

func missingName(p *pass) Diagnostic {
	if member := p.Root.Member("name"); member.Value != nil {
		return notText(p, member)
	}
	d := Diagnostic{Span: p.line(0), Message: `it has no "name"`, overlap: overlap{yields: p.Root.Span, absent: "name"}}
	if !isAttempted(p, "description") {
		d.Message += ` and no "description"`
	}
	line := "name: " + quotedIfNeeded(p.file.AgentName(p.agent)) + source.Newline(p.Text, 0)
	d.Fixes = edit("Name it after the file", source.At(source.NextLine(p.Text, 0)), line, false)
	return d
}

func quotedIfNeeded(name string) string {
	if key, rest := spelling.FirstWord(name); rest != "" || key == "" || key[0] < 'A' {
		return quoted(name)
	}
	return name
}

// notText explains a required key whose value is empty or of another type.
func notText(p *pass, member jsontree.Member) Diagnostic {
	value, key := member.Value, source.Quote(member.Key)
	d := Diagnostic{Span: document.Place(member), Message: fmt.Sprintf("%s must be text, and is %s", key, value.Kind)}
	comment, commented := commentAfter(p, value)
	switch line := p.line(member.KeySpan.Start); {
	case p.Kind.Strict && value.Kind != jsontree.String:
	case value.Span.Start == value.Span.End && commented:
		d.Span, d.Message = comment, key+` is empty, since "#" starts a comment; put the text in quotes`
		d.Fixes = edit("Put the text in quotes", comment, quoted(comment.In(p.Text)), false)
	case value.Kind == jsontree.String || value.Span.Start == value.Span.End:
		d.Message = key + " is empty"
	case value.Span.Start >= line.Start && value.Span.End <= line.End:
		d.Message += "; put it in quotes"
		d.Fixes = edit("Put it in quotes", value.Span, quoted(value.Span.In(p.Text)), value.Kind == jsontree.Number)
	default:
		d.Message += `; write "|" after the colon`
	}
	return d
}
