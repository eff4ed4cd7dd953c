package lint

import (
	"maps"
	"reflect"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/project"
)

// naming is what is kept of a file for the rules about names: those that it gives, and those that it uses.
type naming struct {
	shownAs  string // The name in the menu of a skill, a command or a style that loads.
	nameSpan source.Span
	isAlias  bool // That is a skill's second name.
	unlisted skill.Unlisted

	summaryUnits int // Of a skill whose description may be cut.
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
		if description := p.Root.Member("description"); description.Value != nil && p.skill.MayBeCut() {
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
		add(catalog.NamesAgents, p.Root.Get(catalog.KeyAgent))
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

// surroundings holds what rules have looked up beyond the Checker's files, by the sort of file whose
// text it rests on. So typing a skill's name makes no rule look at the agents again.
type surroundings struct {
	about    map[catalog.Subject]*lookUps
	sessions *project.Sessions // The files that they come from. Nil until one is needed.
}

// placesOnly is the subject of what rests on settings and on where files lie, and on no other text.
const placesOnly catalog.Subject = 0

type lookUps struct {
	found  map[any]any
	askers map[string]bool
}

// dependOn notes that the asker is to be checked again when a file of that sort changes for others.
func (s *surroundings) dependOn(asker *checked, subject catalog.Subject) *lookUps {
	if s.about[subject] == nil {
		s.about[subject] = &lookUps{map[any]any{}, map[string]bool{}}
	}
	s.about[subject].askers[asker.Path] = true
	return s.about[subject]
}

// lookUp returns what find gives, and calls it once for a key until the surroundings change.
func lookUp[T any](c *Checker, asker *checked, subject catalog.Subject, key any, find func() T) T {
	found := c.around.dependOn(asker, subject).found
	if _, known := found[key]; !known {
		found[key] = find()
	}
	return found[key].(T)
}

// inSession is lookUp for the one T that the asker's session has about a subject.
func inSession[T any](c *Checker, asker *checked, subject catalog.Subject, find func(*project.Sessions, string, *settings.Layers) T) T {
	type key struct {
		dir  string
		kind reflect.Type
	}
	dir := c.Project.SessionDir(asker.Path)
	if c.around.sessions == nil {
		c.around.sessions = c.Project.Sessions()
	}
	return lookUp(c, asker, subject, key{dir, reflect.TypeFor[T]()}, func() T { return find(c.around.sessions, dir, c.Settings(asker.Path)) })
}

// settingsFor is Settings, for a file that is to be checked again when they change.
func (c *Checker) settingsFor(asker *checked) *settings.Layers {
	c.around.dependOn(asker, placesOnly)
	return c.Settings(asker.Path)
}

// change forgets what other files would see of a change to one file. old is nil for a new file.
func (s *surroundings) change(old, now *checked, affected map[string]bool) {
	sameName := func(a, b Summary) bool { return a.Name == b.Name }
	switch {
	case old == nil, old.Kind != now.Kind, old.Exclusion != now.Exclusion:
		s.forgetAll(affected)
	case !old.IsMarkdown() && old.Text == now.Text:
	case !old.IsMarkdown(), !slices.EqualFunc(old.agents, now.agents, sameName), old.shownAs != now.shownAs, old.unlisted != now.unlisted:
		s.edited(now.File, affected)
	}
}

// edited forgets what rests on the text of one file.
func (s *surroundings) edited(file project.File, affected map[string]bool) {
	subject := catalog.NamesSkills
	switch {
	case file.Kind == catalog.Settings:
		s.forgetAnswers(affected)
		return
	case !file.IsMarkdown():
		s.forgetAll(affected)
		return
	case file.Kind.IsAgent():
		subject = catalog.NamesAgents
	case file.Kind.IsStyle():
		subject = catalog.NamesStyles
	}
	if s.sessions != nil && !s.sessions.Reread(file.Path) {
		s.sessions = nil
	}
	s.forget(subject, affected)
}

func (s *surroundings) forget(subject catalog.Subject, affected map[string]bool) {
	if s.about[subject] != nil {
		maps.Copy(affected, s.about[subject].askers)
		delete(s.about, subject)
	}
}

// forgetAnswers keeps the files that were read, which no setting changes.
func (s *surroundings) forgetAnswers(affected map[string]bool) {
	for subject := range s.about {
		s.forget(subject, affected)
	}
}

func (s *surroundings) forgetAll(affected map[string]bool) {
	s.sessions = nil
	s.forgetAnswers(affected)
}
