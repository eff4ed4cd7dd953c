package clienttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// repair is a damaged file that the fixer has changed.
type repair struct {
	generate.Damaged
	fixed string
}

func (r repair) harm(what string) error {
	return fmt.Errorf("%s\ndamaged: %q\n  fixed: %q", what, r.Text, r.fixed)
}

// fixes has the client confirm that the fixer does no harm.
func (s *suite) fixes() error {
	generator := generate.New(s.Seed)
	agents, agentErr := fixEach(catalog.Agent, s.Release.Version, s.Files, generator.DamagedAgent)
	settings, settingsErr := fixEach(catalog.Settings, s.Release.Version, s.Files, generator.DamagedSettings)
	s.printf("of %d damaged agent files %d were changed, and of as many settings files %d (seed %d)", s.Files, len(agents), len(settings), s.Seed)
	return errors.Join(agentErr, settingsErr, harmToAgents(agents, s.readAgents), harmToSettings(settings, s.readSettings))
}

func (s *suite) readAgents(templates []string) (readings []reading, err error) {
	trials, err := s.try(templates, true)
	for _, t := range trials {
		readings = append(readings, t.theirs)
	}
	return readings, err
}

func (s *suite) readSettings(texts []string) (taken []string, err error) {
	reader, err := s.Release.NewSettingsReader()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	readings, err := reader.Read(texts)
	for _, r := range readings {
		text, _ := json.Marshal(r.Kept) // It came from JSON.
		taken = append(taken, string(text))
	}
	return taken, err
}

// fixEach runs the fixer on damaged files, and returns those that it changes. The error has the
// promises that it breaks, as far as our model can tell.
func fixEach(kind *catalog.Kind, v catalog.Version, count int, next func() generate.Damaged) (repairs []repair, err error) {
	root, err := os.MkdirTemp("", "fixes")
	if err != nil {
		return nil, err
	}
	defer os.Remove(root)
	checker := rules.NewChecker(project.Open(host.Host{}, root), &config.Config{}, config.Target{Low: v, High: v})
	file := project.File{Path: filepath.Join(root, "file"), Kind: kind}
	fix := func(text string) string {
		if change := checker.Fix(file.With(text), checker.Check(file.With(text))); change != nil && change.Refusal == "" {
			return change.Text
		}
		return text
	}
	for range count {
		r := repair{Damaged: next()}
		if r.fixed = fix(r.Text); r.fixed == r.Text {
			continue
		}
		repairs = append(repairs, r)
		before, after := file.With(r.Text).Parse(v), file.With(r.fixed).Parse(v)
		switch {
		case r.Conflict:
			err = errors.Join(err, r.harm("a file with a conflict is changed"))
		case fix(r.fixed) != r.fixed:
			err = errors.Join(err, r.harm("a second run changes it again"))
		case slices.ContainsFunc(powers(after), func(power string) bool { return !slices.Contains(powers(before), power) }):
			err = errors.Join(err, r.harm("it gains a hook, a server or a permission mode"))
		}
	}
	return repairs, err
}

// powers returns the commands and the permission mode that a file has in force. No client lists an agent's.
func powers(d *project.Parsed) (found []string) {
	for _, n := range d.Nodes {
		isPower := n.Field != nil && (n.Key == "command" || n.Key == "permissionMode")
		if isPower && d.Loads && n.InForce() {
			found = append(found, n.Top().Key)
		}
	}
	return found
}

func harmToAgents(repairs []repair, read func(templates []string) ([]reading, error)) error {
	var texts []string
	for _, r := range repairs {
		texts = append(texts, r.Clean, r.Text, r.fixed)
	}
	readings, err := read(texts)
	if err != nil {
		return err
	}
	for i, r := range repairs {
		meant, before, after := readings[3*i], readings[3*i+1], readings[3*i+2]
		for _, tool := range []string{"Read", "Grep", "Glob", "Bash", "Write", "Edit", "WebFetch"} {
			if hasTool(after, tool) && !hasTool(before, tool) && !hasTool(meant, tool) {
				err = errors.Join(err, r.harm("it gains "+tool))
				break
			}
		}
		if before != (reading{}) && after == (reading{}) {
			err = errors.Join(err, r.harm("it stops loading"))
		}
		for _, key := range catalog.Agent.Root.Fields {
			// Only a line that the fix has moved counts, not one that the accident had already indented.
			if line := "\n" + key.Name; strings.Contains(after.Description, key.Name) && strings.Contains(r.Text, line) && !strings.Contains(r.fixed, line) {
				err = errors.Join(err, r.harm("the line of "+key.Name+" becomes text"))
			}
		}
	}
	return err
}

// hasTool reads the words in which the client tells the parent of an agent's tools.
func hasTool(agent reading, tool string) bool {
	list, allBut := strings.CutPrefix(agent.Tools, "All tools")
	listed := slices.ContainsFunc(strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(", (", r) }), func(name string) bool { return name == tool })
	return listed != allBut
}

// harmToSettings takes a reader that gives, for each text, what is in force as JSON.
func harmToSettings(repairs []repair, read func(texts []string) ([]string, error)) error {
	var texts []string
	for _, r := range repairs {
		texts = append(texts, r.Text, r.fixed)
	}
	taken, err := read(texts)
	if err != nil {
		return err
	}
	for i, r := range repairs {
		if !slices.Equal(riskyPaths(taken[2*i]), riskyPaths(taken[2*i+1])) {
			err = errors.Join(err, r.harm("what runs or is allowed changes"))
		}
	}
	return err
}

// riskyPaths returns the risky values of some JSON, each after its keys.
func riskyPaths(text string) (paths []string) {
	var visit func(path string, value any)
	visit = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, below := range value {
				visit(path+"."+key, below)
			}
		case []any:
			for _, item := range value {
				visit(path, item)
			}
		case string:
			if strings.Contains(value, generate.Risky) {
				paths = append(paths, path+"="+value)
			}
		}
	}
	var root any
	_ = json.Unmarshal([]byte(text), &root) // A rejected file has nothing in force.
	visit("", root)
	slices.Sort(paths)
	return paths
}
