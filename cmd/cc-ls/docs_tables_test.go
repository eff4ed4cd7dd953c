package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

// TestDocsHaveTheCatalogsTables finds each table by its heading. With -update it rewrites the rows.
func TestDocsHaveTheCatalogsTables(t *testing.T) {
	for _, table := range []struct {
		page, heading string
		rows          []string
	}{
		{"compaction.md", row("Model", "Context", "Compacts at", "With `[1m]`"), thresholdRows()},
		{"compaction.md", row("`CLAUDE_CODE_USE_`…", "Default", "`opus`", "`sonnet`", "`haiku`"), providerRows()},
		{"history.md", row("Model", "Price of a cache read"), priceRows()},
		{"checking.md", row("In", "Files"), placeRows()},
	} {
		path := "../../docs/" + table.page
		text := readPage(t, path)
		found := regexp.MustCompile(regexp.QuoteMeta(table.heading) + `\|-.*\n((?:\|.*\n)*)`).FindStringSubmatchIndex(text)
		if found == nil {
			t.Fatalf("%s has no table that starts with %s", table.page, table.heading)
		}
		rows := strings.Join(table.rows, "")
		current := text[:found[2]] + rows + text[found[3]:]
		if *update {
			if err := os.WriteFile(path, []byte(current), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if current != text {
			t.Errorf("%s is stale; run go test ./cmd/cc-ls -run TestDocs -update to get\n%s", table.page, rows)
		}
	}
}

func TestDocsHaveTheCatalogsFigures(t *testing.T) {
	known := fmt.Sprintf("Claude Code %s to %s", catalog.Oldest, catalog.Newest)
	idle := compaction.Config{Version: catalog.Newest}.IdleRule()
	for page, phrases := range map[string][]string{
		"README.md": {known},
		"docs/limits.md": {
			known,
			fmt.Sprintf("| %d MiB | %d MiB for an agent", project.MaxFileBytes>>20, catalog.MaxAgentFileBytes>>20),
		},
		"docs/compaction.md": {
			fmt.Sprintf("window − %s for the reply − %s for the summary", tokens(catalog.MaxReplyReserve), tokens(catalog.SummaryReserve)),
			fmt.Sprintf("Before %s, the %s default", catalog.TrialWindowDefault, tokens(catalog.TrialWindow)),
			fmt.Sprintf("Before %s only Sonnet 5", catalog.NativeDefaultWindow),
			fmt.Sprintf("Before %s, an unknown model", catalog.UnknownModelIsLarge),
			fmt.Sprintf("works from %s", catalog.WindowEnvSuffix),
			fmt.Sprintf("before %s it also loses to the variable", catalog.AgentWindowBeatsEnv),
			fmt.Sprintf("Before %s, Bedrock", catalog.PartnersKeepContext),
			fmt.Sprintf("%.0f minutes after the start", catalog.IdleDelay.Minutes()),
			fmt.Sprintf("has at least %s tokens", tokens(idle.Minimum)),
			fmt.Sprintf("from %s, in an editor", catalog.FirstDeferredIdleCompaction),
		},
		"docs/sessions.md": {fmt.Sprintf("%d pins, of %s bytes", holds.MaxPins, tokens(holds.MaxPinBytes))},
		"docs/skills.md":   {fmt.Sprintf("Over %s characters", tokens(catalog.ListingMaxUnits))},
	} {
		text := strings.Join(strings.Fields(readPage(t, "../../"+page)), " ")
		for _, phrase := range phrases {
			if !strings.Contains(text, phrase) {
				t.Errorf("%s does not say %q", page, phrase)
			}
		}
	}
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func tokens(n int64) string { return source.Thousands(n) }

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func thresholdRows() []string {
	config := compaction.Config{Version: catalog.Newest}
	compactsAt := func(model string) string {
		if result := config.Main(model); result.Mode == compaction.Threshold {
			return tokens(result.CompactsAt)
		}
		return "An API error"
	}
	cells := func(m catalog.Model) string {
		return tokens(config.Main(m.ID).Model.Context) + " | " + compactsAt(m.ID) + " | " + compactsAt(m.ID+catalog.LargeContextSuffix)
	}
	return append(modelRows(cells), row("Unknown to the client", cells(catalog.Model{ID: "house-model"})))
}

func priceRows() []string {
	return modelRows(func(m catalog.Model) string { return fmt.Sprint(m.CacheRead) })
}

// modelRows has one row for all the models that can still be run and have the same cells.
func modelRows(cells func(catalog.Model) string) (rows []string) {
	var order []string
	alike := map[string][]catalog.Model{}
	for _, model := range catalog.Models {
		if model.Retired || model.Withdrawn {
			continue
		}
		key := cells(model)
		if alike[key] == nil {
			order = append(order, key)
		}
		alike[key] = append(alike[key], model)
	}
	for _, key := range order {
		var ranges []string
		for _, family := range catalog.Families {
			models := slices.DeleteFunc(slices.Clone(alike[key]), func(m catalog.Model) bool { return m.Family != family })
			if len(models) == 0 {
				continue
			}
			text := modelName(models[len(models)-1])
			if len(models) > 1 {
				text += " to " + generation(models[0])
			}
			ranges = append(ranges, text)
		}
		rows = append(rows, row(strings.Join(ranges, ", "), key))
	}
	return rows
}

func modelName(m catalog.Model) string {
	return strings.ToUpper(m.Family[:1]) + m.Family[1:] + " " + generation(m)
}

func generation(m catalog.Model) string {
	return strings.ReplaceAll(strings.TrimPrefix(m.ID, "claude-"+m.Family+"-"), "-", ".")
}

func providerRows() (rows []string) {
	for _, p := range catalog.Providers {
		first := "`opus`"
		if p.SonnetFirst {
			first = "`sonnet`"
		}
		name := "`" + strings.TrimPrefix(p.Variable, "CLAUDE_CODE_USE_") + "`"
		rows = append(rows, row(name, first, olderModels(p, "opus"), olderModels(p, "sonnet"), olderModels(p, "haiku")))
	}
	return rows
}

// olderModels says what an alias stands for on a provider, where Anthropic's API has another model.
func olderModels(p catalog.Provider, family string) string {
	var periods []string
	for v := catalog.OldestThresholds; v <= catalog.Newest; v++ {
		switch model := p.Current(family, v); {
		case model == catalog.Provider{}.Current(family, v):
		case v == catalog.Newest:
			periods = append(periods, modelName(model))
		case model != p.Current(family, v+1):
			periods = append(periods, fmt.Sprintf("%s before %s", modelName(model), v+1))
		}
	}
	return strings.Join(periods, ", then ")
}

func placeRows() []string {
	files := map[catalog.Owner][]string{}
	for _, kind := range catalog.Kinds {
		for _, place := range kind.Places {
			pattern := map[catalog.Layout]string{
				catalog.OneFile:       "`%s`",
				catalog.NameEnding:    "`*%s`",
				catalog.JSONFolder:    "`%s/*.json`",
				catalog.MemoryFolders: "`%s/*/" + catalog.MemoryFile + "`",
				catalog.MarkdownTree:  "`%s/**/*.md`",
				catalog.SkillFolders:  "`%s/*/" + catalog.SkillFile + "`",
			}[place.Layout]
			files[place.In] = append(files[place.In], fmt.Sprintf(pattern, place.Path))
		}
	}
	list := func(owner catalog.Owner) string {
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(files[owner]))), ", ")
	}
	return []string{
		row("`.claude`", list(catalog.ClaudeFolder)),
		row("A plugin", list(catalog.PluginFolder)),
		row("Any folder", list(catalog.AnyFolder)),
	}
}
