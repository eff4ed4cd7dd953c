package lint

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

// FixAll returns the text of a file with every certain fix made that gives the client nothing new to
// run or allow. It checks again after each round, so no fix meets a stale position.
// It changes nothing in the Checker, so calls may run side by side.
func (c *Checker) FixAll(path string) string {
	const maxRounds = 2 * maxDiagnostics
	current := c.files[path]
	file := current.File
	if len(current.own) == 0 || c.Ignores(path) {
		return file.Text
	}
	for range maxRounds {
		fixed, ok := c.fixOnce(file, c.finish(file, slices.Clone(current.own)))
		if !ok {
			break
		}
		changed := file
		changed.Text = fixed
		if current = c.check(changed); c.takesName(current) {
			break
		}
		file = changed
	}
	return file.Text
}

// takesName reports whether a fixed file now competes for a name that another file had to itself.
func (c *Checker) takesName(fixed *checked) bool {
	key, _ := fixed.nameKey()
	return len(c.byName[key]) > 0 && !slices.Contains(c.byName[key], fixed.Path)
}

// fixOnce makes all the fixes that don't touch each other or, if those aren't safe together, the first safe one.
func (c *Checker) fixOnce(file workspace.File, found []Diagnostic) (string, bool) {
	var together []source.Edit
	var alone [][]source.Edit
	for _, d := range found {
		if at := slices.IndexFunc(d.Fixes, func(fix Fix) bool { return fix.Certain }); at >= 0 {
			edits := d.Fixes[at].Edits
			alone = append(alone, edits)
			if !slices.ContainsFunc(edits, func(e source.Edit) bool { return touchesAny(e, together) }) {
				together = append(together, edits...)
			}
		}
	}
	for _, edits := range slices.Insert(alone, 0, together) {
		fixed := source.Apply(file.Text, edits)
		if fixed != file.Text && isSafe(file, fixed, c.Target.High) &&
			(c.Target.Low == c.Target.High || isSafe(file, fixed, c.Target.Low)) &&
			(c.Target.High >= catalog.Newest || isSafe(file, fixed, catalog.Newest)) {
			return fixed, true
		}
	}
	return "", false
}

func touchesAny(e source.Edit, others []source.Edit) bool {
	return slices.ContainsFunc(others, func(other source.Edit) bool {
		return e.Span.Start <= other.Span.End && other.Span.Start <= e.Span.End
	})
}

// isSafe reports whether a change breaks no working agent and switches on nothing that the client was ignoring.
func isSafe(file workspace.File, fixed string, v catalog.Version) bool {
	switch file.Kind {
	case workspace.Config:
		return true
	case workspace.Settings:
		before, after := settings.Parse(file.Text, v), settings.Parse(fixed, v)
		if before.Rejected() && !after.Rejected() {
			return !slices.ContainsFunc(catalog.GrantingSettings, func(key string) bool { return after.Root.Get(key) != nil })
		}
		return before.Rejected() == after.Rejected()
	case workspace.AgentsJSON:
		before, _, _ := agent.ParseJSON(file.Text, v)
		after, _, _ := agent.ParseJSON(fixed, v)
		for _, a := range after {
			at := slices.IndexFunc(before, func(b *agent.Agent) bool { return b.Name == a.Name })
			if at < 0 && !isSafeFor(&agent.Agent{}, a) || at >= 0 && !isSafeFor(before[at], a) {
				return false
			}
		}
		return true
	default:
		return isSafeFor(agent.Parse(file.Text, file.Format(), v), agent.Parse(fixed, file.Format(), v))
	}
}

func isSafeFor(before, after *agent.Agent) bool {
	if before.Loads && (!after.Loads || after.NothingResolves() && !before.NothingResolves()) {
		return false
	}
	if !after.Loads {
		return true
	}
	if !before.Loads {
		before = &agent.Agent{}
	}
	mode := after.Value("permissionMode")
	memoryAddsTools := after.ListsTools && after.Value("memory").OK && !before.Value("memory").OK && slices.ContainsFunc(catalog.MemoryTools,
		func(name string) bool {
			return !slices.ContainsFunc(after.Tools, func(e agent.Entry) bool { return e.Name() == name })
		})
	return (!mode.OK || mode == before.Value("permissionMode")) && !memoryAddsTools &&
		(after.ListsTools || !before.ListsTools) &&
		addsNone(before.Hooks.Active, after.Hooks.Active) && addsNone(before.Servers.Active, after.Servers.Active)
}

func addsNone(before, after []*jsontree.Value) bool {
	return len(after) == 0 || slices.EqualFunc(before, after, sameValue)
}
