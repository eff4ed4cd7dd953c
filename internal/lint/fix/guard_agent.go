package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/project"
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
		case key != nil && key.Limits && (after.Member(key.Name).Value == nil || isRepeated(after.Root, key.Name)):
			return &Refusal{LoadsWithout, key.Name}
		case getsEveryTool && after.Root.Get("disallowedTools") == nil && agent.IsToolList(line):
			return &Refusal{LoadsWithout, "tools"}
		}
	}
	return nil
}

func isRepeated(object *jsontree.Value, key string) bool {
	return slices.ContainsFunc(object.Members, func(m jsontree.Member) bool { return m.Key == key && m.Value != object.Get(key) })
}

// keyLines returns the lines that may be meant as keys: those of the frontmatter that are no
// comment, and any that follow it.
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
		if key, _ := spelling.KeyOfLine(d.Kind, line); at > end && key == nil && line != "" {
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
	switch hadAll := before.Loads && !before.ListsTools; {
	case before.Loads && after.NothingResolves() && !before.NothingResolves():
		return &Refusal{Cause: StopsStarting}
	case hadAll && after.ListsTools && slices.ContainsFunc(after.Tools, isNegation):
		return &Refusal{Cause: ReadsAsProse}
	case !hadAll && !after.ListsTools && (before.Loads || !hasPlainStar(after)):
		return &Refusal{Cause: GivesEveryTool}
	}
	for _, entry := range outright(before.Disallowed) {
		if before.Loads && before.Denies(entry) && !after.Denies(entry) {
			return &Refusal{GivesTool, entry.Name()}
		}
	}
	gained := gainedTools(before, after)
	if (len(gained) > 0 || !before.Loads) && hasDamagedDenial(after) {
		return &Refusal{LoadsWithout, "disallowedTools"}
	}
	named := map[string]bool{}
	for _, entry := range outright(after.Tools) {
		if pattern := entry.Text[len(entry.Name()):]; pattern == "" || pattern == "(*)" {
			named[entry.Canonical()] = true
		}
	}
	if at := slices.IndexFunc(gained, func(name string) bool { return !named[name] }); at >= 0 {
		return &Refusal{GivesTool, gained[at]}
	}
	if len(gained) > 0 && agent.HasProse(after.Text, after.Tools) {
		return &Refusal{Cause: ReadsAsProse}
	}
	return nil
}

// hasPlainStar reports whether an agent gets every tool because it has no list, or by a "*" that is meant.
func hasPlainStar(a *agent.Agent) bool {
	return len(a.Tools) == 0 || slices.ContainsFunc(outright(a.Tools), agent.Entry.IsStar)
}

func gainedTools(before, after *agent.Agent) []string {
	if !after.ListsTools || (before.Loads && !before.ListsTools) {
		return nil
	}
	had := map[string]bool{}
	for _, name := range before.Granted() {
		had[name] = before.Loads
	}
	return slices.DeleteFunc(after.Granted(), func(name string) bool { return had[name] })
}

// hasDamagedDenial reports whether disallowedTools names something that removes no tool.
func hasDamagedDenial(a *agent.Agent) bool {
	return isRepeated(a.Root, "disallowedTools") || slices.ContainsFunc(a.Disallowed, func(e agent.Entry) bool {
		return e.Tool() == nil && !e.IsMCP() && e.Text != agent.AllMCP
	})
}

// outright returns the entries before any word such as "never", and before a comment that the client's rescue has made part of the list.
func outright(entries []agent.Entry) []agent.Entry {
	end := slices.IndexFunc(entries, func(e agent.Entry) bool { return isNegation(e) || strings.HasPrefix(e.Text, "#") })
	if end < 0 {
		return entries
	}
	return entries[:end]
}

func isNegation(e agent.Entry) bool {
	return slices.Contains([]string{"no", "not", "never", "except", "excluding", "without", "but", "minus"}, strings.ToLower(e.Text))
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
	replacesBuiltIn := after.Kind == catalog.Agent && slices.Contains(catalog.BuiltInAgents, name)
	if replacesBuiltIn || slices.ContainsFunc(c.Siblings(), func(sibling project.File) bool { return mayBeNamed(sibling, name, after.Version) }) {
		return &Refusal{TakesName, name}
	}
	return nil
}

func mayBeNamed(file project.File, name string, v catalog.Version) bool {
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
