package rules_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// FuzzCheckAndFix reads one text as every kind of file, on one version and on a range.
func FuzzCheckAndFix(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, _ := txtar.ParseFile(path)
		for name, text := range fixtureFiles(archive) {
			if name != "want" {
				f.Add(text)
			}
		}
	}
	snapshot := project.Open(host.Host{}, f.TempDir())
	targets := []config.Target{{Low: catalog.Newest, High: catalog.Newest}, {Low: catalog.Oldest, High: catalog.Newest}}
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range append(slices.Clip(catalog.Kinds), catalog.Config) {
			for _, target := range targets {
				checkInvariants(t, rules.NewChecker(snapshot, &config.Config{}, target), project.File{Path: filepath.Join(snapshot.Root, "a.md"), Kind: kind, Text: text})
			}
		}
	})
}

func checkInvariants(t *testing.T, checker *lint.Checker, file project.File) {
	skipped := false
	for _, d := range checker.Check(&file) {
		_ = d.Span.In(file.Text) // Panics when out of range, as does Apply.
		for _, fix := range d.Fixes {
			source.Apply(file.Text, fix.Edits)
		}
		checker.Silence(&file, d)
		if d.Message != source.Printable(d.Message) {
			t.Errorf("the message %q is not printable", d.Message)
		}
		skipped = skipped || d.Effect == lint.Skipped
	}
	if loads, isClients := loads(file); isClients && checker.Target.Low == catalog.Newest && skipped == loads {
		t.Errorf("%s: loads is %v, and so is skipped", file.Kind.Noun, loads)
	}

	fixed := file
	fixed.Text = fixAll(checker, &file)
	if again := fixAll(checker, &fixed); again != fixed.Text {
		t.Errorf("a second run changes %q to %q", fixed.Text, again)
	}
	before, _ := loads(file)
	if after, _ := loads(fixed); before && !after {
		t.Errorf("the fixed file doesn't load: %q", fixed.Text)
	}
	if strings.HasPrefix(file.Text, source.BOM) != strings.HasPrefix(fixed.Text, source.BOM) {
		t.Errorf("the fix changes the byte-order mark: %q", fixed.Text)
	}
}

func loads(file project.File) (loads, isClients bool) {
	return file.Parse(catalog.Newest).Loads, file.Kind != catalog.Config
}
