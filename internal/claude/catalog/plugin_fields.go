package catalog

// MaxChoiceUnits is the length of the longest value that a plugin's option can offer.
const MaxChoiceUnits = 64

// The keys that a plugin's manifest and its entry in a marketplace share, beyond its name and its main parts.
var (
	pluginThemes = &Field{
		Name:    "themes",
		Starts:  "./",
		Or:      somePaths,
		Accepts: pathForms,
		Doc:     "Colour themes, in place of the themes folder.",
	}
	pluginWorkflows = &Field{
		Name:    "workflows",
		Starts:  "./",
		Or:      somePaths,
		Accepts: pathForms,
		Doc:     "Workflows, in place of the workflows folder.",
	}
	pluginSettings = &Field{Name: "settings", Type: Map, Doc: "Settings that apply while this plugin is on."}
	pluginEnabled  = &Field{
		Name: "defaultEnabled",
		Type: Boolean,
		Doc:  "Whether this plugin is on once it is installed.",
	}
	pluginTypes = &Field{
		Name:     "types",
		Since:    v21 + 271,
		Starts:   "./",
		Ends:     []string{".d.ts"},
		Check:    StaysInside,
		Internal: true,
		Accepts:  `a path that starts with "./" and ends in .d.ts`,
	}
	pluginTrials = &Field{Name: "experimental", Type: Map, Or: &Field{Type: Any}, Internal: true, Fields: []*Field{
		pluginThemes, pluginMonitors, pluginStyles, {Name: "evals", Or: &Field{Type: Names}},
		{Name: "syntaxHighlighting", Type: Map, Closed: true, Fields: []*Field{
			{
				Name:     "hljsLanguages",
				Type:     List,
				Required: true,
				Each:     &Field{Type: Map, Fields: []*Field{{Name: "id", Required: true}}},
			},
		}},
	}}

	pluginLanguageServers = &Field{
		Name:    "lspServers",
		Starts:  "./",
		Ends:    jsonEnding,
		Accepts: serverForm,
		Or: &Field{
			Type: List,
			Each: &Field{Starts: "./", Ends: jsonEnding, Or: languageServers, Accepts: serverForm},
			Or:   languageServers,
		},
		Doc: "Language servers that tell Claude about the code that it edits.",
	}
	pluginOptions = &Field{
		Name:  "userConfig",
		Type:  Map,
		Each:  pluginOption,
		Check: VariableKeys,
		Doc:   "What the user is asked for when the plugin is switched on.",
	}
	pluginMonitors = &Field{
		Name:    "monitors",
		Starts:  "./",
		Ends:    jsonEnding,
		Or:      &Field{Type: List, Each: monitor},
		Check:   DistinctNames,
		Accepts: jsonPath + ", or a list",
		Doc:     "Commands that run in the background.",
	}
	pluginChannels = &Field{
		Name: "channels",
		Type: List,
		Each: channel,
		Doc:  "MCP servers that bring messages into a session.",
	}
	pluginNeeds = &Field{
		Name:    "dependencies",
		Type:    List,
		Each:    dependency,
		Accepts: "a list of plugins' names",
		Doc:     "Plugins that this one needs.",
	}
)

var inlineCommand = &Field{
	Type:    Map,
	Noun:    "a command",
	Check:   SourceOrContent,
	Accepts: `a map with a "source" or a "content"`,
	Fields: []*Field{
		{Name: "source", Starts: "./", Accepts: anyPath, Doc: "The command's file."},
		{Name: "content", Doc: "The command's text."},
		{Name: "description", Doc: "What the menu says of the command."},
		{Name: "argumentHint", Doc: "What the menu shows after the command's name."},
		{Name: "model", Doc: "The model that runs the command."},
		{Name: "allowedTools", Type: Names, Doc: "What the command may do without asking."},
	},
}

var languageServers = &Field{Type: Map, Each: languageServer}

