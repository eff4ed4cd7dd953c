package lint

import (
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

var invalidName = &Rule{
	Name:    "invalid-name",
	Summary: "`name` is missing, or is one that Claude Code refuses.",
	Help: "A name is text of at most 256 characters, with no `:` and no `-` at its start. Spaces, capitals and any script are fine. " +
		"The file's name does not stand in for it, except in a plugin.",
	Example: Example{Path: examplePath, Wrong: strings.Replace(agentWith("tools: Read"), "reviewer", "team:reviewer", 1), Right: agentWith("tools: Read")},
	agent:   checkName,
}

func checkName(p *pass, a *agent.Agent) {
	d := Diagnostic{Span: a.NameSpan}
	switch fault := a.NameFault(); {
	case a.Format == agent.Plugin:
		return
	case fault == agent.NameStartsWithDash:
		d.Message = `a name can't start with "-"`
		d.Fixes = p.respell(d.Span, a.Name, strings.TrimLeft(a.Name, "-"), false)
	case fault == agent.NameIsTooLong:
		d.Message = fmt.Sprintf("a name can't be over %d characters", catalog.MaxNameUnits)
	case fault == agent.NameHasColon:
		d.Message = "a name can't hold a colon, which marks a plugin's agents"
		d.Fixes = p.respell(d.Span, a.Name, strings.NewReplacer(":", "-", "：", "-").Replace(a.Name), false)
	case a.Name != "" || a.Format == agent.JSON || p.isExplained("name"):
		return
	case a.Fields.Get("name") == nil:
		d.Span, d.Message = p.line(0), `it has no "name"`
		if a.Fields.Get("description") == nil && !p.isExplained("description") {
			d.Message += ` and no "description"`
			p.explain("description")
		}
		line := "name: " + quotedIfNeeded(p.AgentName(a)) + source.Newline(p.Text, 0)
		d.Fixes = edit("Name it after the file", source.At(source.NextLine(p.Text, 0)), line, false)
	default:
		d = notText(p, a, a.Fields.Member("name"))
	}
	p.reportLost(a, d)
}

func quotedIfNeeded(name string) string {
	if key, rest := splitKey(name); rest != "" || key == "" || key[0] < 'A' {
		return quoted(name)
	}
	return name
}

// notText explains a required key whose value is empty or of another type.
func notText(p *pass, a *agent.Agent, member jsontree.Member) Diagnostic {
	value, key := member.Value, source.Quote(member.Key)
	d := Diagnostic{Span: agent.Place(member), Message: fmt.Sprintf("%s must be text, and is %s", key, value.Kind)}
	comment, commented := commentAfter(p, value)
	switch line := p.line(member.KeySpan.Start); {
	case a.Format == agent.JSON && value.Kind != jsontree.String:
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
