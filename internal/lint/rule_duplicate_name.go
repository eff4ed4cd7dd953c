package lint

import (
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

var duplicateName = &Rule{
	Name:    "duplicate-name",
	Summary: "Two files give the same name, and one of them loses it.",
	Help: "Of two agents in one folder only one loads: on newer clients the last path in byte order, and on older ones or in a plugin whichever the file system lists. " +
		"An agent that replaces one from another folder, such as the user's, is not a mistake; `cc-ls explain` shows those. " +
		"A skill wins over a command, but in a plugin the command wins. The user's skill or command wins over the project's. " +
		"A folder's name wins over another skill's `name`.",
	Example: Example{
		Path: ".claude/agents/old.md", Wrong: agentWith("model: haiku"),
		Right:      "---\nname: quick-reviewer\ndescription: Reviews code\nmodel: haiku\n---\nReview the change.\n",
		BesidePath: examplePath, BesideText: agentWith("model: opus"),
	},
	kinds:  append([]*catalog.Kind{catalog.Agent, catalog.PluginAgent, catalog.Style, catalog.PluginStyle}, skillKinds...),
	across: (*Checker).checkName,
}

// nameKey is a name within the folder in which it must be unique.
type nameKey struct{ folder, name string }

func (f *checked) nameKey() (nameKey, bool) {
	if f.shownAs != "" {
		return nameKey{f.Owner() + "/" + f.Kind.Noun, f.shownAs}, true
	}
	if f.Kind == catalog.AgentsJSON || len(f.agents) == 0 {
		return nameKey{}, false
	}
	return nameKey{f.Folder, f.agents[0].Name}, true
}

func (c *Checker) checkName(file *checked) []Diagnostic {
	if !file.Kind.IsAgent() {
		return c.checkSkillName(file)
	}
	const mostLinks = 10
	key, _ := file.nameKey()
	paths := c.byName[key]
	if len(paths) < 2 {
		return nil
	}
	// A file that two links lead to loads once. Its last path stands for it.
	isSame := func(a, b string) bool { return c.files[a].Text == c.files[b].Text && c.Project.SameFile(a, b) }
	last := paths[len(paths)-1]
	if file.Path != last && isSame(file.Path, last) {
		return nil
	}
	if file.Path == last {
		if paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path != last && isSame(path, last) }); len(paths) < 2 {
			return nil
		}
	}
	d := Diagnostic{Span: file.agents[0].NameSpan, Severity: Error, Effect: Skipped}
	link := func(path, message string) string {
		d.Related = append(d.Related, Related{path, c.files[path].agents[0].NameSpan, message})
		inFolder, _ := filepath.Rel(file.Folder, path) // Both are absolute.
		return source.Printable(filepath.ToSlash(inFolder))
	}
	name, winner := source.Quote(key.name), last
	isOrdered := file.Kind == catalog.Agent && c.Target.Low >= catalog.LastPathWins
	switch {
	case file.Path == winner:
		for _, other := range paths[:min(mostLinks, len(paths)-1)] {
			link(other, "another agent of this name")
		}
		d.Severity, d.Effect, d.Message = Info, None, "another file also has the name "+name+", and this one wins"
		if !isOrdered {
			d.Message = "another file also has the name " + name + ", and either may win"
		}
	case isOrdered:
		d.Message = "Claude Code won't load this agent: " + link(winner, "the agent that wins") + " also has the name " + name + ", and the last path wins; rename one"
	default:
		d.Message = "Claude Code loads only one of this agent and " + link(winner, "the other agent") + ", as both have the name " + name + ", and either may win; rename one"
	}
	return []Diagnostic{d}
}
