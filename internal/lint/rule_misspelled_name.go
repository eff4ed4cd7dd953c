package lint

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/project"
)

var misspelledName = &Rule{
	Name:    "misspelled-name",
	Summary: "A name is a near miss of an agent, a skill, an MCP server or an output style that exists.",
	Help: "A skill's `agent`, an agent's `skills` and `mcpServers`, and `agent` and `outputStyle` in settings are matched exactly, case included, and a miss is silent. " +
		"A style's `name` replaces its file's name, and a plugin's agents and styles need the plugin's prefix. " +
		"A name that is like none that cc-ls can find is not reported, since it may be defined elsewhere.",
	Example: skillExample("context: fork\nagent: explore", "context: fork\nagent: Explore"),
	kinds:   slices.Concat(agentKinds, skillKinds, settingsKinds),
	across:  (*Checker).checkUsedNames,
}

var withoutNamed = map[catalog.Subject]string{
	catalog.NamesAgents:  "Claude Code runs this in the general-purpose agent, since it finds no agent ",
	catalog.NamesSkills:  "this agent starts without a skill, since Claude Code finds none called ",
	catalog.NamesServers: "this agent starts without an MCP server, since Claude Code finds none called ",
	catalog.NamesStyles:  "Claude Code applies no output style, since it finds none called ",
}

func (c *Checker) checkUsedNames(file *checked) (found []Diagnostic) {
	for _, used := range file.uses {
		if used.of == catalog.NamesSkills && c.skillsCalled(file, used.Text) != nil {
			continue
		}
		names := inSession(c, file, used.of, func(sessions *project.Sessions, dir string, layers *settings.Layers) *knownNames {
			return c.namesOf(used.of, sessions, dir, layers)
		})
		meant := names.meant(used.Text)
		if meant == "" {
			continue
		}
		consequence := withoutNamed[used.of]
		if file.Kind == catalog.Settings && used.of == catalog.NamesAgents {
			consequence = "sessions start without that agent's prompt and limits, since Claude Code finds no agent "
		}
		d := Diagnostic{
			Span: used.Span, Severity: Warning, Effect: Ignored, Fixes: respellIn(file.Text, used.Span, used.Text, meant, false),
			Message: consequence + source.Quote(used.Text) + didYouMean(meant),
		}
		if path := names.paths[meant]; path != "" {
			d.Related = []Related{{Path: path, Message: "the file that has that name"}}
		}
		found = append(found, d)
	}
	return found
}

// knownNames are the names of one subject that a session has.
type knownNames struct {
	paths   map[string]string   // The file of each, if it has one.
	written map[string]string   // What people may write for each: itself, or its file's name, or it without a prefix.
	words   spelling.Dictionary // Made for the first name that is not known.
}

func (c *Checker) namesOf(of catalog.Subject, sessions *project.Sessions, dir string, layers *settings.Layers) *knownNames {
	names := &knownNames{paths: map[string]string{}, written: map[string]string{}}
	var others []string
	switch of {
	case catalog.NamesAgents:
		others = catalog.BuiltInAgents
		for _, definition := range sessions.Roster(dir, layers) {
			names.add(definition.Name, definition.Path)
		}
	case catalog.NamesSkills:
		for _, s := range sessions.Skills(dir, layers) {
			names.add(s.Name, s.Path)
		}
	case catalog.NamesStyles:
		others = catalog.BuiltInStyles
		for _, style := range sessions.Styles(dir, layers) {
			names.add(style.Name, style.Path)
		}
	default:
		for _, server := range c.Project.SessionServers(dir) {
			others = append(others, server.Name)
		}
	}
	for _, name := range others {
		names.add(name, "")
	}
	return names
}

func (n *knownNames) add(name, path string) {
	if _, taken := n.paths[name]; taken {
		return
	}
	n.paths[name], n.written[name] = path, name
	for _, form := range []string{name[strings.LastIndexByte(name, ':')+1:], lastName(filepath.ToSlash(path))} {
		if n.written[form] == "" && form != "" {
			n.written[form] = name
		}
	}
}

// lastName returns the name that a path, or a typed command, ends in.
func lastName(path string) string {
	path = strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(path, catalog.SkillFile), ".md"), "/")
	return path[strings.LastIndexByte(path, '/')+1:]
}

// meant returns the known name that an unknown one is meant as, or "".
func (n *knownNames) meant(name string) string {
	if _, exists := n.paths[name]; exists || strings.EqualFold(name, catalog.DefaultAlias) {
		return ""
	}
	if n.words == nil {
		n.words = spelling.NewDictionary(slices.Sorted(maps.Keys(n.written)))
	}
	name = lastName(name)
	near := n.words.NearMiss(name)
	// "db2" beside "db1" is another one, and "jira" beside "jora" may be.
	if !spelling.Same(name, near) && (withoutDigits(near) == withoutDigits(name) || !spelling.IsPlainTypo(name, near)) {
		return ""
	}
	return n.written[near]
}

func withoutDigits(name string) string {
	return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "")
}
