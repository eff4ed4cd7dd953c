package lint

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Checker keeps the diagnostics of a project's files, and redoes only what a change touches.
// Make a new one when the configuration or the target changes. It is not safe for concurrent use.
type Checker struct {
	Project *project.Project
	Config  *config.Config
	Target  config.Target

	files  map[string]*checked
	byName map[nameKey][]string        // Paths, in order.
	layers map[string]*settings.Layers // By the folder in which a session starts.

	around surroundings

	neighbours *neighbours
}

// checked is what is kept of a file: no more than the rules across files need.
type checked struct {
	project.File
	own           []Diagnostic
	agents        []Summary
	namesMCPTools bool // In its frontmatter.
	naming
}

// Summary is an agent that loads.
type Summary struct {
	Name     string
	NameSpan source.Span

	model      string
	window     int64
	windowSpan source.Span
}

// New returns a Checker that has no files yet.
func New(snapshot *project.Project, cfg *config.Config, target config.Target) *Checker {
	return &Checker{
		Project: snapshot, Config: cfg, Target: target,
		files: map[string]*checked{}, byName: map[nameKey][]string{}, layers: map[string]*settings.Layers{},
		around: surroundings{about: map[catalog.Subject]*lookUps{}}, neighbours: &neighbours{},
	}
}

// Update checks new or changed files, and returns the paths whose diagnostics may have changed.
func (c *Checker) Update(files ...project.File) []string {
	results := make([]*checked, len(files))
	host.InParallel(len(files), func(i int) { results[i] = c.check(files[i]) })
	affected := map[string]bool{}
	names := map[nameKey]bool{}
	for _, result := range results {
		c.around.change(c.files[result.Path], result, affected)
		c.forget(result.Path, affected, names)
		c.files[result.Path] = result
		if key, named := result.nameKey(); named {
			at, _ := slices.BinarySearch(c.byName[key], result.Path)
			c.byName[key] = slices.Insert(c.byName[key], at, result.Path)
			names[key] = true
		}
		if result.Kind == catalog.Settings {
			c.settingsChanged(affected)
		}
	}
	return c.withNamesakes(affected, names)
}

// Remove forgets a file, and returns the paths whose diagnostics may have changed.
func (c *Checker) Remove(path string) []string {
	affected, names := map[string]bool{}, map[nameKey]bool{}
	c.around.forgetAll(affected)
	c.forget(path, affected, names)
	return c.withNamesakes(affected, names)
}

// Refresh takes note that anything which is not among the Checker's files may have changed.
func (c *Checker) Refresh() {
	c.around.forgetAll(map[string]bool{})
	clear(c.layers)
	c.neighbours = &neighbours{}
}

// Edited takes note that the text of a file which is not among the Checker's has changed, and
// returns the paths whose diagnostics may have changed.
func (c *Checker) Edited(file project.File) []string {
	affected := map[string]bool{}
	c.neighbours = &neighbours{}
	if c.around.edited(file, affected); !file.IsMarkdown() {
		c.settingsChanged(affected)
	}
	return slices.Sorted(maps.Keys(affected))
}

func (c *Checker) settingsChanged(affected map[string]bool) {
	c.around.forgetAnswers(affected)
	if len(c.layers) == 0 {
		return
	}
	clear(c.layers)
	for path, file := range c.files {
		if file.Kind == catalog.Settings || slices.ContainsFunc(file.agents, func(a Summary) bool { return a.window > 0 }) {
			affected[path] = true
		}
	}
}

func (c *Checker) forget(path string, affected map[string]bool, names map[nameKey]bool) {
	affected[path] = true
	c.neighbours = &neighbours{}
	old := c.files[path]
	if old == nil {
		return
	}
	delete(c.files, path)
	if key, named := old.nameKey(); named {
		names[key] = true
		if c.byName[key] = slices.DeleteFunc(c.byName[key], func(p string) bool { return p == path }); len(c.byName[key]) == 0 {
			delete(c.byName, key)
		}
	}
	if old.Kind == catalog.Settings {
		c.settingsChanged(affected)
	}
}

