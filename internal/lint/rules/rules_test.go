package rules_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/command/check"
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
)

var update = flag.Bool("update", false, "rewrite the expected output of the fixtures")

func TestExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			example := rule.Example
			findings := func(path, text string) []report.Finding {
				files := map[string]string{path: text}
				if example.BesidePath != "" {
					files[example.BesidePath] = example.BesideText
				}
				result := checkProject(t, newProject(t, files), cmp.Or(example.Version, catalog.Newest.String()), check.Options{})
				return slices.DeleteFunc(result.Findings, func(f report.Finding) bool { return f.Path != path })
			}
			if wrong := findings(example.Path, example.Wrong); len(wrong) != 1 || wrong[0].Rule != rule.Name {
				t.Errorf("the wrong example gets:\n%s", describe(wrong))
			}
			if right := findings(cmp.Or(example.RightPath, example.Path), example.Right); len(right) > 0 {
				t.Errorf("the right example gets:\n%s", describe(right))
			}
		})
	}
}

// invisible stands for bytes that a fixture can't show.
var invisible = strings.NewReplacer("<CR>", "\r", "<BOM>", source.BOM, "<ESC>", "\x1b", "<NBSP>", "\u00A0")

// A fixture is a project, whose "want" lists every diagnostic with the text that it marks and what each
// fix would do. A file "keys/NAME" is the extra lines of a small agent, and "skill-keys/NAME" of a skill. "version" names the target.
// Every rule has one of its name; a name such as RULE.old.txtar adds more.
func TestFixtures(t *testing.T) {
	for _, rule := range rules.All() {
		if _, err := os.Stat(filepath.Join("testdata", rule.Name+".txtar")); err != nil {
			t.Error(err)
		}
	}
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			must(t, err)
			for _, file := range archive.Files {
				skipIfCaseDecides(t, file.Name)
			}
			files := fixtureFiles(archive)
			want, version := files["want"], cmp.Or(strings.TrimSpace(files["version"]), catalog.Newest.String())
			if runtime.GOOS == "windows" && strings.Contains(want, "is not executable") {
				t.Skip("there, only git's index has a file's mode")
			}
			got := runFixture(t, files, version)
			if *update {
				archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return f.Name == "want" })
				archive.Files = append(archive.Files, txtar.File{Name: "want", Data: []byte(got)})
				must(t, os.WriteFile(path, txtar.Format(archive), 0o644))
			} else if got != invisible.Replace(want) {
				t.Error(udiff.Unified("want", "got", want, got))
			}
		})
	}
}

func fixtureFiles(archive *txtar.Archive) map[string]string {
	files := map[string]string{}
	for _, file := range archive.Files {
		text := invisible.Replace(string(file.Data))
		if name, short := strings.CutPrefix(file.Name, "keys/"); short {
			files[".claude/agents/"+name+".md"] = "---\nname: " + name + "\ndescription: Works\n" + text + "---\nWork.\n"
		} else if name, short := strings.CutPrefix(file.Name, "skill-keys/"); short {
			files[".claude/skills/"+name+"/SKILL.md"] = "---\ndescription: Works\n" + text + "---\nWork.\n"
		} else {
			files[file.Name] = text
		}
	}
	return files
}

func runFixture(t *testing.T, files map[string]string, version string) string {
	h := newProject(t, files)
	result := checkProject(t, h, version, check.Options{})
	texts := map[string]string{}
	for _, f := range result.Findings {
		text, _ := os.ReadFile(h.Abs(f.Path)) // A file that can't be read has no text to mark.
		texts[f.Path] = string(text)
	}
	fixed := checkProject(t, h, version, check.Options{Fix: true})
	if again := checkProject(t, h, version, check.Options{Fix: true}); len(again.Fixed) > 0 || (len(fixed.Fixed) != result.Fixable && !result.MoreFixable) {
		t.Errorf("%d files were fixable, %d fixed, and %d changed again", result.Fixable, len(fixed.Fixed), len(again.Fixed))
	}

	var out strings.Builder
	for i, f := range result.Findings {
		text := texts[f.Path]
		out.WriteString(strings.TrimPrefix(describe([]report.Finding{f}), ".claude/agents/"))
		if f.Span.End > 0 {
			fmt.Fprintf(&out, "\tat %s\n", source.Printable(f.Span.In(text)))
		}
		for _, note := range f.Others {
			fmt.Fprintf(&out, "\tsee %s:%d: %s\n", note.Path, note.Line, note.Message)
		}
		for _, fix := range f.Fixes {
			fmt.Fprintf(&out, "\toffer %s: %s\n", fix.Title, outcomeOf(h, fix, text))
		}
		if i+1 == len(result.Findings) || result.Findings[i+1].Path != f.Path {
			if after, err := os.ReadFile(h.Abs(f.Path)); err == nil && string(after) != text {
				fmt.Fprintf(&out, "\t--fix: %s\n", changedLines(text, string(after)))
			}
		}
	}
	return out.String()
}

func outcomeOf(h host.Host, fix lint.Fix, text string) string {
	if fix.Move != nil {
		return h.Rel(fix.Move.From) + " -> " + h.Rel(fix.Move.To)
	}
	return changedLines(text, source.Apply(text, fix.Edits))
}

// changedLines returns the lines of after from the first that differs to the last.
func changedLines(before, after string) string {
	old, lines := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	for len(old) > 0 && len(lines) > 0 && old[0] == lines[0] {
		old, lines = old[1:], lines[1:]
	}
	for len(old) > 0 && len(lines) > 0 && old[len(old)-1] == lines[len(lines)-1] {
		old, lines = old[:len(old)-1], lines[:len(lines)-1]
	}
	return cmp.Or(source.Printable(strings.TrimSuffix(strings.Join(lines, ""), "\n")), "(lines removed)")
}
