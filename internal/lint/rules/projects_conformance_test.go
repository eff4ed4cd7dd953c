package rules_test

import (
	"encoding/json"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/command/check"
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// projectRow is one observation of the real client in a whole project.
type projectRow struct {
	Name, Client, Expect, Effect string
	Project                      map[string]string
	Executable                   []string
}

func TestAgreesWithTheClientOnProjects(t *testing.T) {
	text, err := os.ReadFile("../../../testdata/conformance/projects.jsonl")
	must(t, err)
	for line := range strings.Lines(string(text)) {
		var r projectRow
		must(t, json.Unmarshal([]byte(line), &r))
		t.Run(r.Name, func(t *testing.T) {
			found := checkProject(t, r.create(t), r.Client, check.Options{}).Findings
			if !r.allows(found) {
				t.Errorf("want %s %s; got:\n%s", r.Expect, r.Effect, describe(found))
			}
		})
	}
}

func (r *projectRow) create(t *testing.T) host.Host {
	if runtime.GOOS == "windows" && (r.Name == "guard-not-executable" || r.Name == "crlf-shell-guard") {
		t.Skip("there, a script's mode and line endings are those in git's index")
	}
	h := newProject(t, r.Project)
	for _, path := range r.Executable {
		must(t, os.Chmod(h.Abs(path), 0o755))
	}
	return h
}

func (r *projectRow) allows(found []report.Finding) bool {
	worst := lint.Hint
	hasEffect := r.Effect == ""
	for i := range found {
		worst = max(worst, found[i].Severity)
		hasEffect = hasEffect || found[i].Effect.String() == r.Effect
	}
	bySeverity := map[string]bool{
		"quiet":    worst <= lint.Info,
		"no-error": worst <= lint.Warning,
		"warning":  worst >= lint.Warning,
		"error":    worst == lint.Error,
		"any":      true,
	}
	return bySeverity[r.Expect] && hasEffect
}
