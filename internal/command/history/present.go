package history

import (
	"os"
	"slices"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/project"
)

// present is the settings and agents as they are now, which is all that is known of how they were.
type present struct {
	host     host.Host
	settings map[place]*settings.Layers
	agents   map[string]map[string]definition // By folder, then by name.
}

type place struct {
	dir     string
	version catalog.Version
}

// definition is the zero value for an agent that has no file.
type definition struct {
	path     string
	window   int64
	modified time.Time
}

func newPresent(h host.Host) present {
	return present{h, map[place]*settings.Layers{}, map[string]map[string]definition{}}
}

func (p present) layers(dir string, version catalog.Version) *settings.Layers {
	at := place{dir, version}
	if p.settings[at] == nil {
		p.settings[at] = settings.Load(p.host, dir, version, nil)
	}
	return p.settings[at]
}

func (p present) definition(run *conversation) definition {
	if p.agents[run.dir] == nil && run.dir != "" {
		byName := map[string]definition{}
		snapshot := project.Open(p.host, project.Root(p.host, run.dir))
		for _, d := range snapshot.Session(run.dir, catalog.Newest).Names(catalog.NamesAgents).All() {
			if info, err := os.Stat(d.File.Path); err == nil {
				byName[d.Name] = definition{d.File.Path, d.Parsed().Agents[0].Window, info.ModTime()}
			}
		}
		p.agents[run.dir] = byName
	}
	return p.agents[run.dir][run.agent]
}

// isGone reports whether a subagent ran from a definition that can't be found, so that its window is unknown.
func (p present) isGone(c *conversation) bool {
	return c.agentID != "" && p.definition(c).path == "" && !slices.Contains(catalog.BuiltInAgents, c.agent)
}

// threshold says when the conversation would compact with that model, on a client of that version.
func (p present) threshold(c *conversation, model string, version catalog.Version) compaction.Result {
	layers := p.layers(c.dir, version)
	if c.agentID == "" {
		return layers.Recorded(model, c.peak)
	}
	return layers.AsItRan().Subagent(c.mainModel, c.withSuffix(model), p.definition(c).window)
}
