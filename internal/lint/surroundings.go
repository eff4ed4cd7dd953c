package lint

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/document"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/skill"
	"github.com/cc-ls/cc-ls/internal/source"
)

// naming is what is kept of a file for the rules about names: those that it gives, and those that it uses.
type naming struct {
	shownAs  string // The name in the menu of a skill, a command or a style that loads.
	nameSpan source.Span
	isAlias  bool // That is a skill's second name.
	unlisted skill.Unlisted

	summaryUnits int // Of a skill that Claude is told of.
	summarySpan  source.Span

	uses []use
}

// use is a name that stands for another file, or for an MCP server.
type use struct {
	of catalog.Subject
	agent.Entry
}

func namingOf(p *pass) naming {
	n := naming{nameSpan: p.line(0), uses: usesOf(p)}
	switch {
	case p.Kind.IsStyle() && p.Loads:
		n.shownAs = p.file.StyleName(p.Document)
	case p.skill.Loads:
		n.shownAs, n.isAlias, n.unlisted = p.skill.Name, skill.CanBeTyped(p.skill.Alias), p.skill.Unlisted
		if n.isAlias {
			n.shownAs, n.nameSpan = p.skill.Alias, p.Root.Get("name").Span
		}
		if description := p.Root.Member("description"); description.Value != nil && p.skill.Unlisted != skill.ManualOnly {
			n.summaryUnits, n.summarySpan = js.Len(p.skill.Summary(p.Version)), description.KeySpan
		}
	}
	return n
}

func usesOf(p *pass) (uses []use) {
	add := func(of catalog.Subject, value *jsontree.Value) {
		if value.Is(jsontree.String) && value.Text != "" && !slices.Contains(p.Rescued, value.Span) {
			uses = append(uses, use{of, agent.Entry{Text: value.Text, Span: value.Span}})
		}
	}
	switch {
	case p.Kind == catalog.Settings && p.Text == p.file.Text:
		add(catalog.NamesStyles, p.Root.Get(catalog.KeyOutputStyle))
	case p.Kind.IsSkill() && p.Value(catalog.KeyContext).Text == catalog.Fork:
		add(catalog.NamesAgents, p.Root.Get(catalog.KeyAgent))
	}
	for _, a := range p.agents {
		for _, entry := range agent.Entries(p.Text, takenValue(a.Document, "skills")) {
			uses = append(uses, use{catalog.NamesSkills, entry})
		}
		if servers := takenValue(a.Document, "mcpServers"); servers != nil {
			for _, item := range servers.Items {
				add(catalog.NamesServers, item)
			}
		}
	}
	return uses
}

func takenValue(d *document.Document, key string) *jsontree.Value {
	if !d.Loads || !d.Value(key).OK {
		return nil
	}
	return d.Root.Get(key)
}

// looksLike reports whether other files see no difference between two states of a file.
func (f *checked) looksLike(now *checked) bool {
	sameName := func(a, b Summary) bool { return a.Name == b.Name }
	switch {
	case f.Kind != now.Kind || f.Exclusion != now.Exclusion:
		return false
	case !f.IsMarkdown():
		return f.Text == now.Text
	}
	return f.shownAs == now.shownAs && f.unlisted == now.unlisted && slices.EqualFunc(f.agents, now.agents, sameName)
}

// surroundings holds what rules have looked up beyond the Checker's files, and for which of those.
type surroundings struct {
	found  map[any]any
	askers map[string]bool
}

// lookUp returns what find gives, and calls it once for a key until the surroundings change.
func lookUp[T any](c *Checker, asker *checked, key any, find func() T) T {
	if c.around.found == nil {
		c.around = surroundings{map[any]any{}, map[string]bool{}}
	}
	c.around.askers[asker.Path] = true
	if _, known := c.around.found[key]; !known {
		c.around.found[key] = find()
	}
	return c.around.found[key].(T)
}

// inSession is lookUp for one topic, in the session that has the asker.
func inSession[T any](c *Checker, asker *checked, topic any, find func(dir string, layers *settings.Layers) T) T {
	type key struct {
		dir   string
		topic any
	}
	dir := c.Project.SessionDir(asker.Path)
	return lookUp(c, asker, key{dir, topic}, func() T { return find(dir, c.Settings(asker.Path)) })
}

// settingsFor is Settings, for a file that is to be checked again when they change.
func (c *Checker) settingsFor(asker *checked) *settings.Layers {
	return inSession(c, asker, catalog.Settings, func(_ string, layers *settings.Layers) *settings.Layers { return layers })
}

func (s *surroundings) forget(affected map[string]bool) {
	for path := range s.askers {
		affected[path] = true
	}
	*s = surroundings{}
}
