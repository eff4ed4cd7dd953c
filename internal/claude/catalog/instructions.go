package catalog

// The first release with each change to how instructions load.
const (
	AgentsFileRead         = v21 + 277
	ImportDropsPunctuation = v21 + 358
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
