package catalog

// What the client puts back after a compaction.
const (
	RestoredFiles   = 5 // The newest files that were read, with the instructions that they call for.
	SkillTokens     = 5_000
	AllSkillsTokens = 25_000
	UnitsPerToken   = 4 // How the client estimates tokens from the length of a text.
)
