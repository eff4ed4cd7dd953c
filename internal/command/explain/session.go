package explain

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

const mainName = "main"

// Question is what to explain, of a session that starts in the working folder.
type Question struct {
	Target config.Target // Of a range, the newest version is explained.
	Model  string        // In place of the main conversation's, as for claude --model.
	Agent  string        // The one agent to explain step by step, or "main".
}

// session is what a client knows when it starts.
type session struct {
	*settings.Layers
	snapshot    *project.Snapshot
	sees        project.Session
	target      config.Target // One version.
	agents      []*subagent
	skills      []*project.Definition
	mainModel   string             // Beats the model that settings name.
	mainModelBy compaction.Setting // Set when that is the model of the agent that runs as the main conversation.
}

// Answer works out the report. It fails only when the question names an agent that is not there.
func Answer(snapshot *project.Snapshot, q Question) (*Report, error) {
	s := newSession(snapshot, q)
	rows := []row{s.row(nil)}
	for _, agent := range s.agents {
		rows = append(rows, s.row(agent))
	}
	report := &Report{
		ClaudeVersion: s.Version.String(),
		VersionFrom:   q.Target.Source,
		Main:          s.conversation(rows[0]),
		Agents:        []Conversation{},
		Idle:          s.idle(rows[0]),
		Instructions:  s.instructions(),
		StatusLine:    s.statusLine(),
		SkillListing:  s.skillListing(rows[0].Model),
	}
	report.Droppable = s.droppable(report.Instructions)
	report.Provider, report.ProviderBy = s.provider()
	if q.Target.Open || q.Target.Low != q.Target.High {
		report.VersionFrom = fmt.Sprintf("the newest of %s, from %s", q.Target, q.Target.Source)
	}
	if q.Agent != "" {
		asked, err := find(rows, q.Agent)
		if err != nil {
			return nil, err
		}
		rows = []row{asked}
	}
	for _, r := range rows {
		if r.agent != nil {
			report.Agents = append(report.Agents, s.conversation(r))
		}
	}
	if q.Agent != "" {
		report.focus = &report.Main
		if rows[0].agent != nil {
			report.focus = &report.Agents[0]
		}
		report.focus.Detail = s.detail(rows[0])
	}
	report.Notes = s.notes(rows)
	report.Ineffective = s.ineffective(rows)
	report.ToChange = s.toChange(rows[0])
	return report, nil
}

func newSession(snapshot *project.Snapshot, q Question) *session {
	h := snapshot.Host
	sees := snapshot.Session(h.Dir, q.Target.High)
	s := &session{Layers: sees.Settings(), snapshot: snapshot, sees: sees, mainModel: q.Model}
	s.target = config.Target{Low: s.Version, High: s.Version, Source: q.Target.Source}
	s.skills = sees.Names(catalog.NamesSkills).All()
	for _, definition := range sees.Names(catalog.NamesAgents).All() {
		agent := newSubagent(definition)
		s.agents = append(s.agents, agent)
		model := agent.Agent.Model
		runsMain := q.Model == "" && agent.Name == s.Get(catalog.KeyAgent).Value
		namesModel := model != "" && !strings.EqualFold(model, catalog.InheritModel)
		if runsMain && namesModel {
			s.mainModel = model
			s.mainModelBy = agent.model
		}
	}
	// Managed agents win names, but are not what people come to see.
	slices.SortStableFunc(s.agents, func(a, b *subagent) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Name, b.Name))
	})
	return s
}

func (s *session) provider() (name string, by Origin) {
	switch provider, chosenBy := s.Provider(); {
	case !provider.IsAnthropic():
		return provider.Name, s.origin(chosenBy)
	case s.UsesGateway():
		return "a gateway", s.origin(s.Get(catalog.EnvBaseURL))
	}
	return "Anthropic", Origin{}
}

// find returns the conversation of that name. A plugin's agent may be named without its prefix.
func find(rows []row, name string) (row, error) {
	names := []string{mainName}
	var alike []row
	for _, r := range rows[1:] {
		if r.agent.Name == name {
			return r, nil
		}
		names = append(names, r.agent.Name)
		if strings.HasSuffix(":"+strings.ToLower(r.agent.Name), ":"+strings.ToLower(name)) {
			alike = append(alike, r)
		}
	}
	switch {
	case name == mainName:
		return rows[0], nil
	case len(alike) == 1:
		return alike[0], nil
	case len(alike) > 1:
		names = names[:0]
		for _, r := range alike {
			names = append(names, r.agent.Name)
		}
		return row{}, fmt.Errorf("several agents are named %s; name one of them: %s",
			source.Quote(name), source.Either(names))
	case slices.Contains(catalog.BuiltInAgents, name):
		return row{}, fmt.Errorf("%s is built into Claude Code, so there is no file to explain", source.Quote(name))
	}
	const most = 10
	if len(names) > most {
		names = append(names[:most], "…")
	}
	return row{}, fmt.Errorf(
		"no agent named %s loads here (there are: %s); if its file exists, cc-ls check says why it is skipped",
		source.Quote(name), strings.Join(names, ", "))
}

func (s *session) origin(setting compaction.Setting) Origin {
	origin := Origin{Name: setting.Name, Path: s.show(setting.Path), Line: setting.Line}
	if setting.Model != "" && setting.Name == catalog.KeyWindow {
		origin.Name = catalog.KeyModelSettings + "." + setting.Model
	}
	return origin
}

// show shortens a path: relative within the project, else from the home folder.
func (s *session) show(path string) string {
	h := s.snapshot.Host
	switch {
	case host.Within(s.snapshot.Root, path):
		return h.Rel(path)
	case host.Within(h.Home(), path):
		return "~/" + host.Host{Dir: h.Home()}.Rel(path)
	}
	return filepath.ToSlash(path)
}