func (c *Checker) withNamesakes(affected map[string]bool, names map[nameKey]bool) []string {
	for key := range names {
		for _, path := range c.byName[key] {
			affected[path] = true
		}
	}
	return slices.Sorted(maps.Keys(affected))
}

// Paths returns the paths of all the files, in order.
func (c *Checker) Paths() []string { return slices.Sorted(maps.Keys(c.files)) }

// File returns a file as it was last checked, and the agents that it gives on the target's newest version.
func (c *Checker) File(path string) (file project.File, agents []Summary, ok bool) {
	if found := c.files[path]; found != nil {
		return found.File, found.agents, true
	}
	return project.File{}, nil, false
}

// Ignores reports whether the configuration leaves a path unchecked.
func (c *Checker) Ignores(path string) bool {
	return host.Within(c.Project.Root, path) && c.Config.Ignores(strings.TrimLeft(filepath.ToSlash(path[len(c.Project.Root):]), "/"))
}

// Settings returns the settings of a session that has the agents of a file.
func (c *Checker) Settings(path string) *settings.Layers {
	dir := c.Project.SessionDir(path)
	if c.layers[dir] == nil {
		c.layers[dir] = settings.Load(c.Project.Host, dir, c.Target.High, c.Project.Read)
	}
	return c.layers[dir]
}

// OwnDiagnostics returns what is wrong with a file whatever the other files are.
func (c *Checker) OwnDiagnostics(path string) []Diagnostic { return c.files[path].own }

// Diagnostics returns what is wrong with a file, in the order of the text.
func (c *Checker) Diagnostics(path string) []Diagnostic {
	file := c.files[path]
	if file == nil || c.Ignores(path) {
		return nil
	}
	found := slices.Clone(file.own)
	for _, rule := range Rules {
		if rule.across == nil || !slices.Contains(rule.kinds, file.Kind) {
			continue
		}
		for _, d := range rule.across(c, file) {
			d.Rule = rule.Name
			if d = configure(d, c.Config, file.File); !d.silenced {
				found = append(found, d)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

func (c *Checker) check(file project.File) *checked {
	newest := c.runPass(file, c.Target.High)
	all := []versionRun{{c.Target.High, c.Target.High, newest.found}}
	if low := c.Target.Low; low != c.Target.High {
		on := func(v catalog.Version) []Diagnostic { return c.runPass(file, v).found }
		all = splitVersions(versionRun{low, low, on(low)}, all[0], on)
	}
	result := &checked{File: file, own: mergeVersions(all, c.Target), naming: namingOf(newest)}
	result.namesMCPTools = strings.Contains(newest.Header.In(newest.Text), agent.MCPPrefix)
	for _, a := range newest.agents {
		if a.Loads {
			result.agents = append(result.agents, summarise(file, a))
		}
	}
	return result
}

func (c *Checker) runPass(file project.File, v catalog.Version) *pass {
	p := &pass{file: file, config: c.Config, known: c.Target.Known(), atRoot: filepath.Dir(file.Path) == c.Project.Root}
	if !file.IsMarkdown() {
		p.trust = c.Project.Trust(file.Path)
	}
	p.run(v)
	return p
}

func summarise(file project.File, a *agent.Agent) Summary {
	summary := Summary{Name: file.AgentName(a), NameSpan: a.NameSpan, model: a.Model, window: a.Window}
	if a.Window > 0 {
		summary.windowSpan = a.Root.Get(catalog.KeyWindow).Span
	}
	return summary
}

// Text returns the text of a file that a diagnostic points at, which may not be one of the
// Checker's. It is empty when the file can't be read.
func (c *Checker) Text(path string) string {
	if file := c.files[path]; file != nil {
		return file.Text
	}
	text, _ := c.Project.Read(path)
	return text
}
