package catalog

// The first release with each change to how manifests load.
const (
	manifestMarkAccepted = v21 + 246
	LooseCredits         = v21 + 326 // In a plugin's own manifest, a bad value that only describes it is dropped.
)

// PluginManifest is a plugin's plugin.json. The client ignores keys that it doesn't know.
var PluginManifest = &Kind{
	Noun:         "plugin manifest",
	Syntax:       JSON,
	Places:       []Place{{In: AnyFolder, Path: ManifestPath}},
	Skipped:      "refuses the whole plugin",
	MarkAccepted: manifestMarkAccepted,
	Root: &Field{Type: Map, Item: "this plugin", Lookalikes: creditLookalikes, Fields: []*Field{
		pluginName,
		pluginVersion,
		{
			Name:     "description",
			Harmless: true,
			Type:     Any,
			Earlier:  earlierText,
			Accepts:  "text",
			Doc:      pluginDescriptionDoc,
		},
		{
			Name:     "author",
			Harmless: true,
			Type:     Any,
			Earlier:  &Field{Until: LooseCredits, Type: Map, Fields: personFields},
			Accepts:  personMap,
			Doc:      authorDoc,
		},
		{
			Name:     "homepage",
			Harmless: true,
			Type:     Any,
			Earlier:  &Field{Until: LooseCredits, Type: URL},
			Accepts:  webAddress,
			Doc:      homepageDoc,
		},
		{Name: "repository", Harmless: true, Type: Any, Earlier: earlierText, Accepts: "text", Doc: repositoryDoc},
		{Name: "license", Harmless: true, Type: Any, Earlier: earlierText, Accepts: "text", Doc: licenseDoc},
		{
			Name:     "keywords",
			Harmless: true,
			Type:     Any,
			Earlier:  &Field{Until: LooseCredits, Type: Names},
			Accepts:  "a list of text",
			Doc:      keywordsDoc,
		},
		{
			Name:     "displayName",
			Harmless: true,
			Type:     Any,
			Earlier:  earlierText,
			Accepts:  "text",
			Doc:      "The name that menus show.",
		},
		{
			Name:     "$schema",
			Harmless: true,
			Type:     Any,
			Earlier:  earlierText,
			Accepts:  "text",
			Doc:      "Tells an editor which schema describes this file.",
		},
		pluginAgents,
		pluginCommands,
		pluginSkills,
		pluginStyles,
		pluginServers,
		pluginLanguageServers,
		pluginOptions,
		{
			Name:    "hooks",
			Type:    Hooks,
			Each:    HookGroups,
			Hooks:   &HookRules{},
			Or:      hookFiles,
			Cost:    LosesFile,
			Accepts: hooksForms,
			Doc:     pluginHooksDoc,
			Earlier: &Field{
				Until: BadHooksSkipFile,
				Type:  Hooks,
				Each:  HookGroups,
				Hooks: &HookRules{NoGuards: true},
				Or:    hookFiles,
				Cost:  LosesFile,
			},
		},
		pluginThemes,
		pluginWorkflows,
		pluginMonitors,
		pluginChannels,
		pluginSettings,
		pluginEnabled,
		pluginNeeds,
		pluginTypes,
		pluginTrials,
	}},
}

