package ide

import (
	"sync"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// configRoot describes .cc-ls.yaml, for completion and hover. A test holds it to config.Keys.
var configRoot = sync.OnceValue(func() *catalog.Field {
	var levels []*catalog.Field
	for _, rule := range rules.All() {
		level := &catalog.Field{Name: rule.Name, Type: catalog.Word, Words: config.Levels, Doc: rule.Summary}
		levels = append(levels, level)
	}
	list := func(name, doc string) *catalog.Field {
		return &catalog.Field{Name: name, Type: catalog.List, Each: &catalog.Field{}, Doc: doc}
	}
	newest := catalog.Newest.String()
	return &catalog.Field{Type: catalog.Map, Fields: []*catalog.Field{
		{
			Name:    "claude-version",
			Words:   []string{newest, newest + ".."},
			Accepts: "one version, `FROM..TO` or `FROM..`",
			Doc:     "The versions of Claude Code that the files must work on.",
		},
		list("ignore", "The paths that are not checked, written as in .gitignore."),
		{Name: "rules", Type: catalog.Map, Fields: levels, Doc: "Gives a rule another severity, or turns it off."},
		list("extra-keys", "Keys of your own, which are not reported as unknown."),
		list("extra-tools", "Tools that your sessions have, and that cc-ls doesn't know."),
		list("extra-models", "Models that your sessions have, and that cc-ls doesn't know."),
	}}
})
