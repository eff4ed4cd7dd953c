package rules_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/command/check"
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// row is one observation of the real client. testdata/conformance/README.md describes the fields.
type row struct {
	Name, Client, Outcome, Expect, Path, Text string
	Base64                                    []byte
	Others                                    map[string]string
	Line                                      int
}

func (r row) files() map[string]string {
	files := map[string]string{r.Path: r.Text + string(r.Base64)}
	maps.Copy(files, r.Others)
	return files
}

func readRows(t testing.TB) []row {
	var rows []row
	for _, table := range []string{"agents", "agents-by-version", "agents-json", "settings", "settings-whole", "skills", "found", "set-ups", "manifests"} {
		text, err := os.ReadFile(filepath.Join("../../../testdata/conformance", table+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			var r row
			if err := json.Unmarshal([]byte(line), &r); err != nil {
				t.Fatal(err)
			}
			if r.Path == "" {
				continue // A row for another program.
			}
			r.Name = table + "/" + r.Name
			rows = append(rows, r)
		}
	}
	return rows
}

func TestAgreesWithTheClient(t *testing.T) {
	const nothing = -1
	allowed := map[string][2]int{
		"quiet": {nothing, int(lint.Info)}, "no-error": {nothing, int(lint.Warning)}, "any": {nothing, int(lint.Error)},
		"warning": {int(lint.Warning), int(lint.Error)}, "error": {int(lint.Error), int(lint.Error)},
	}
	for _, r := range readRows(t) {
		t.Run(r.Name, func(t *testing.T) {
			skipIfCaseDecides(t, r.Path)
			result := checkProject(t, newProject(t, r.files()), r.Client, check.Options{})
			found := slices.DeleteFunc(result.Findings, func(f report.Finding) bool { return f.Path != r.Path })
			worst, skipped, onLine := nothing, false, false
			for _, f := range found {
				worst, skipped, onLine = max(worst, int(f.Severity)), skipped || f.Effect == lint.Skipped, onLine || f.Line == r.Line
			}
			bounds := allowed[r.Expect]
			if worst < bounds[0] || worst > bounds[1] || (r.Expect != "quiet" && skipped != (r.Outcome == "skipped")) ||
				(r.Line > 0 && bounds[0] > nothing && !onLine) {
				t.Errorf("want %s, %s, line %d; got:\n%s", r.Expect, r.Outcome, r.Line, describe(found))
			}
		})
	}
}
