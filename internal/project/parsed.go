package project

import (
	"cmp"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/markdown"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
)

// Parsed is a file as a client of one version reads it.
type Parsed struct {
	*document.Document
	Agents []*agent.Agent // One for each of its Definitions, if the kind defines agents.
	Skill  skill.Skill    // If the kind defines one.

	// Name is what a session calls what the file defines, with any plugin's prefix. It is empty when that doesn't load.
	Name     string
	NameSpan source.Span // Of the "name" key's value, if the file has one.
}

// content is a text that was read, and what has been made of it.
type content struct {
	text string
	err  error

	mutex sync.Mutex
	// Only the last parse is kept whole, since a range of versions can ask for many.
	last     *Parsed
	lastHow  parseKey
	outlines []outline
}

// parseKey is all that a parse depends on besides the text.
type parseKey struct {
	path, top, plugin string
	kind              *catalog.Kind
	version           catalog.Version
}

// outline is what other files need of a parse.
type outline struct {
	how         parseKey
	name, alias string
	nameSpan    source.Span
	unlisted    skill.Unlisted
}

// Parse returns the file as a client of that version reads it. The result is shared, and must not be changed.
func (f *File) Parse(v catalog.Version) *Parsed {
	shared := f.shared()
	shared.mutex.Lock()
	defer shared.mutex.Unlock()
	return shared.parse(f, f.parseKey(v))
}

func (f *File) outline(v catalog.Version) outline {
	how := f.parseKey(v)
	shared := f.shared()
	shared.mutex.Lock()
	defer shared.mutex.Unlock()
	for _, known := range shared.outlines {
		if known.how == how {
			return known
		}
	}
	parsed := shared.parse(f, how)
	found := outline{how, parsed.Name, parsed.Skill.Alias, parsed.NameSpan, parsed.Skill.Unlisted}
	shared.outlines = append(shared.outlines, found)
	return found
}

func (f *File) parseKey(v catalog.Version) parseKey {
	return parseKey{f.Path, f.Top, f.Plugin.Name, f.Kind, v}
}

// shared returns the content that the file's copies share, unless this one has another text.
func (f *File) shared() *content {
	if f.content == nil || f.content.text != f.Text {
		return &content{text: f.Text}
	}
	return f.content
}

func (c *content) parse(f *File, how parseKey) *Parsed {
	if c.lastHow != how {
		c.last = f.parse(how.version)
		c.lastHow = how
	}
	return c.last
}

func (f *File) parse(v catalog.Version) *Parsed {
	parsed := &Parsed{Document: f.document(v)}
	if name := parsed.Root.Get("name"); name != nil {
		parsed.NameSpan = name.Span
	}
	switch f.Kind.Defines {
	case catalog.NamesAgents:
		f.readAgents(parsed)
	case catalog.NamesSkills:
		f.readSkill(parsed)
	case catalog.NamesStyles:
		f.readStyle(parsed)
	default:
	}
	return parsed
}

func (f *File) document(v catalog.Version) *document.Document {
	switch f.Kind.Syntax {
	case catalog.Frontmatter:
		return markdown.Read(f.Kind, f.Text, v)
	case catalog.PlainText:
		return &document.Document{Kind: f.Kind, Version: v, Text: f.Text, Loads: true}
	case catalog.OwnConfig:
		return &document.Document{Kind: f.Kind, Version: v, Text: f.Text}
	default:
		return document.ReadJSON(f.Kind, f.Text, v)
	}
}

func (f *File) readAgents(parsed *Parsed) {
	for _, definition := range parsed.Definitions() {
		parsed.Agents = append(parsed.Agents, agent.New(definition))
	}
	if !parsed.Loads || !f.IsMarkdown() {
		return
	}
	parsed.Name = f.AgentName(parsed.Agents[0])
	if f.Kind.InPlugin() {
		subfolders, _ := host.Below(f.Top, filepath.Dir(f.Path))
		if subfolders != "" {
			parsed.Name = strings.ReplaceAll(subfolders, "/", ":") + ":" + parsed.Name
		}
		parsed.Name = f.Plugin.Name + ":" + parsed.Name
	}
}

// AgentName returns the name that the file's agent has within its folder.
func (f *File) AgentName(a *agent.Agent) string { return cmp.Or(a.Name, f.stem()) }

func (f *File) readSkill(parsed *Parsed) {
	below, _ := host.Below(f.Top, f.Path)
	place := skill.Place{Kind: f.Kind, Plugin: f.Plugin.Name, Top: filepath.Base(f.Top), Path: below}
	parsed.Skill = skill.New(parsed.Document, place)
	if parsed.Skill.Loads {
		parsed.Name = parsed.Skill.Name
	}
}

func (f *File) readStyle(parsed *Parsed) {
	if !parsed.Loads {
		return
	}
	parsed.Name = cmp.Or(parsed.Value("name").Text, f.stem())
	if f.Kind.InPlugin() {
		parsed.Name = f.Plugin.Name + ":" + parsed.Name
	}
}

func (f *File) stem() string { return strings.TrimSuffix(filepath.Base(f.Path), ".md") }
