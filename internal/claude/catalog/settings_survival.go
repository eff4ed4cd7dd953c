package catalog

// How much of the skills that were used the client puts back after a compaction.
const (
	SkillTokens     = 5_000
	AllSkillsTokens = 25_000
	UnitsPerToken   = 4 // How the client estimates tokens from the length of a text.
)
