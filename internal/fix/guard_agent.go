package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/document"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/spelling"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

// judgeLimits keeps a file from starting to load while a limit in it is still damaged.
func judgeLimits(before, after *document.Document) *Refusal {
	if before.Loads || after.Kind.Syntax == catalog.SettingsJSON {
		return nil
	}
	getsEveryTool := after.Kind.IsAgent() && after.Root.Get("tools") == nil
	for _, line := range keyLines(after) {
		key, _ := spelling.KeyOfLine(after.Kind, line)
		switch {
		case key != nil && key.Limits && after.Member(key.Name).Value == nil:
			return &Refusal{LoadsWithout, key.Name}
		case getsEveryTool && after.Root.Get("disallowedTools") == nil && agent.IsToolList(line):
			return &Refusal{LoadsWithout, "tools"}
		}
	}
	return nil
}

// keyLines returns the lines that may be meant as keys: those of the frontmatter that are no
// comment, and any that follow it at once.
func keyLines(d *document.Document) (lines []string) {
	if d.Kind.Syntax != catalog.Frontmatter {
		for member := range d.Root.Effective() {
			if d.Kind.Field(member.Key) == nil || d.Drops(member.Value) {
				lines = append(lines, strings.Join(strings.Fields(member.Span().In(d.Text)), " "))
			}
		}
		return lines
	}
	at, end := d.Header.Start, source.NextLine(d.Text, d.MeantHeader().End)
	for line := range strings.Lines(d.Text[at:]) {
		at, line = at+len(line), js.Trim(line)
		if key, _ := spelling.KeyOfLine(d.Kind, line); at > end && key == nil {
			break
		}
		if !strings.HasPrefix(line, "#") {
			lines = append(lines, line)
		}
	}
	return lines
}

// judgeTools lets an agent gain only tools that its list names outright.
func judgeTools(beforeDoc, afterDoc *document.Document) *Refusal {
	if !afterDoc.Kind.IsAgent() {
		return nil
	}
	before, after := agent.New(beforeDoc), agent.New(afterDoc)
	if before.Loads && after.NothingResolves() && !before.NothingResolves() {
		return &Refusal{Cause: StopsStarting}
	}
	for _, entry := range before.Disallowed {
		if before.Loads && before.Denies(entry) && !after.Denies(entry) && isOutright(before, entry) {
			return &Refusal{GivesTool, entry.Name()}
		}
	}
	if before.Loads && !before.ListsTools {
		return nil
	}
	if !after.ListsTools {
		if before.Loads || slices.ContainsFunc(after.Tools, func(e agent.Entry) bool { return e.IsStar() && !isOutright(after, e) }) {
			return &Refusal{Cause: GivesEveryTool}
		}
		return nil
	}
	allowed := map[string]bool{}
	for _, name := range before.Granted() {
		allowed[name] = before.Loads
	}
	for _, entry := range after.Tools {
		allowed[entry.Canonical()] = allowed[entry.Canonical()] || (isOutright(after, entry) && (entry.Text == entry.Name() || entry.Text == entry.Name()+"(*)"))
	}
	for _, name := range after.Granted() {
		if !allowed[name] {
			return &Refusal{GivesTool, name}
		}
	}
	return nil
}

// isOutright is false for a word of a comment that the client's rescue has made part of a list.
func isOutright(a *agent.Agent, entry agent.Entry) bool {
	return !slices.ContainsFunc(a.Rescued, func(value source.Span) bool {
		return value.Touches(entry.Span.Start) && strings.Contains(a.Text[value.Start:entry.Span.Start], "#")
	})
}

// judgeName keeps an agent from taking a name that another file has, or would have once it is fixed.
func (c Change) judgeName(before, after *document.Document) *Refusal {
	if !after.Loads || !after.Kind.IsAgent() || after.Kind.Names != nil {
		return nil
	}
	name := c.File.AgentName(agent.New(after))
	if before.Loads && c.File.AgentName(agent.New(before)) == name {
		return nil
	}
	for _, sibling := range c.Siblings() {
		if mayBeNamed(sibling, name, after.Version) {
			return &Refusal{TakesName, name}
		}
	}
	return nil
}

func mayBeNamed(file workspace.File, name string, v catalog.Version) bool {
	// Most files don't hold the name at all, and need no parsing.
	if !file.Opened(v) || (!strings.Contains(file.Text, name) && !strings.Contains(file.Path, name) && !strings.ContainsAny(name, `"'\`)) {
		return false
	}
	a := agent.New(file.Parse(v))
	if a.Loads && file.AgentName(a) == name {
		return true
	}
	for line := range strings.Lines(file.Text[:cmp.Or(a.Header.End, len(file.Text))]) {
		key, value := spelling.KeyOfLine(file.Kind, line)
		if value, _, _ = strings.Cut(value, " #"); key != nil && key.Name == "name" && strings.Trim(value, "\"' \t") == name {
			return true
		}
	}
	return false
}
