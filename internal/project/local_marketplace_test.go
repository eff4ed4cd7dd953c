package project

import (
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// As on 2.1.358.
func TestAPluginOfALocalMarketplaceLoadsInPlace(t *testing.T) {
	const (
		folder    = `{"shop": {"source": {"source": "directory", "path": "$DIR/shop"}, "installLocation": "$DIR/shop"}}`
		cloned    = `{"shop": {"source": {"source": "github", "repo": "a/b"}, "installLocation": "$DIR/shop"}}`
		file      = `{"shop": {"source": {"source": "file", "path": "$DIR/shop/.claude-plugin/marketplace.json"}}}`
		atHome    = `{"shop": {"source": {"source": "directory", "path": "~/../shop"}}}`
		elsewhere = `{"shop": {"source": {"source": "directory", "path": "$DIR/other"}}}`
		installed = `{"plugins": {"kit@shop": [{"installPath": "$DIR/copy"}]}}`
		local     = `{"name": "kit", "source": "./kit"}`
		fetched   = `{"name": "kit", "source": {"source": "github", "repo": "a/b"}}`
		source    = "shop/kit/agents/a.md"
		cached    = "copy/agents/a.md"
	)
	for name, c := range map[string]struct{ known, declared, installs, entry, dir, want string }{
		"never installed":         {folder, "{}", "", local, "app", source},
		"installed":               {folder, "{}", installed, local, "app", source},
		"declared as a file":      {"", file, "", local, "app", source},
		"declared with a ~":       {"", atHome, "", local, "app", source},
		"declared elsewhere":      {folder, elsewhere, "", local, "app", source},
		"fetched":                 {folder, "{}", installed, fetched, "app", cached},
		"no longer listed":        {folder, "{}", installed, "", "app", ""},
		"a clone":                 {cloned, "{}", installed, local, "app", cached},
		"a clone, not installed":  {cloned, "{}", "", local, "app", ""},
		"the project's own, once": {folder, "{}", installed, local, "shop", source},
	} {
		h := layOut(t, map[string]string{
			"home/.claude/settings.json":                   `{"enabledPlugins": {"kit@shop": true}, "extraKnownMarketplaces": ` + c.declared + `}`,
			"home/.claude/plugins/known_marketplaces.json": c.known,
			"home/.claude/plugins/installed_plugins.json":  c.installs,
			"shop/.claude-plugin/marketplace.json":         `{"name": "shop", "owner": {"name": "a"}, "plugins": [` + c.entry + `]}`,
			source:                                         named("a"),
			cached:                                         named("a"),
			"app/x":                                        "",
		})
		if got := rosterIn(h, c.dir, catalog.Newest); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
