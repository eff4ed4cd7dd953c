package rules

import (
	"cmp"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// checkTree is the one pass over a file's tree. It words every flaw and reports every key that the
// client doesn't know, in every kind of file.
func checkTree(p *lint.Pass) {
	checkJSONSyntax(p)
	lint.EachMap(checkFlaws)(p)
	lint.EachMap(checkUnknownKeys)(p)
}

// ruleNames are the published rules under which the pass reports, in one part of one kind of file.
type ruleNames struct {
	syntax, value string
	// For a key that the client doesn't know. With no name for it, such a key is not reported.
	misspelled, misplaced, lookalike, unknown string

	// hasFewKeys says that each top-level key matters, and that its words seldom change.
	hasFewKeys bool
	// worstForKey is the severity of an unknown key that is plainly a mistake, where that is no error.
	worstForKey lint.Severity
}

const (
	misspelledKeyRule = "misspelled-key"
	misplacedKeyRule  = "misplaced-key"
	unknownKeyRule    = "unknown-key"
	hookRule          = "invalid-hook"
	hookKeyRule       = "ignored-hook-key"
	serverRule        = "invalid-mcp-server"
	jsonRule          = "invalid-json"
	syntaxRule        = "settings-syntax"
	manifestRule      = "invalid-manifest"
)

var (
	inDefinitions = &ruleNames{
		syntax:     jsonRule,
		value:      "invalid-value",
		hasFewKeys: true,
		misspelled: misspelledKeyRule,
		misplaced:  misplacedKeyRule,
		lookalike:  unknownKeyRule,
		unknown:    unknownKeyRule,
	}
	inSettings = &ruleNames{
		syntax:     syntaxRule,
		value:      "invalid-setting",
		misspelled: "misspelled-setting",
		misplaced:  "misplaced-setting",
		lookalike:  "unknown-setting",
		unknown:    "unknown-setting",
	}
	// Many plugins keep data of their own in that file.
	inPluginSettings = &ruleNames{syntax: syntaxRule, value: "invalid-setting"}

	inHooks = &ruleNames{
		value:       hookRule,
		worstForKey: lint.Warning,
		misspelled:  hookKeyRule,
		misplaced:   hookKeyRule,
		lookalike:   hookKeyRule,
	}
	inHooksFile = &ruleNames{
		syntax:     syntaxRule,
		value:      hookRule,
		misspelled: misspelledKeyRule,
		misplaced:  misplacedKeyRule,
	}
	inServers = &ruleNames{
		syntax:     syntaxRule,
		value:      serverRule,
		misspelled: misspelledKeyRule,
		misplaced:  misplacedKeyRule,
		lookalike:  serverRule,
	}
	inManifests = &ruleNames{
		syntax:     manifestRule,
		value:      manifestRule,
		misspelled: misspelledKeyRule,
		misplaced:  misplacedKeyRule,
		lookalike:  unknownKeyRule,
	}
)

// namesByKind has the kinds that don't use inDefinitions.
var namesByKind = map[*catalog.Kind]*ruleNames{
	catalog.Settings:        inSettings,
	catalog.ManagedSettings: inSettings,
	catalog.PluginHooks:     inHooksFile,
	catalog.Servers:         inServers,
	catalog.PluginServers:   inServers,
	catalog.PluginManifest:  inManifests,
	catalog.Marketplace:     inManifests,
	catalog.LanguageServers: inManifests,
	catalog.PluginSettings:  inPluginSettings,
}

// ruleByField has the keys whose values have a rule of their own.
var ruleByField = map[*catalog.Field]string{
	catalog.Agent.Field("name"):              "invalid-name",
	catalog.Agent.Field("description"):       "invalid-description",
	catalog.PluginAgent.Field("description"): "invalid-description",
	catalog.Agent.Field(catalog.KeyWindow):   "invalid-window",
}

func namesOfKind(kind *catalog.Kind) *ruleNames { return cmp.Or(namesByKind[kind], inDefinitions) }

// namesAt returns the names for the part of a file in which a node lies.
func namesAt(p *lint.Pass, n *document.Node) *ruleNames {
	top := n.Top()
	switch {
	case top.Field == nil:
	case top.Field.Type == catalog.Hooks && (top.Field.Or == nil || top.Value.Kind == jsontree.Object):
		return inHooks
	case top != n && top.Field == catalog.Agent.Field(catalog.KeyServers):
		return inServers
	}
	return namesOfKind(p.Kind)
}

// ruleOfFlaw returns the name under which a flaw is reported.
func ruleOfFlaw(p *lint.Pass, flaw document.Flaw) string {
	switch {
	case flaw.Cause == document.StrayEvent, flaw.Cause == document.StrayHooks:
		return hookRule
	case flaw.Missing == catalog.Prompt:
		return jsonRule
	}
	return cmp.Or(ruleByField[cmp.Or(flaw.Missing, flaw.Field)], namesAt(p, flaw.Node).value)
}

// nodeName names a value in a message. A key comes with the one above it, where alone it says too little.
func nodeName(p *lint.Pass, n *document.Node) string {
	switch {
	case n.Field != nil && n.Field.Noun != "":
		return n.Field.Noun
	case n.Parent == nil && p.Entry.Value != nil:
		return source.Quote(p.Entry.Key)
	case n.Parent == nil:
		return "it"
	case n.IsItem():
		return "each value in " + nodeName(p, n.Parent)
	case n.IsTopLevel(), n.Field != nil && n.Field.Stakes != catalog.Usual:
		return source.Quote(n.Key)
	case n.Field != nil && n.Field.Name == "" && !n.Parent.IsItem():
		return source.Quote(n.Key) + " under " + source.Quote(n.Parent.Key)
	case namesAt(p, n) == inSettings:
		return source.Quote(n.Key) + " under " + source.Quote(n.Top().Key)
	}
	return source.Quote(n.Key)
}

// isVital reports whether a key, or one that it lies under, is Vital.
func isVital(n *document.Node) bool {
	if n == nil {
		return false
	}
	return (n.Field != nil && n.Field.Stakes == catalog.Vital) || isVital(n.Parent)
}
