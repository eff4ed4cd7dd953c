package lsp

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// listIn returns the strings of the list that a source file gives that name.
func listIn(t *testing.T, file, name string) (list []string) {
	text, err := os.ReadFile("../editors/" + file)
	must(t, err)
	items := regexp.MustCompile(name + ` = [\[{]([^\]}]*)`).FindSubmatch(text)
	if items == nil {
		t.Fatalf("%s has no list %s", file, name)
	}
	for _, item := range regexp.MustCompile(`["']([^"']+)["']`).FindAllSubmatch(items[1], -1) {
		list = append(list, string(item[1]))
	}
	return list
}

func TestEditorsKnowEveryPlace(t *testing.T) {
	const code, neovim = "vscode/src/files.ts", "nvim/lsp/cc_ls.lua"
	expect := func(file, list, item string) {
		if !slices.Contains(listIn(t, file, list), item) {
			t.Errorf("add %q to %s in editors/%s", item, list, file)
		}
	}
	places := []catalog.Place{{In: catalog.AnyFolder, Path: config.FileName}}
	for _, kind := range catalog.Kinds {
		places = append(places, kind.Places...)
	}
	for _, place := range places {
		switch {
		case place.In == catalog.ClaudeFolder && place.Layout == catalog.OneFile:
			expect(code, "inClaudeFolder", place.Path)
		case place.In == catalog.ClaudeFolder:
			expect(code, "claudeTrees", place.Path)
		case place.Layout == catalog.NameEnding:
			expect(code, "anywhere", "*"+place.Path)
		case place.Layout == catalog.JSONFolder:
			expect(code, "anywhere", place.Path+"/*.json")
		case place.Layout == catalog.OneFile:
			expect(code, "anywhere", place.Path)
		default:
			expect(code, "pluginTrees", place.Path)
		}

		// Neovim attaches to all that is in a plugin.
		switch {
		case place.In == catalog.ClaudeFolder:
			expect(neovim, "in_claude_folder", place.Path)
		case place.Layout == catalog.JSONFolder:
			expect(neovim, "folders_of_json", place.Path)
		case place.In == catalog.AnyFolder && !strings.HasPrefix(place.Path, catalog.ManifestFolder):
			expect(neovim, "endings", path.Base(place.Path))
		}
	}
}
