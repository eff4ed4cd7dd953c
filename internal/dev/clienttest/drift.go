package clienttest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// inventory is one kind of name, as a release and as the catalog have it.
type inventory struct {
	kind     string
	theirs   []string // What the client or its SDK shows.
	known    []string // What the catalog gives this release.
	expected []string // The part of known that the client or the SDK would show.
}

func (i inventory) drift() []string {
	var lines []string
	if len(i.theirs) == 0 {
		return []string{"found no " + i.kind + " in the client or its SDK; their format has changed"}
	}
	for _, name := range without(i.theirs, i.known) {
		lines = append(lines, fmt.Sprintf("%s: the catalog lacks %s", i.kind, name))
	}
	for _, name := range without(i.expected, i.theirs) {
		lines = append(lines, fmt.Sprintf("%s: the client lacks %s", i.kind, name))
	}
	return lines
}

func without(names, others []string) []string {
	rest := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
	slices.Sort(rest)
	return slices.Compact(rest)
}

// drift lists the names that only one of the release and the catalog has.
func (s *suite) drift() error {
	types, typesErr := s.Release.SDKFile("sdk.d.ts")
	toolTypes, toolsErr := s.Release.SDKFile("sdk-tools.d.ts")
	skillKeys, skillsErr := s.skillKeys()
	if err := cmp.Or(typesErr, toolsErr, skillsErr); err != nil {
		return err
	}
	inventories := []inventory{s.keys(types), skillKeys, s.tools(toolTypes), s.aliases(toolTypes), s.hookEvents(types)}
	count := 0
	for _, each := range inventories {
		lines := each.drift()
		s.printf("%s: %d seen, %d adrift", each.kind, len(without(each.theirs, nil)), len(lines))
		for _, line := range lines {
			s.printf("%s", line)
		}
		count += len(lines)
	}
	if count > 0 {
		return fmt.Errorf("%d names have drifted; edit internal/claude/catalog", count)
	}
	return nil
}

// declared returns the matches of item in the declaration that runs from opening to closing.
func declared(types, opening, closing, item string) []string {
	_, rest, _ := strings.Cut(types, opening)
	body, _, _ := strings.Cut(rest, closing)
	var names []string
	for _, match := range regexp.MustCompile(item).FindAllStringSubmatch(body, -1) {
		names = append(names, match[1])
	}
	return names
}

// The SDK's AgentDefinition is not quite an agent file.
var (
	keysOnlyInSDK   = []string{catalog.Prompt.Name, "criticalSystemReminder_EXPERIMENTAL"}
	keysOnlyInFiles = []string{"name", "color", "experimental", "hooks", "isolation", "observeSubagents"}
)

func (s *suite) keys(types string) inventory {
	theirs := declared(types, "type AgentDefinition = {", "\n};", `(?m)^    (\w+)\??:`)
	keys := inventory{kind: "keys", theirs: without(theirs, keysOnlyInSDK)}
	for _, key := range catalog.Agent.Root.Fields {
		if key.Since <= s.Release.Version {
			keys.known = append(keys.known, key.Name)
		}
	}
	keys.expected = without(keys.known, keysOnlyInFiles)
	return keys
}

// toolOfType names the tools whose input type is called otherwise. Mcp stands for no one tool.
var toolOfType = map[string]string{
	"FileEdit": "Edit", "FileRead": "Read", "FileWrite": "Write", "ProposeSkills": "propose_skills", "Mcp": "",
}

// hiddenInSandbox are default tools that older releases leave out of a session with a mock.
var hiddenInSandbox = []string{"ToolSearch", "ListAgents"}

func (s *suite) tools(toolTypes string) inventory {
	tools := inventory{kind: "tools", theirs: slices.Clone(s.bare.Tools)}
	for _, name := range declared(toolTypes, "type ToolInputSchemas =", ";", `(\w+)Input\b`) {
		if tool, renamed := toolOfType[name]; !renamed {
			tools.theirs = append(tools.theirs, name)
		} else if tool != "" {
			tools.theirs = append(tools.theirs, tool)
		}
	}
	for _, tool := range catalog.Tools {
		if tool.Since <= s.Release.Version {
			tools.known = append(tools.known, tool.Name)
			tools.known = append(tools.known, tool.Aliases...)
			if tool.Availability == catalog.Default && !slices.Contains(hiddenInSandbox, tool.Name) {
				tools.expected = append(tools.expected, tool.Name)
			}
		}
	}
	return tools
}

// unlistedAliases work, but neither the model picker nor the Agent tool offers them.
var unlistedAliases = []string{"best", "opusplan"}

// aliases takes an alias that the picker offers together with its model, so a new target is drift too.
func (s *suite) aliases(toolTypes string) inventory {
	version := s.Release.Version
	aliases := inventory{kind: "model aliases", theirs: declared(toolTypes, "\n  model?: ", ";", `"(\w+)"`)}
	for _, model := range s.bare.Models {
		name := strings.TrimSuffix(model.Value, catalog.LargeContextSuffix)
		if name != catalog.DefaultAlias && !strings.HasPrefix(name, "claude-") {
			aliases.theirs = append(aliases.theirs, name, name+" = "+catalog.FindModel(model.ResolvedModel, version).ID)
		}
	}
	for _, alias := range catalog.Aliases {
		aliases.known = append(aliases.known, alias.Name, alias.Name+" = "+alias.Target(version).ID)
		if !slices.Contains(unlistedAliases, alias.Name) {
			aliases.expected = append(aliases.expected, alias.Name)
		}
	}
	return aliases
}

func (s *suite) hookEvents(types string) inventory {
	events := inventory{kind: "hook events", theirs: declared(types, "const HOOK_EVENTS:", ";", `['"](\w+)['"]`)}
	for _, event := range catalog.HookEvents {
		if event.Since <= s.Release.Version {
			events.known = append(events.known, event.Name)
		}
	}
	events.expected = events.known
	return events
}
