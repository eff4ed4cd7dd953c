package catalog

// The names of files of instructions.
const (
	MainFile   = "CLAUDE.md"
	LocalFile  = "CLAUDE.local.md"
	AgentsFile = "AGENTS.md" // Read only where a project has neither of the others.
	MemoryFile = "MEMORY.md"
)

// Instructions is CLAUDE.md and its relatives. Only their names and imports can be wrong.
var Instructions = &Kind{
	Noun: "instruction file", Syntax: PlainText, Imports: true, Root: &Field{Type: Map},
	Places: []Place{
		{In: AnyFolder, Path: MainFile},
		{In: AnyFolder, Path: LocalFile},
		{In: AnyFolder, Path: AgentsFile},
		{Path: MainFile},
		{Path: AgentsFile},
	},
}

// Memory is the index of the notes that an agent keeps. It imports nothing, and only its start is sent.
var Memory = &Kind{
	Noun: "agent memory file", Syntax: PlainText, Root: &Field{Type: Map},
	Places: []Place{{Path: "agent-memory", Layout: MemoryFolders}, {Path: "agent-memory-local", Layout: MemoryFolders}},
}

// IgnoreFileName is a file that people expect the client to read, as other tools read theirs.
const IgnoreFileName = ".claudeignore"

// IgnoreFile is a file of that name. No release reads it.
var IgnoreFile = &Kind{Noun: "ignore file", Syntax: PlainText, Root: &Field{Type: Map}}

// The settings and variables that say which instructions are sent.
const (
	KeyExcludes       = "claudeMdExcludes"
	KeyMemoryFolder   = "autoMemoryDirectory"
	KeyMemoryEnabled  = "autoMemoryEnabled"
	KeyManagedText    = "claudeMd"
	EnvNoInstructions = "CLAUDE_CODE_DISABLE_CLAUDE_MDS"
	EnvNoMemory       = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
)

// InstructionModeKeys lead to the setting that says when AgentsFile is read. A project can't set it.
var InstructionModeKeys = []string{"pluginConfigs", "agents-md@builtin", "options", "instructionFiles"}

// Its values, besides the default.
const (
	NeverAgentsFile  = "claude-md"
	AlwaysAgentsFile = "claude-md-and-agents-md"
	OnlyManagedFiles = "managed-only"
)

// The first release with each change to how instructions load.
const (
	AgentsFileRead         = v21 + 277
	ImportDropsPunctuation = v21 + 339 // After .md alone.
)

// The client's limits on instructions.
const (
	MaxImportHops       = 4
	MaxInstructionBytes = 4 << 20 // A larger file is skipped whole.
	MaxMemoryLines      = 200
	MaxMemoryUnits      = 25_000 // UTF-16 code units.
)

// ImportExtensions are those of the files that can be imported, besides files that have none.
var ImportExtensions = []string{
	".adoc", ".asciidoc", ".astro", ".bash", ".bat", ".c", ".cc", ".cfg", ".cjs", ".clj", ".cljc", ".cljs", ".cmake",
	".cmd", ".conf", ".config", ".cpp", ".cs", ".css", ".csv", ".cts", ".cxx", ".dart", ".diff", ".edn", ".ejs", ".elm",
	".env", ".erb", ".erl", ".ex", ".exs", ".f", ".f90", ".f95", ".fish", ".for", ".go", ".gql", ".gradle", ".graphql",
	".h", ".hbs", ".hpp", ".hrl", ".hs", ".htm", ".html", ".hxx", ".ini", ".jade", ".java", ".js", ".json", ".jsx",
	".kt", ".kts", ".latex", ".less", ".lhs", ".lock", ".log", ".lua", ".make", ".makefile", ".md", ".mjs", ".ml",
	".mli", ".mts", ".org", ".patch", ".php", ".pl", ".pm", ".properties", ".proto", ".ps1", ".pug", ".py", ".pyi",
	".pyw", ".r", ".rake", ".rb", ".rs", ".rst", ".sass", ".sbt", ".scala", ".scss", ".sh", ".sql", ".svelte", ".swift",
	".tex", ".text", ".toml", ".ts", ".tsx", ".txt", ".vue", ".xml", ".yaml", ".yml", ".zsh",
}
