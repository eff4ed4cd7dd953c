package rules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/command/check"
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// newProject writes files into a new repository, on a host with an empty home and no PATH.
func newProject(t *testing.T, files map[string]string) host.Host {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "project")
	must(t, os.MkdirAll(filepath.Join(dir, ".git"), 0o755))
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isLink := strings.CutPrefix(text, rules.LinkPrefix); isLink {
			if runtime.GOOS == "windows" {
				t.Skip("there, a link is made for a file or for a folder, and a loop has another message")
			}
			must(t, os.Symlink(strings.TrimSpace(target), path))
		} else {
			must(t, os.WriteFile(path, []byte(text), 0o644))
		}
	}
	return host.Host{Dir: dir, Env: []string{"HOME=" + filepath.Join(dir, "../home")}}
}

// checkProject checks against a version, or else against what the project configures.
func checkProject(t *testing.T, h host.Host, version string, options check.Options) *report.Report {
	t.Helper()
	if version != "" {
		target, err := config.ParseTarget(version, "--claude-version")
		must(t, err)
		options.Target = &target
	}
	result, err := check.Run(h, options)
	if err != nil && !strings.Contains(err.Error(), config.FileName+" has a mistake") {
		t.Fatal(err)
	}
	return result
}

func describe(found []report.Finding) string {
	var out strings.Builder
	for _, f := range found {
		fmt.Fprintf(&out, "%s:%d:%d: %s, %s: %s [%s]\n", f.Path, f.Line, f.Column, f.Severity, f.Effect, f.Message, f.Rule)
	}
	return out.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// skipIfCaseDecides skips what was seen on Linux, and differs where names are compared without case.
func skipIfCaseDecides(t *testing.T, path string) {
	t.Helper()
	inSkills := filepath.Base(filepath.Dir(filepath.Dir(path))) == "skills"
	if inSkills && filepath.Base(path) == "skill.md" && host.SamePath("skill.md", "SKILL.md") {
		t.Skip("on this system, skill.md is SKILL.md")
	}
}

// fixAll returns the text that --fix would leave in a file.
func fixAll(checker *lint.Checker, file *project.File) string {
	if change := checker.Fix(file, checker.Check(file)); change != nil && change.Refusal == "" {
		return change.Text
	}
	return file.Text
}
