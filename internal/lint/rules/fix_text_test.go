package rules_test

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Text marked NESTED is written below a key, and text marked PROSE is no key at all.
var looseParts = []string{
	"description: Ships a release\n", "description: Use when: asked\n", "name: ship\n", "model:sonnet\n", "Model: opus\n", " effort: high\n",
	"arguments:\n  - name: NESTED\n    description: NESTED (default: dist)\n", "arguments:\n  - name: NESTED: one\n    description: NESTED\n",
	"metadata:\n  owner: me\n   description: NESTED\n", "metadata:\n  a: b\n  name:NESTED\n", "examples:\n- input: a\n  description: NESTED: b\n   name: NESTED\n",
	"disabled:\n  autoCompactWindow: 150000 # NESTED\n", "description: Writes agents such as\n  color: NESTED\n  and so on\n",
	"Never push PROSE.\n", "Read the PROSE first.\n", "\n",
}

func TestNoFixLiftsANestedKeyOrHidesProse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	snapshot, changed := project.Open(host.Host{}, t.TempDir()), 0
	kinds := []*catalog.Kind{catalog.Agent, catalog.PluginAgent, catalog.Skill, catalog.Command, catalog.Rule, catalog.Style}
	for i := range 3000 {
		text := pick("", "", "\n", " ") + pick("---\n", "---\n", "----\n")
		for _, at := range random.Perm(len(looseParts))[:1+random.IntN(4)] {
			text += looseParts[at]
		}
		text = strings.ReplaceAll(text+pick("---\n", "---\n", "...\n", "--\n")+"The PROSE.\n", "\n", pick("\n", "\r\n"))
		file := project.File{Path: filepath.Join(snapshot.Root, "a.md"), Kind: kinds[i%len(kinds)], Text: text}
		checker := rules.NewChecker(snapshot, &config.Config{}, config.Target{Low: catalog.Newest, High: catalog.Newest})
		fixed := fixAll(checker, &file)
		if fixed == text {
			continue
		}
		changed++
		before, after := file.Parse(catalog.Newest), file.With(fixed).Parse(catalog.Newest)
		for line := range strings.Lines(fixed) {
			if strings.Contains(line, "NESTED") && !strings.HasPrefix(line, " ") {
				t.Fatalf("a %s's nested key is lifted: %q becomes %q", file.Kind.Noun, text, fixed)
			}
		}
		if before.Loads && strings.Count(after.Body.In(fixed), "PROSE") < strings.Count(before.Body.In(text), "PROSE") {
			t.Fatalf("a %s sends less: %q becomes %q", file.Kind.Noun, text, fixed)
		}
	}
	if changed < 20 {
		t.Errorf("only %d files were changed", changed)
	}
}
