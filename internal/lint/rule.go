package lint

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

// Rule is one kind of mistake.
type Rule struct {
	Name    string
	Summary string // One line.
	Help    string // A paragraph or two of Markdown.
	Example Example

	kinds  []*catalog.Kind                       // The kinds of file that it reads.
	file   func(*pass)                           // Runs once for a file, whether or not that has keys.
	keys   func(*pass)                           // Runs for each definition that is a map.
	across func(*Checker, *checked) []Diagnostic // Runs when it is asked for, since it depends on other files.
}

// Example is a file that breaks a rule, and the same file corrected.
type Example struct {
	Path         string
	Wrong, Right string
	Version      string // The target, when it is not the newest client.
	RightPath    string // When correcting it means renaming it.
	// Beside is another file that the mistake needs.
	BesidePath, BesideText string
}

const examplePath = ".claude/agents/reviewer.md"

// agentWith returns a small agent file that also has these lines.
func agentWith(lines string) string {
	return "---\nname: reviewer\ndescription: Reviews code\n" + lines + "\n---\nReview the change.\n"
}

func agentExample(wrong, right string) Example {
	return Example{Path: examplePath, Wrong: agentWith(wrong), Right: agentWith(right)}
}

const skillPath = ".claude/skills/ship/SKILL.md"

// skillWith returns a small skill that also has these lines.
func skillWith(lines string) string {
	return "---\ndescription: Ships a release\n" + lines + "\n---\nShip it.\n"
}

func skillExample(wrong, right string) Example {
	return Example{Path: skillPath, Wrong: skillWith(wrong), Right: skillWith(right)}
}

var (
	agentKinds       = kindsWhere((*catalog.Kind).IsAgent)
	frontmatterKinds = kindsWhere(func(kind *catalog.Kind) bool { return kind.Syntax == catalog.Frontmatter })
	// definitionKinds have the keys of frontmatter, whichever syntax they are written in.
	definitionKinds = append(slices.Clip(frontmatterKinds), catalog.AgentsJSON)
	skillKinds      = kindsWhere((*catalog.Kind).IsSkill)
	settingsKinds   = kindsWhere((*catalog.Kind).IsSettings)
	serverKinds     = []*catalog.Kind{catalog.Servers, catalog.PluginServers}
)

func kindsWith(key string) []*catalog.Kind {
	return kindsWhere(func(kind *catalog.Kind) bool { return kind.Syntax == catalog.Frontmatter && kind.Field(key) != nil })
}

func kindsWhere(test func(*catalog.Kind) bool) []*catalog.Kind {
	return slices.DeleteFunc(slices.Clone(catalog.Kinds), func(kind *catalog.Kind) bool { return !test(kind) })
}

// Rules are all the rules. Where two see one mistake, the earlier reports it.
var Rules []*Rule

// Not in the declaration, since invalid-config reads the list.
func init() {
	Rules = []*Rule{
		unreadableFile, notLoaded, tooLarge, mergeConflict, settingsSyntax,
		earlyFence, badFence, noFrontmatter, invalidYAML,
		rescuedValue, versionMismatch, misplacedKey, invalidHook, misspelledKey, invalidName, invalidDescription, invalidJSON,
		lostText, unsupportedKey, unknownKey, duplicateKey,
		invalidWindow, invalidValue, unknownModel,
		noTools, unknownTool, unavailableTool, wholeTool, toolConflict,
		skillPermission, needsFork, invalidArguments, invalidPaths, unreachableSkill, cutDescription, notPreloaded, misspelledName,
		hookNeverRuns, ignoredHookKey, invalidMCPServer,
		wrongScope, misplacedSetting, misspelledSetting, unknownSetting, invalidSetting, ineffectivePermission, invalidVariable, stalledStatusLine,
		duplicateName, ineffectiveWindow, laterCompaction, unreachableIdleMinimum, invalidConfig,
		invalidManifest, missingPath, unprefixedServer,
	}
}

// FindRule returns the rule of that name.
func FindRule(name string) (*Rule, error) {
	var names []string
	for _, rule := range Rules {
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

// SortedRules returns the rules by name.
func SortedRules() []*Rule {
	return slices.SortedFunc(slices.Values(Rules), func(a, b *Rule) int { return cmp.Compare(a.Name, b.Name) })
}
