package rules

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// The kinds of file that several rules read.
var (
	agentKinds       = kindsThatDefine(catalog.NamesAgents)
	agentFileKinds   = catalog.NamingOf(catalog.NamesAgents).Kinds
	skillKinds       = kindsThatDefine(catalog.NamesSkills)
	frontmatterKinds = kindsWhere(func(kind *catalog.Kind) bool { return kind.Syntax == catalog.Frontmatter })
	// definitionKinds have the keys of frontmatter, whichever syntax they are written in.
	definitionKinds = append(slices.Clip(frontmatterKinds), catalog.AgentsJSON)
	settingsKinds   = []*catalog.Kind{catalog.Settings, catalog.ManagedSettings}
	manifestKinds   = []*catalog.Kind{catalog.PluginManifest, catalog.Marketplace}
)

func kindsThatDefine(subject catalog.Subject) []*catalog.Kind {
	return kindsWhere(func(kind *catalog.Kind) bool { return kind.Defines == subject })
}

func kindsWith(key string) []*catalog.Kind {
	return kindsWhere(func(kind *catalog.Kind) bool {
		return kind.Syntax == catalog.Frontmatter && kind.Field(key) != nil
	})
}

func kindsWhere(test func(*catalog.Kind) bool) []*catalog.Kind {
	return slices.DeleteFunc(slices.Clone(catalog.Kinds), func(kind *catalog.Kind) bool { return !test(kind) })
}
