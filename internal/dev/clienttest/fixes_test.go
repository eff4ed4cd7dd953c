package clienttest

import (
	"flag"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/markdown"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
)

var damagedFiles = flag.Int("damaged", 1500, "how many damaged files of each kind to fix")

func TestFixesDoNoHarmToAgents(t *testing.T) {
	for seed, v := range []catalog.Version{catalog.Newest, catalog.AgentWindow} {
		repairs, err := fixEach(catalog.Agent, v, *damagedFiles, generate.New(uint64(seed)).DamagedAgent)
		if err != nil || len(repairs) < *damagedFiles/40 {
			t.Errorf("%d files were changed: %v", len(repairs), err)
		}
		err = harmToAgents(repairs, func(texts []string) (readings []reading, _ error) {
			for _, text := range texts {
				readings = append(readings, predict(text, v))
			}
			return readings, nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func TestFixesGrantASkillNothing(t *testing.T) {
	repairs, err := fixEach(catalog.Skill, catalog.Newest, *damagedFiles, generate.New(1).DamagedSkill)
	if err != nil || len(repairs) < *damagedFiles/40 {
		t.Errorf("%d files were changed: %v", len(repairs), err)
	}
	for _, r := range repairs {
		before, after := markdown.Read(catalog.Skill, r.Text, catalog.Newest), markdown.Read(catalog.Skill, r.fixed, catalog.Newest)
		if granted := grants(after); granted != "" && granted != grants(before) {
			t.Error(r.harm("it grants " + granted))
		}
		if skill.IsOn(before, catalog.KeyManualOnly) && !skill.IsOn(after, catalog.KeyManualOnly) {
			t.Error(r.harm("Claude may now run it"))
		}
	}
}

func grants(d *document.Document) string {
	if value := d.Member(catalog.KeyAllowedTools).Value; value != nil {
		return value.AsText()
	}
	return ""
}

func TestFixesDoNoHarmToSettings(t *testing.T) {
	repairs, err := fixEach(catalog.Settings, catalog.Newest, *damagedFiles, generate.New(1).DamagedSettings)
	if err != nil || len(repairs) < *damagedFiles/40 {
		t.Errorf("%d files were changed: %v", len(repairs), err)
	}
	err = harmToSettings(repairs, func(texts []string) (taken []string, _ error) {
		for _, text := range texts {
			file := settings.Parse(text, catalog.Newest)
			for _, flaw := range file.Flaws {
				span := flaw.Loses.Value.Span
				text = text[:span.Start] + strings.ReplaceAll(span.In(text), generate.Risky, strings.ToUpper(generate.Risky)) + text[span.End:]
			}
			if file.Rejected() {
				text = ""
			}
			taken = append(taken, text)
		}
		return taken, nil
	})
	if err != nil {
		t.Error(err)
	}
}