// Marketplace is a marketplace.json.
var Marketplace = &Kind{
	Noun:         "marketplace",
	Syntax:       JSON,
	Places:       []Place{{In: AnyFolder, Path: MarketplacePath}},
	Skipped:      "refuses the whole marketplace",
	MarkAccepted: manifestMarkAccepted,
	Root: &Field{Type: Map, Item: "this marketplace", Fields: []*Field{
		{
			Name:     "name",
			Required: true,
			Refuses:  Empty,
			Forbids:  ` /\`,
			Accepts:  "a name without spaces or slashes",
			Doc:      "What follows the @ in a plugin's full name.",
		},
		{
			Name:     "owner",
			Type:     Map,
			Fields:   personFields,
			Required: true,
			Accepts:  personMap,
			Doc:      "Who keeps this marketplace.",
		},
		{Name: "plugins", Type: List, Each: Offer, Required: true, Doc: "The plugins on offer."},
		marketplaceVersion, marketplaceDescription,
		{Name: "metadata", Type: Map, Doc: "More about this marketplace.", Fields: []*Field{
			marketplaceVersion,
			marketplaceDescription,
			{Name: "pluginRoot", Doc: "The folder in which a source that is a bare name lies."},
		}},
	}},
}

// Offer is a marketplace's entry for one plugin.
var Offer = &Field{Type: Map, Noun: "an entry", Item: "this plugin", Lookalikes: creditLookalikes, Fields: []*Field{
	pluginName,
	pluginVersion,
	pluginSource,
	{
		Name: "strict",
		Type: Boolean,
		Doc:  "With false, this entry is the plugin's manifest, and the plugin must have none of its own.",
	},
	{Name: "description", Harmless: true, Doc: pluginDescriptionDoc},
	{Name: "author", Harmless: true, Type: Map, Fields: personFields, Accepts: personMap, Doc: authorDoc},
	{Name: "homepage", Harmless: true, Type: URL, Accepts: webAddress, Doc: homepageDoc},
	{Name: "repository", Harmless: true, Doc: repositoryDoc},
	{Name: "license", Harmless: true, Doc: licenseDoc},
	{Name: "keywords", Harmless: true, Type: Names, Doc: keywordsDoc},
	{Name: "tags", Harmless: true, Type: Names, Doc: keywordsDoc},
	{Name: "category", Harmless: true, Doc: "The heading under which the plugin is shown."},
	pluginAgents,
	pluginCommands,
	pluginSkills,
	pluginStyles,
	pluginServers,
	pluginLanguageServers,
	pluginOptions,
	{Name: "hooks", Type: Map, Or: hookFiles, Accepts: hooksForms, Doc: pluginHooksDoc},
	pluginThemes,
	pluginWorkflows,
	pluginMonitors,
	pluginChannels,
	pluginSettings,
	pluginEnabled,
	pluginNeeds,
	pluginTypes,
	pluginTrials,
}}

// PartKeys are the keys that an entry with "strict": false can't have when the plugin has a manifest.
var PartKeys = []string{"agents", "commands", "skills", "hooks", "outputStyles"}

const (
	pluginDescriptionDoc = "What the plugin is for."
	pluginHooksDoc       = "More hooks, beside those in hooks/hooks.json."
	authorDoc            = "Who wrote the plugin."
	homepageDoc          = "Where to read about the plugin."
	repositoryDoc        = "Where the plugin's source is."
	licenseDoc           = "The plugin's licence, such as MIT."
	keywordsDoc          = "Words by which the plugin is found."

	personMap  = `a map such as {"name": "…"}`
	webAddress = "a whole URL, with https://"
	anyPath    = `a path that starts with "./"`
	pathForms  = anyPath + ", or a list of them"
	agentPath  = `a path such as "./agents/reviewer.md", never a folder`
	jsonPath   = `a path that starts with "./" and ends in .json`
	hooksForms = jsonPath + ", or a map of events"
	serverForm = jsonPath + ", or a map of servers"
)

var (
	earlierText  = &Field{Until: LooseCredits}
	personFields = []*Field{
		{Name: "name", Required: true, Refuses: Empty, Doc: "A person or an organisation."},
		{Name: "email", Doc: "Where to write to them."}, {Name: "url", Doc: "Their page."},
	}
	marketplaceVersion     = &Field{Name: "version", Doc: "This marketplace's version."}
	marketplaceDescription = &Field{Name: "description", Harmless: true, Doc: "What this marketplace offers."}

	jsonEnding     = []string{".json"}
	markdownEnding = []string{".md"}
	bundleEndings  = []string{".mcpb", ".dxt"}
	somePaths      = &Field{Type: List, Each: &Field{Starts: "./", Accepts: anyPath}}
	ownFolder      = []string{"."}
	hookFiles      = &Field{
		Starts: "./",
		Ends:   jsonEnding,
		Or: &Field{
			Type: List,
			Each: &Field{Starts: "./", Ends: jsonEnding, Or: &Field{Type: Map}, Accepts: hooksForms},
		},
	}
	serverMap    = &Field{Type: Map, Each: Server}
	serverBundle = &Field{Ends: bundleEndings, Or: serverMap}

	pluginName = &Field{
		Name:     "name",
		Required: true,
		Refuses:  Empty,
		Forbids:  " \t\n@:/\\",
		Accepts:  `a name without spaces, slashes, "@" or ":"`,
		Doc:      "The prefix of the plugin's agents, skills and commands.",
	}
	pluginVersion = &Field{Name: "version", Doc: "The plugin's version. Users get an update when it changes."}
	pluginAgents  = &Field{
		Name:    "agents",
		Starts:  "./",
		Ends:    markdownEnding,
		Accepts: agentPath + ", or a list of such files",
		Or:      &Field{Type: List, Each: &Field{Starts: "./", Ends: markdownEnding, Accepts: agentPath}},
		Doc:     "The plugin's agent files. In plugin.json they replace the agents folder.",
	}
	pluginCommands = &Field{
		Name:    "commands",
		Starts:  "./",
		Accepts: pathForms,
		Or: &Field{
			Type: List,
			Each: &Field{Starts: "./", Accepts: anyPath},
			Or:   &Field{Type: Map, Each: inlineCommand},
		},
		Doc: "The plugin's command files or folders. In plugin.json they replace the commands folder.",
	}
	pluginSkills = &Field{
		Name:    "skills",
		Starts:  "./",
		Accepts: pathForms,
		Or: &Field{
			Type:  Word,
			Words: ownFolder,
			Or: &Field{
				Type: List,
				Each: &Field{Starts: "./", Or: &Field{Type: Word, Words: ownFolder}, Accepts: anyPath},
			},
		},
		Doc: "More skills, beside those in the skills folder: each a skill's folder, or a folder of skills.",
	}
	pluginStyles = &Field{
		Name:    "outputStyles",
		Starts:  "./",
		Or:      somePaths,
		Accepts: pathForms,
		Doc:     "The plugin's output styles. In plugin.json they replace the output-styles folder.",
	}
	pluginServers = &Field{
		Name:    "mcpServers",
		Starts:  "./",
		Ends:    jsonEnding,
		Accepts: serverForm,
		Or: &Field{
			Type: List,
			Each: &Field{Starts: "./", Ends: jsonEnding, Or: serverBundle, Accepts: serverForm},
			Or:   serverBundle,
		},
		Doc: "More MCP servers, beside those in .mcp.json.",
	}
)

// creditLookalikes come from the manifests of other package managers.
var creditLookalikes = []Lookalike{{Name: "authors", Means: "author"}, {Name: "licence", Means: "license"}}
