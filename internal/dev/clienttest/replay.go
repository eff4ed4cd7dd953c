package clienttest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/project"
)

var agentTables = []string{"agents.jsonl", "agents-by-version.jsonl", "found.jsonl"}

// agentRow is a row of one of agentTables.
type agentRow struct {
	Name     string            `json:"name"`
	Client   string            `json:"client"`
	Outcome  string            `json:"outcome"`
	Expect   string            `json:"expect"`
	Evidence string            `json:"evidence"`
	Path     string            `json:"path"`
	Text     string            `json:"text,omitempty"`
	Base64   []byte            `json:"base64,omitempty"`
	Others   map[string]string `json:"others,omitempty"`
}

func (t trial) row(name string, version catalog.Version) agentRow {
	row := agentRow{
		Name: name, Client: version.String(), Outcome: "loads", Expect: "any", Path: ".claude/agents/" + name + ".md",
		Evidence: fmt.Sprintf("the client: %s; ours: %s", show(t.theirs), show(t.ours)),
	}
	if t.theirs == (reading{}) {
		row.Outcome = "skipped"
		row.Expect = "error"
	}
	if utf8.ValidString(t.text) {
		row.Text = t.text
	} else {
		row.Base64 = []byte(t.text)
	}
	return row
}

func show(r reading) string {
	if r == (reading{}) {
		return "skipped"
	}
	return fmt.Sprintf("name %#q, description %#q, tools %#q, model %#q", r.Name, r.Description, r.Tools, r.Model)
}

// readRows returns the rows of the tables that were observed on this release. A release that is
// newer than the catalog gets those of the catalog's newest too.
func readRows[Row any](s *suite, tables ...string) ([]Row, error) {
	return rowsOf[Row](s, []catalog.Version{s.Release.Version, min(s.Release.Version, catalog.Newest)}, tables...)
}

// rowsOf returns the rows of the tables that were observed on any of the versions.
func rowsOf[Row any](s *suite, versions []catalog.Version, tables ...string) ([]Row, error) {
	var rows []Row
	for _, table := range tables {
		data, err := os.ReadFile(filepath.Join(s.Tables, table))
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(data) {
			var row Row
			var observed struct{ Client string }
			if err := cmp.Or(json.Unmarshal(line, &row), json.Unmarshal(line, &observed)); err != nil {
				return nil, fmt.Errorf("%s: %w", table, err)
			}
			version, _ := catalog.ParseVersion(observed.Client)
			if slices.Contains(versions, version) {
				rows = append(rows, row)
			}
		}
	}
	return rows, nil
}

// replay checks that the client still loads, or skips, each row's file. An older release has few
// rows or none, so it gets the newest one's files too, with the outcomes that our model gives.
func (s *suite) replay() error {
	rows, err := readRows[agentRow](s, agentTables...)
	if err != nil {
		return err
	}
	if s.Release.Version >= catalog.Newest {
		return s.hold(rows, "rows")
	}
	var recorded error
	if len(rows) > 0 {
		recorded = s.hold(rows, "rows")
	}
	if rows, err = rowsOf[agentRow](s, []catalog.Version{catalog.Newest}, agentTables...); err != nil {
		return err
	}
	for i := range rows {
		if rows[i].Outcome, err = rows[i].predict(s.Release.Version); err != nil {
			return err
		}
	}
	rows = slices.DeleteFunc(rows, func(row agentRow) bool { return row.Outcome == "" })
	return errors.Join(recorded, s.hold(rows, "outcomes from our model"))
}

// predict says whether our model of a release finds an agent in the row's file. The outcome is
// empty where that depends on the order in which the disk lists two files.
func (r agentRow) predict(version catalog.Version) (outcome string, err error) {
	root, err := os.MkdirTemp("", "row-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(root)) }()
	folders := client.Sandbox{Home: filepath.Join(root, "home"), Project: filepath.Join(root, "project")}
	own := map[string]string{".git/HEAD": "", r.Path: r.Text + string(r.Base64)}
	if err := errors.Join(folders.Write(r.Others), folders.Write(own)); err != nil {
		return "", err
	}
	h := host.Host{Dir: folders.Project, Env: []string{"HOME=" + folders.Home}}
	path := h.Abs(r.Path)
	snapshot := project.Open(h, h.Dir)
	file, found := snapshot.Load(snapshot.Classify(path))
	if !found || snapshot.Define(&file, version) == nil {
		return "skipped", nil
	}
	agent := snapshot.Define(&file, version)
	names := snapshot.Session(h.Dir, version).Names(catalog.NamesAgents)
	for _, each := range append(names.Namesakes(agent), agent) {
		if _, isGuess := names.Winner(each, agent.Name); isGuess {
			return "", nil
		}
	}
	if called := names.Called(agent.Name); len(called) > 0 && called[0].File.Path == path {
		return "loads", nil
	}
	return "skipped", nil
}

// hold fails unless there are rows, and the client bears out each.
func (s *suite) hold(rows []agentRow, noun string) error {
	if len(rows) == 0 {
		return errors.New("the tables have no rows for this release")
	}
	// Rows with the same other files and the same outcome can share a project.
	groups := map[string][]agentRow{}
	for _, row := range rows {
		key := fmt.Sprint(row.Others, row.Outcome == "skipped")
		groups[key] = append(groups[key], row)
	}
	var wrong []agentRow
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		found, err := s.wrongRows(groups[key])
		if err != nil {
			return err
		}
		wrong = append(wrong, found...)
	}
	s.printf("%d of %d %s hold", len(rows)-len(wrong), len(rows), noun)
	for _, row := range wrong {
		s.printf("%s: no longer %q", row.Name, row.Outcome)
	}
	if len(wrong) > 0 {
		return fmt.Errorf("%d %s do not hold", len(wrong), noun)
	}
	return nil
}

// wrongRows counts the agents that a group of rows adds to its other files, and halves the group
// until that is as many as its outcome says.
func (s *suite) wrongRows(group []agentRow) ([]agentRow, error) {
	var before []reading
	files := map[string]string{}
	maps.Copy(files, group[0].Others)
	if len(files) > 0 {
		var err error
		if before, err = s.load(files); err != nil {
			return nil, err
		}
	}
	want := 0
	for _, row := range group {
		files[row.Path] = row.Text + string(row.Base64)
		if row.Outcome != "skipped" {
			want++
		}
	}
	agents, err := s.load(files)
	added := slices.DeleteFunc(agents, func(agent reading) bool { return slices.Contains(before, agent) })
	switch {
	case err != nil || len(added) == want:
		return nil, err
	case len(group) == 1:
		return group, nil
	}
	first, err := s.wrongRows(group[:len(group)/2])
	if err != nil {
		return nil, err
	}
	second, err := s.wrongRows(group[len(group)/2:])
	return slices.Concat(first, second), err
}
