package catalog

// The first release with each change to how agent definitions load.
const (
	NoToolsRefusesSpawn    = v21 + 208
	NameRejectsColon       = v21 + 218
	BOMAccepted            = v21 + 239
	BadAgentsJSONExits     = v21 + 242
	BadHooksSkipFile       = v21 + 257
	EmptyPromptAccepted    = v21 + 281
	NameLengthLimited      = v21 + 292
	AgentWindow            = v21 + 296
	WindowAboveMillion     = v21 + 327
	LastPathWins           = v21 + 330
	RescueReadsCRLF        = v21 + 333
	RescueKeepsComments    = v21 + 339
	AgentWindowKSuffix     = v21 + 339
	FrontmatterSizeLimited = v21 + 340
	NodeModulesNotLoaded   = v21 + 353
)

// The client's limits on an agent definition. Units are UTF-16 code units.
const (
	MaxAgentFileBytes   = 1 << 20
	MaxFrontmatterUnits = 65_536
	MaxNameUnits        = 256
	MaxObservers        = 4
)

// Bounds of autoCompactWindow, in an agent and in settings.
const (
	MinWindow      = 100_000
	EarlyMaxWindow = 1_000_000 // Before WindowAboveMillion.
	largestWindow  = 1<<53 - 1 // The largest whole number that JavaScript holds exactly.
)

// MaxWindow returns the largest autoCompactWindow that a client takes.
func MaxWindow(v Version) float64 {
	if v < WindowAboveMillion {
		return EarlyMaxWindow
	}
	return largestWindow
}

// BuiltInAgents exist without a file, the last one not under -p or the SDK. A file may replace one.
var BuiltInAgents = []string{"general-purpose", "Explore", "Plan", "claude", "statusline-setup", "claude-code-guide"}
