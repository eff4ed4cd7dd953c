package history

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// Verdict says what became of an agent's autoCompactWindow.
type Verdict string

// The verdicts.
const (
	TookEffect   Verdict = "took-effect"
	NeverReached Verdict = "never-reached"
	Passed       Verdict = "passed"        // Without a compaction.
	ChangedSince Verdict = "changed-since" // The run doesn't fit a definition that is newer than it.
	NoWindow     Verdict = "no-window"
)

// Agent sums up the runs of one agent in one project.
type Agent struct {
	Name    string  `json:"name"`
	Project string  `json:"project"`
	Path    string  `json:"path,omitempty"`
	Window  int64   `json:"window,omitzero"`
	Runs    int     `json:"runs"`
	Peak    int64   `json:"peakTokens"`
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"`
}

// judge sums up the runs of each agent. project is empty when they may be of several.
func (p present) judge(conversations []*conversation, project string) []Agent {
	type identity struct{ name, project, path string }
	paths := p.host.PathRules
	runsOf := map[identity][]*conversation{}
	for _, c := range conversations {
		if c.agentID != "" {
			agent := identity{c.agent, paths.Key(cmp.Or(project, c.dir)), paths.Key(p.definition(c).path)}
			runsOf[agent] = append(runsOf[agent], c)
		}
	}
	var agents []Agent
	for _, runs := range runsOf {
		defined := p.definition(runs[0])
		agent := Agent{
			Name:    runs[0].agent,
			Project: cmp.Or(project, runs[0].dir),
			Path:    defined.path,
			Window:  defined.window,
		}
		agents = append(agents, p.sumUp(agent, runs))
	}
	slices.SortFunc(agents, func(a, b Agent) int {
		return cmp.Or(cmp.Compare(a.Project, b.Project), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Path, b.Path))
	})
	return agents
}

// sumUp gives an agent the verdict of its last run that tested the window, or else of its largest.
func (p present) sumUp(agent Agent, runs []*conversation) Agent {
	largest := slices.MaxFunc(runs, func(a, b *conversation) int { return cmp.Compare(a.peak, b.peak) })
	agent.Runs = len(runs)
	agent.Peak = largest.peak
	agent.Verdict, agent.Detail = p.judgeRun(largest)
	passed := 0
	for _, run := range runs {
		verdict, detail := p.judgeRun(run)
		if verdict == TookEffect || verdict == Passed {
			agent.Verdict, agent.Detail = verdict, detail
		}
		if verdict == Passed {
			passed++
		}
	}
	if passed > 0 && agent.Verdict == TookEffect {
		agent.Detail += fmt.Sprintf("; %s went past it", source.Count(passed, "earlier run"))
	}
	return agent
}

func (p present) judgeRun(run *conversation) (Verdict, string) {
	defined := p.definition(run)
	switch {
	case p.isGone(run):
		return NoWindow, "no file defines it now"
	case defined.path == "":
		return NoWindow, "it is built in"
	case defined.window == 0:
		return NoWindow, "it sets no valid autoCompactWindow"
	}
	return p.judgeWindow(run, defined)
}

// judgeWindow holds a run against the window that its agent's file has now.
func (p present) judgeWindow(run *conversation, defined definition) (Verdict, string) {
	intended := p.threshold(run, run.askedModel, catalog.Newest)
	limit := defined.window - intended.ReplyReserve - catalog.SummaryReserve
	if intended.PercentDecides && intended.Window.Source == compaction.FromAgent {
		limit = intended.CompactsAt
	}
	var compactedAt int64
	for _, c := range run.compactions {
		if c.Kind == Auto {
			compactedAt = max(compactedAt, c.Before)
		}
	}
	changed := defined.modified.After(run.start)
	threshold := source.Thousands(limit)
	size := source.Thousands(compactedAt)
	beyond := source.Thousands(run.peak) + " tokens, beyond " + threshold
	switch {
	case run.client() < catalog.AgentWindow && max(run.carried, compactedAt) >= limit:
		cause := fmt.Sprintf("Claude Code %s ignores the key, which needs %s", run.version, catalog.AgentWindow)
		return Passed, beyond + "; " + cause
	case run.carried >= limit:
		return p.explainPassing(run, beyond, changed)
	case compactedAt >= limit:
		return TookEffect, "compacted at " + size + ", for a threshold of " + threshold
	case compactedAt > 0 && intended.Window.Source != compaction.FromAgent:
		inForce := source.Thousands(intended.Window.Tokens)
		return NeverReached, "the window in force, " + inForce + ", is not above its own"
	case compactedAt > 0 && changed:
		return ChangedSince, "compacted at " + size + ", before its file was last changed"
	case compactedAt > 0:
		return NeverReached, "something else made it compact at " + size + ", below " + threshold
	case run.peak >= limit:
		return NeverReached, "it finished with the reply that crossed " + threshold
	}
	return NeverReached, "it would compact at " + threshold
}

func (p present) explainPassing(run *conversation, beyond string, changed bool) (Verdict, string) {
	then := p.threshold(run, run.askedModel, run.client())
	switch {
	case then.OffBy.IsSet():
		return Passed, beyond + "; " + then.OffBy.Name + " turns compaction off"
	case then.Window.Source == compaction.FromVariable && run.client() < catalog.AgentWindowBeatsEnv:
		return Passed, fmt.Sprintf("%s; on Claude Code %s, %s beats the key", beyond, run.version, then.Window.By.Name)
	case changed:
		return ChangedSince, beyond + ", but before its file was last changed"
	}
	return Passed, beyond + "; the session likely had other settings or flags, or the summary request failed"
}