var languageServer = &Field{Type: Map, Noun: "a language server", Closed: true, Fields: []*Field{
	{Name: "command", Required: true, Refuses: Empty, Check: BareProgram, Doc: commandDoc},
	{
		Name:     "extensionToLanguage",
		Type:     Map,
		Each:     filledText,
		Required: true,
		Check:    FileEndings,
		Doc:      "The language of each file ending that the server takes.",
	},
	{Name: "args", Type: List, Each: filledText, Doc: "The command's arguments."},
	{
		Name:  "transport",
		Type:  Word,
		Words: []string{"stdio", "socket"},
		Doc:   "How Claude Code talks to the server.",
	},
	commandEnv,
	{Name: "initializationOptions", Type: Any, Doc: "What the server is sent as it starts."},
	{Name: "settings", Type: Any, Doc: "The server's own configuration."},
	{Name: "workspaceFolder", Doc: "The folder that the server works in."},
	{Name: "startupTimeout", Type: Integer, Min: aboveZero, Doc: "Milliseconds that the server may take to start."},
	{Name: "shutdownTimeout", Type: Integer, Min: aboveZero, Doc: "Milliseconds that the server may take to stop."},
	{
		Name:  "requestTimeout",
		Since: v21 + 288,
		Type:  Integer,
		Min:   aboveZero,
		Max:   &Bound{At: 1<<31 - 1},
		Doc:   "Milliseconds that the server may take to answer.",
	},
	{Name: "restartOnCrash", Type: Boolean, Doc: "Whether a server that crashes is started again."},
	{Name: "maxRestarts", Type: Integer, Min: &Bound{}, Doc: "How often it is started again."},
	{Name: "diagnostics", Type: Boolean, Doc: "Whether Claude is told of the problems that the server finds."},
}}

var pluginOption = &Field{Type: Map, Noun: "an option", Closed: true, Check: FitsChoices, Fields: []*Field{
	{
		Name:     "type",
		Type:     Word,
		Words:    []string{"string", "number", "boolean", "directory", "file"},
		Required: true,
		Doc:      "The kind of value.",
	},
	{Name: "title", Required: true, Doc: "The option's label."},
	{Name: "description", Required: true, Doc: "The help under the label."},
	{Name: "required", Type: Boolean, Doc: "Whether the user must give a value."},
	{
		Name:    "default",
		Or:      &Field{Type: Number, Or: &Field{Type: Boolean, Or: &Field{Type: Names}}},
		Accepts: "text, a number, true or false, or a list of text",
		Doc:     "The value when the user gives none.",
	},
	{Name: "multiple", Type: Boolean, Doc: "Whether the user can give several values."},
	{Name: "sensitive", Type: Boolean, Doc: "Whether the value is a secret."},
	{Name: "min", Type: Number, Doc: "The least that a number can be."},
	{Name: "max", Type: Number, Doc: "The most that a number can be."},
	{Name: "options", Since: v21 + 271, Type: Names, Check: Choices, Doc: "The values that the user picks from."},
}}

var monitor = &Field{Type: Map, Noun: "a monitor", Closed: true, Fields: []*Field{
	{Name: "name", Required: true, Refuses: Empty, Doc: "Tells this monitor from the plugin's others."},
	{Name: "command", Required: true, Refuses: Empty, Doc: commandDoc},
	{Name: "description", Required: true, Refuses: Empty, Doc: "What the monitor watches."},
	{
		Name:    "when",
		Type:    Word,
		Words:   []string{"always"},
		Or:      &Field{Starts: "on-skill-invoke:"},
		Check:   NameAfterColon,
		Accepts: `"always" or "on-skill-invoke:NAME"`,
		Doc:     "Whether it starts with the session, or with a skill.",
	},
}}

var channel = &Field{Type: Map, Noun: "a channel", Closed: true, Fields: []*Field{
	{Name: "server", Required: true, Refuses: Empty, Values: NamesServers,
		Doc: "The name of one of this plugin's MCP servers."},
	{Name: "displayName", Doc: "The name that menus show."},
	{Name: "userConfig", Type: Map, Each: pluginOption, Doc: "What the user is asked for, to set this channel up."},
}}

var dependency = &Field{Check: Dependency, Accepts: "a plugin's name", Or: &Field{Type: Map, Fields: []*Field{
	{Name: "name", Required: true, Check: PlainPluginName, Doc: "The plugin that is needed."},
	{Name: "marketplace", Check: PlainPluginName, Doc: "The marketplace that offers it."},
}}}

var filledText = &Field{Refuses: Empty}
