package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

// choices has the paths of the files that choose something by name, as the "agent" setting does.
// A name counts in any spelling, and with any prefix.
type choices map[string][]string

func choiceKey(name string) string { return spelling.Fold(lastName(name)) }

// ChosenBy returns the path of another file that chooses a definition by its name, or "". That file
// need not be in force: it may be skipped, or serve another folder.
func (s Session) ChosenBy(d *Definition) string {
	key := choiceKey(d.Name)
	paths := slices.Clone(s.snapshot.ownChoices(s.Version)[key])
	for _, session := range s.withOthersThatLoad(d) {
		paths = append(paths, session.choices()[key]...)
	}
	for _, path := range paths {
		if !host.SamePath(path, d.File.Path) {
			return path
		}
	}
	return ""
}

// withOthersThatLoad adds a session in each folder where the user is known to work, and would get the definition.
func (s Session) withOthersThatLoad(d *Definition) []Session {
	sessions := []Session{s}
	here := []string{s.snapshot.Host.Dir}
	for _, dir := range slices.Concat(here, settings.StateProjects(s.statePath())) {
		dir = s.snapshot.Host.Abs(dir)
		if d.Scope == catalog.UserScope || host.Within(s.snapshot.Root, dir) {
			sessions = append(sessions, s.snapshot.Session(dir, s.Version))
		}
	}
	return sessions
}

// ownChoices returns those of all the project's files, and the user's.
func (s *Snapshot) ownChoices(v catalog.Version) choices {
	return s.chosen.get(v, func() choices {
		files := append(s.Discover(s.Root), s.DiscoverUsers()...)
		found := choices{}
		for _, file := range s.LoadAll(files) {
			found.add(file.Path, file.Parse(v).Document)
		}
		return found
	})
}

// choices returns those of the session's settings, skills, agents and installed plugins, wherever they lie.
func (s Session) choices() choices { return s.snapshot.chosenIn.get(s, s.readChoices) }

func (s Session) readChoices() choices {
	found := choices{}
	layers := s.Settings()
	for _, layer := range slices.Concat(layers.Files, layers.Skipped) {
		found.add(layer.Path, layer.Document)
	}
	for _, kind := range []*catalog.Kind{catalog.Skill, catalog.Command, catalog.Agent} {
		for _, file := range s.Files(kind) {
			found.add(file.Path, file.Parse(s.Version).Document)
		}
	}
	for _, plugin := range slices.Concat(s.installedPlugins(), s.pluginsAmongSkills()) {
		for _, kind := range []*catalog.Kind{catalog.PluginSettings, catalog.PluginManifest} {
			path := filepath.Join(plugin.dir, kind.Places[0].Path)
			found.add(path, s.snapshot.parseAt(path, kind, s.Version).Document)
		}
	}
	return found
}

func (c choices) add(path string, d *document.Document) {
	for _, name := range chosenIn(d) {
		key := choiceKey(name)
		c[key] = append(c[key], path)
	}
}

func chosenIn(d *document.Document) (names []string) {
	otherSyntaxes := []catalog.Syntax{catalog.Frontmatter, catalog.PlainText, catalog.OwnConfig}
	isJSON := !slices.Contains(otherSyntaxes, d.Kind.Syntax)
	if isJSON && d.Root == nil { // It doesn't parse, so any text in it may be a name.
		return strings.FieldsFunc(d.Text, func(r rune) bool { return strings.ContainsRune("\"'“”{}[]:,\r\n", r) })
	}
	for _, mention := range Mentions(d) {
		if mention.field != nil {
			names = append(names, mention.Name)
		}
	}
	return names
}
