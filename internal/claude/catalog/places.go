package catalog

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Place is where the client looks for one kind of file.
type Place struct {
	In     Owner
	Path   string // Below the owner, with forward slashes.
	Layout Layout

	// Key, in a plugin's manifest, names other paths in place of Path. In a marketplace's entry it adds to them.
	Key     string
	KeyAdds bool // It adds in the manifest too. It replaces only in an entry for the marketplace's own folder.

	AnyCase          bool   // .MD is read too.
	NoLinks          bool   // Links below Path are not followed.
	SkipsNodeModules bool   // From NodeModulesNotLoaded.
	Reserved         string // The name of a folder that is passed over.
	// Collapses says that a SkillFile, in any case, is all that is read of its folder. In a plugin,
	// the folders below are lost too.
	Collapses bool

	AboveGitRoot   bool // A session reads the folders above its repository too.
	StaysInProject bool // A link that leaves the project needs approval, from LinkedRuleNeedsApproval.
	// FromMainCheckout says that a linked worktree without the folder has the main checkout's.
	FromMainCheckout  bool
	MainCheckoutSince Version // If it has not always.
}

// Owner is the sort of folder that a Place is in.
type Owner uint8

// The owners.
const (
	ClaudeFolder Owner = iota // Claude Code's own folder: a project's, the user's or an administrator's.
	PluginFolder              // One with a manifest, or that a marketplace lists.
	AnyFolder
)

// Layout is how files lie in a Place.
type Layout uint8

// The layouts.
const (
	OneFile       Layout = iota
	NameEnding           // Each file whose name ends in Path.
	MarkdownTree         // Path/**/*.md
	JSONFolder           // Path/*.json, but for hidden files.
	SkillFolders         // Path/*/SKILL.md. In a plugin, Path itself may be a skill's folder.
	MemoryFolders        // Path/*/MEMORY.md
)

// LocalSettingsFile holds one person's settings for a project.
const LocalSettingsFile = "settings.local.json"

// SkillFile is what makes a folder a skill.
const SkillFile = "SKILL.md"

// SkillsMarketplace is what settings call the marketplace of a plugin that lies among skills.
const SkillsMarketplace = "skills-dir"

// EnvPluginStore names another folder for installed plugins and their marketplaces.
const EnvPluginStore = "CLAUDE_CODE_PLUGIN_CACHE_DIR"

// InstalledFolders are where in that folder the client keeps its copies.
var InstalledFolders = []string{"cache", "marketplaces"}

// InstructionFiles are Markdown files that are sent as they are.
var InstructionFiles = []string{MainFile, LocalFile, AgentsFile}

// The files that make a folder a plugin, and a marketplace.
const (
	ManifestFolder  = ".claude-plugin"
	ManifestPath    = ManifestFolder + "/plugin.json"
	MarketplacePath = ManifestFolder + "/marketplace.json"
)

// An organisation's settings, and the folder of more.
const (
	ManagedFile    = "managed-settings.json"
	ManagedDropIns = "managed-settings.d"
)

// IsInJSONFolder reports whether a file of that name is read, in a place whose layout is JSONFolder.
func IsInJSONFolder(name string) bool {
	return strings.HasSuffix(name, ".json") && !strings.HasPrefix(name, ".")
}

// The places of each kind.
var (
	AgentPlaces       = []Place{{Path: "agents", Layout: MarkdownTree, SkipsNodeModules: true, FromMainCheckout: true}}
	PluginAgentPlaces = []Place{
		{
			In:               PluginFolder,
			Path:             "agents",
			Layout:           MarkdownTree,
			Key:              "agents",
			AnyCase:          true,
			NoLinks:          true,
			SkipsNodeModules: true,
		},
	}
	AgentsJSONPlaces = []Place{{In: AnyFolder, Path: ".agents.json", Layout: NameEnding}} // Our own convention.
	SettingsPlaces   = []Place{{Path: "settings.json"}, {Path: LocalSettingsFile}}
	// ManagedPlaces count in any folder, since an organisation keeps these files in a repository.
	ManagedPlaces = []Place{
		{In: AnyFolder, Path: ManagedFile},
		{In: AnyFolder, Path: ManagedDropIns, Layout: JSONFolder},
	}

	SkillPlaces = []Place{
		{
			Path:              "skills",
			Layout:            SkillFolders,
			Reserved:          "synced",
			FromMainCheckout:  true,
			MainCheckoutSince: WorktreeHasMainSkills,
		},
	}
	PluginSkillPlaces = []Place{
		{In: PluginFolder, Path: "skills", Layout: SkillFolders, Key: "skills", KeyAdds: true},
	}
	CommandPlaces = []Place{
		{Path: "commands", Layout: MarkdownTree, SkipsNodeModules: true, Collapses: true, FromMainCheckout: true},
	}
	PluginCommandPlaces = []Place{{
		In:               PluginFolder,
		Path:             "commands",
		Layout:           MarkdownTree,
		Key:              "commands",
		AnyCase:          true,
		NoLinks:          true,
		SkipsNodeModules: true,
		Collapses:        true,
	}}
	RulePlaces        = []Place{{Path: "rules", Layout: MarkdownTree, AboveGitRoot: true, StaysInProject: true}}
	StylePlaces       = []Place{{Path: "output-styles", Layout: MarkdownTree, FromMainCheckout: true}}
	PluginStylePlaces = []Place{{In: PluginFolder, Path: "output-styles", Layout: MarkdownTree, Key: "outputStyles"}}

	PluginHooksPlaces = []Place{{In: PluginFolder, Path: "hooks/hooks.json", Key: "hooks", KeyAdds: true}}
	MCPPlaces         = []Place{{In: AnyFolder, Path: ".mcp.json"}}
	// PluginMCPPlaces hold servers with or without an "mcpServers" key around them.
	PluginMCPPlaces = []Place{{In: PluginFolder, Path: ".mcp.json", Key: "mcpServers", KeyAdds: true}}

	PluginSettingsPlaces = []Place{{In: PluginFolder, Path: "settings.json"}}
	LanguageServerPlaces = []Place{{In: PluginFolder, Path: ".lsp.json", Key: "lspServers", KeyAdds: true}}
)

// IsBareSource reports whether a marketplace's source is a plain name, which lies under its pluginRoot.
func IsBareSource(source string) bool { return source != "." && !strings.ContainsAny(source, `/\`) }

// ToolNamePart returns the form that a server's name has in the names of its tools.
func ToolNamePart(server string) string {
	return strings.Map(func(c rune) rune {
		if c == '-' || (c < utf8.RuneSelf && (unicode.IsLetter(c) || unicode.IsDigit(c))) {
			return c
		}
		return '_'
	}, server)
}

// OtherToolsPaths are parts of a path that show a file to be another product's, however like an agent it looks.
var OtherToolsPaths = []string{
	"/.github/", "/.cursor/", "/.factory/", "/.opencode/", "/.gemini/", "/.codex/", "/.windsurf/", "/.kiro/", "/.qwen/", "/.roo/",
	".prompt.md", ".instructions.md", ".chatmode.md",
}
