package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

func tokens(n int64) string { return source.Thousands(n) }

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func differenceRows() []string {
	modelWindow := catalog.Find(catalog.Settings.Field(catalog.KeyModelSettings).Each.Fields, "autoCompactWindow")
	before := func(release catalog.Version, difference string) string { return row(release.String(), difference) }
	return []string{
		before(catalog.TrialWindowDefault, "The first row compacts at 967,000."),
		before(catalog.WindowAboveMillion, "A window is at most 1,000,000."),
		before(catalog.UnknownModelIsLarge, "An unknown model has a context of 200,000, and compacts at 167,000."),
		before(catalog.AgentWindowBeatsEnv, "An agent's `autoCompactWindow` loses to `CLAUDE_CODE_AUTO_COMPACT_WINDOW`."),
		before(catalog.WindowEnvSuffix, "That variable doesn't take `150k`."),
		before(catalog.AgentWindow, "An agent has no `autoCompactWindow`."),
		before(modelWindow.Since, "`modelSettings` has no `autoCompactWindow`."),
		before(catalog.PartnersKeepContext, "Bedrock, Vertex and Foundry hold every model but Sonnet 5 to 200,000, unless it has `[1m]`."),
		before(catalog.NativeDefaultWindow, "In the first row, only Sonnet 5 has a threshold."),
		before(catalog.EarlyWindowEnds, "That threshold is 934,000."),
	}
}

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
	return append(modelRows(cells), row("Unknown to Claude Code", cells(catalog.Model{ID: "house-model"})))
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
