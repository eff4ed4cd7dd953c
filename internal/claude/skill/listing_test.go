package skill

import (
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/markdown"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

func ship(keys, plugin string) Skill {
	place := Place{Kind: catalog.Skill, Top: "skills", Path: "ship/SKILL.md"}
	if plugin != "" {
		place.Kind = catalog.PluginSkill
		place.Plugin = plugin
	}
	text := "---\ndescription: Ships\n" + keys + "---\nShip it.\n"
	return New(markdown.Read(place.Kind, text, catalog.Newest), place)
}

func TestADescriptionThatJustFitsIsKept(t *testing.T) {
	skills := []Skill{ship("", "")}
	needed := catalog.BuiltInListing(catalog.Newest) + len("- ship: Ships\n")
	for budget, nameOnly := range map[int]int{needed: 0, needed - 1: 1} {
		want := Listing{Entries: 1, Characters: needed, NameOnly: nameOnly}
		if got := Fit(skills, catalog.Newest, budget, catalog.ListingMaxUnits); got != want {
			t.Errorf("with a budget of %d: got %+v, want %+v", budget, got, want)
		}
	}
}

func TestOverridesUnlistASkillButNotAPlugins(t *testing.T) {
	for _, test := range []struct {
		plugin, overrides string
		want              Unlisted
	}{
		{"", `{"ship": "off"}`, ManualOnly},
		{"", `{"ship": "user-invocable-only"}`, ManualOnly},
		{"", `{"ship": "name-only"}`, Listed},
		{"kit", `{"kit:ship": "off"}`, Listed},
	} {
		file := settings.Parse(`{"skillOverrides": `+test.overrides+`}`, catalog.Newest)
		layers := &settings.Layers{Files: []settings.Layer{{File: file}}}
		if got := ship("", test.plugin).Overridden(layers).Unlisted; got != test.want {
			t.Errorf("%s: got %v, want %v", test.overrides, got, test.want)
		}
	}
}

func TestASkillThatWaitsForPathsIsNotInTheMenu(t *testing.T) {
	if !ship("", "").InMenu {
		t.Error("a plain skill is not in the menu")
	}
	if ship("paths: src/**\n", "").InMenu {
		t.Error("a skill that waits is in the menu")
	}
}
