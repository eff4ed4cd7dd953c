// Package rules holds the checks, and the published names and help of what they report.
// A check sees a lint.Pass, and neither the driver nor what another check finds.
package rules

import (
	"errors"
	"slices"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Rule is one kind of mistake.
type Rule struct {
	Name    string
	Summary string // One line.
	Help    string // A paragraph or two of Markdown.
	Example Example

	// These are empty for a rule that only a check of several rules reports.
	kinds []*catalog.Kind
	run   func(*lint.Pass)
}

// All returns the rules by name.
func All() []*Rule { return slices.Clone(allRules) }

var allRules = []*Rule{
	badFence,
	brokenCommand,
	cutDescription,
	duplicateKey,
	duplicateName,
	earlyFence,
	emptyVariable,
	fragilePath,
	hookNeverRuns,
	ignoredHookKey,
	ineffectiveEntry,
	ineffectivePath,
	ineffectivePermission,
	ineffectiveWindow,
	inlineCommand,
	invalidArguments,
	invalidConfig,
	invalidDescription,
	invalidHook,
	invalidJSON,
	invalidManifest,
	invalidMCPServer,
	invalidName,
	invalidPaths,
	invalidSetting,
	invalidValue,
	invalidVariable,
	invalidWindow,
	invalidYAML,
	laterCompaction,
	lostAttachment,
	lostDecision,
	lostImport,
	lostText,
	mergeConflict,
	misplacedKey,
	misplacedSetting,
	missingPath,
	misspelledKey,
	misspelledName,
	misspelledSetting,
	needsFork,
	noFrontmatter,
	notLoaded,
	noTools,
	notPreloaded,
	rescuedValue,
	settingsSyntax,
	skillPermission,
	stalledStatusLine,
	timeoutUnit,
	tooLarge,
	toolConflict,
	unavailableTool,
	unexpandedVariable,
	unknownKey,
	unknownModel,
	unknownName,
	unknownSetting,
	unknownTool,
	unprefixedAgent,
	unprefixedServer,
	unreachableIdleMinimum,
	unreachableSkill,
	unreadableFile,
	unsupportedKey,
	versionMismatch,
	wholeTool,
	wrongScope,
}

// Checks returns every check. Their order plays no part.
var Checks = sync.OnceValue(func() []lint.Check {
	checks := []lint.Check{
		{Kinds: catalog.Kinds, Run: checkTree},
		{Kinds: catalog.Kinds, Run: lint.EachMap(checkCommands)},
		{Kinds: catalog.Kinds, Run: lint.EachMap(checkHookKeys)},
		{Kinds: skillKinds, Run: checkBody},
		{Kinds: []*catalog.Kind{catalog.PluginAgent}, Run: checkAgentBody},
		{Kinds: pluginTextKinds, Run: checkAgentPrefixes},
		{Kinds: settingsKinds, Run: lint.EachMap(checkEnvValues)},
		{Kinds: serverKinds, Run: lint.EachMap(checkServers)},
		{Rule: ineffectiveEntry.Name, Kinds: []*catalog.Kind{catalog.Marketplace}, Run: checkEntriesTakeEffect},
		{Rule: misplacedKeyRule, Kinds: languageServerKinds, Run: lint.EachMap(checkWrappedServers)},
		{Rule: unsupportedKeyRule, Kinds: pluginSettingsKinds, Run: lint.EachMap(checkPluginSettings)},
		{Rule: invalidConfig.Name, Kinds: []*catalog.Kind{catalog.Config}, Run: checkConfig},
	}
	for _, rule := range All() {
		if rule.run != nil {
			checks = append(checks, lint.Check{Rule: rule.Name, Kinds: rule.kinds, Run: rule.run})
		}
	}
	return checks
})

// NewChecker returns a checker with every check.
func NewChecker(snapshot *project.Snapshot, cfg *config.Config, target config.Target) *lint.Checker {
	return &lint.Checker{Checks: Checks(), Snapshot: snapshot, Config: cfg, Target: target}
}

// Find returns the rule of that name.
func Find(name string) (*Rule, error) {
	var names []string
	for _, rule := range All() {
		if rule.Name == name {
			return rule, nil
		}
		names = append(names, rule.Name)
	}
	cure := `; "cc-ls rule" lists them`
	if meant := spelling.NearMiss(name, names); meant != "" {
		cure = didYouMean(meant)
	}
	return nil, errors.New(source.Quote(name) + " is not a rule" + cure)
}
