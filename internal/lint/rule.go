package lint

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
)

// Rule is one kind of mistake.
type Rule struct {
	Name    string
	Summary string // One line.
	Help    string // A paragraph or two of Markdown.
	Example Example

	// A rule has a check for each kind of file that it reads. One with none is raised by the Checker.
	markdown func(*pass, *agent.Agent) // A Markdown agent, with or without fields.
	agent    func(*pass, *agent.Agent) // An agent of any format that has fields.
	settings func(*pass, *settings.File)
}

// Example is a file that breaks a rule, and the same file mended.
type Example struct {
	Path         string
	Wrong, Right string
	Version      string // The target, when it is not the newest client.
	RightPath    string // When mending it means renaming it.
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

// Rules are all the rules, in the order in which they run. Where two see one mistake, the earlier reports it.
var Rules = slices.Concat([]*Rule{
	unreadableFile, notLoaded, tooLarge, invalidJSON,
	earlyFence, badFence, noFrontmatter, invalidYAML,
	versionMismatch, misplacedKey, invalidHook, misspelledKey, invalidName, invalidDescription,
	lostText, unsupportedKey, unknownKey, duplicateKey,
	invalidWindow, invalidValue, unknownModel,
	noTools, unknownTool, unavailableTool, wholeTool, toolConflict,
	hookNeverRuns, invalidMCPServer, rescuedValue,
	duplicateName, ineffectiveWindow, invalidConfig,
}, settingsRules)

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
	if meant := nearMiss(name, names); meant != "" {
		cure = didYouMean(meant)
	}
	return nil, errors.New(source.Quote(name) + " is not a rule" + cure)
}

// SortedRules returns the rules by name.
func SortedRules() []*Rule {
	return slices.SortedFunc(slices.Values(Rules), func(a, b *Rule) int { return cmp.Compare(a.Name, b.Name) })
}
