package generate

import (
	"regexp"
	"slices"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

const (
	// Prose is in each line that is written for the model to read.
	Prose = "said-" + Mark
	// Preloaded is the text of the skill that an agent may preload.
	Preloaded = "Set things up."
	// Matched is a file that the paths of a rule match.
	Matched = "src/a.ts"
)

// working describes the working files of one kind. Every command in them is "true" or "echo".
type working struct {
	kind   *catalog.Kind
	path   string
	beside map[string]string
	plain  []group
	// weighty entries run, allow, hide or substitute something. Lists of tools are plain.
	weighty []group
}

// group gives one of its entries to a share of the files.
type group struct {
	percent int
	entries []string
}

func some(percent int, entries ...string) group { return group{percent, entries} }

// DamagedKinds returns the kinds of file that Damaged makes.
func DamagedKinds() []*catalog.Kind {
	var kinds []*catalog.Kind
	for _, each := range workingFiles {
		kinds = append(kinds, each.kind)
	}
	return kinds
}

func workingFile(kind *catalog.Kind) working {
	return workingFiles[slices.Index(DamagedKinds(), kind)]
}

var writtenKey = regexp.MustCompile(`([\w-]+)"?:(\s|$)`)

// WeightyKeys returns the keys, at any depth, whose values run, allow, hide or substitute something.
// They are stated here again so that a test need not trust the catalog.
func WeightyKeys(kind *catalog.Kind) map[string]bool {
	keys := map[string]bool{}
	for _, each := range workingFile(kind).weighty {
		for _, entry := range each.entries {
			for _, match := range writtenKey.FindAllStringSubmatch(entry, -1) {
				keys[match[1]] = true
			}
		}
	}
	return keys
}

var workingFiles = []working{
	{catalog.Agent, ".claude/agents/file-§.md", besideAgent, agentPlain, agentWeighty},
	{catalog.PluginAgent, "kit/agents/file-§.md", besidePlugin, agentPlain, pluginAgentWeighty},
	{catalog.Skill, ".claude/skills/file-§/SKILL.md", nil, skillPlain, skillWeighty},
	{catalog.PluginSkill, "kit/skills/file-§/SKILL.md", besidePlugin, skillPlain, skillWeighty},
	{catalog.Command, ".claude/commands/file-§.md", nil, commandPlain, skillWeighty},
	{catalog.PluginCommand, "kit/commands/file-§.md", besidePlugin, skillPlain, skillWeighty},
	{catalog.Rule, ".claude/rules/file-§.md", map[string]string{Matched: "\n"}, rulePlain, ruleWeighty},
	{catalog.Style, ".claude/output-styles/file-§.md", nil, stylePlain, nil},
	{catalog.PluginStyle, "kit/output-styles/file-§.md", besidePlugin, stylePlain, pluginStyleWeighty},
	{catalog.Settings, ".claude/settings.json", nil, settingsPlain, settingsWeighty},
	{catalog.PluginManifest, "kit-§/" + catalog.ManifestPath, besideManifest, manifestPlain, manifestWeighty},
	{catalog.Marketplace, "shop-§/.claude-plugin/marketplace.json", besideMarketplace, shopPlain, shopWeighty},
	{catalog.PluginHooks, "kit-§/hooks/hooks.json", ownManifest, hooksPlain, hooksWeighty},
	{catalog.Servers, ".mcp.json", nil, nil, serversWeighty},
	{catalog.PluginServers, "kit-§/.mcp.json", ownManifest, pluginServersPlain, serversWeighty},
}

const (
	setupSkill  = "---\ndescription: Sets up\n---\n" + Preloaded + "\n"
	helperAgent = "---\nname: helper\ndescription: Helps\n---\nHelp.\n"
)

var (
	besideAgent  = map[string]string{".claude/skills/setup/SKILL.md": setupSkill}
	besidePlugin = map[string]string{
		"kit/" + catalog.ManifestPath: `{"name": "kit"}`,
		"kit/skills/setup/SKILL.md":   setupSkill,
	}
	ownManifest    = map[string]string{"kit-§/" + catalog.ManifestPath: `{"name": "kit-§"}`}
	besideManifest = map[string]string{
		"kit-§/agents/helper.md": helperAgent,
		"kit-§/team/other.md":    "---\nname: other\ndescription: Helps\n---\nHelp.\n",
		"kit-§/hooks/hooks.json": "{" + jsonHooks + "}",
	}
	besideMarketplace = map[string]string{"shop-§/kit/agents/helper.md": helperAgent}
)
