package catalog

// The first release with each change to how skills and commands load.
const (
	PrefixDoubled           = v21 + 216 // A plugin's prefix is added to a "name" that has it.
	LinkedRuleNeedsApproval = v21 + 232
	PrefixNotDoubled        = v21 + 246
	WorktreeHasMainSkills   = v21 + 277
	ReservedNameSkipsSkill  = v21 + 282
	ListingShowsAlias       = v21 + 290
	ListingIsCleaned        = v21 + 300 // Line breaks become spaces, and < and > are escaped.
	MenuHidesSpaces         = v21 + 337 // A name with a space is left out.
	HintKeepsBrackets       = v21 + 339
)

// ReservedSkillName belongs to the skills of a claude.ai account, alone or before a colon.
const ReservedSkillName = "anthropic-skills"

// MaxFirstLineUnits is the most that a description takes of a body's first line.
const MaxFirstLineUnits = 100

// What decides the size of the listing, in which the model is told of skills and commands.
const (
	KeyListingFraction = "skillListingBudgetFraction"
	KeyListingMaxUnits = "skillListingMaxDescChars"
	KeySkillOverrides  = "skillOverrides"
	EnvListingBudget   = "SLASH_COMMAND_TOOL_CHAR_BUDGET"

	ListingFraction = 0.01 // Of the model's context.
	ListingMaxUnits = 1536 // For one entry's description.
)

// BuiltInListing returns about how many characters of the listing the built-in skills take.
func BuiltInListing(v Version) int {
	switch {
	case v < v21+296:
		return 4400
	case v < v21+358:
		return 5950
	}
	return 6450
}

// ListingUnitsPerToken returns the rate at which the client turns the listing's budget into characters.
func ListingUnitsPerToken(class Class) int {
	if class == OlderModel || class == Model200K {
		return 4
	}
	return 3
}

// BundledSkills are the skills, and the commands like them, that 2.1.296 and 2.1.358 have without a file.
// "review", "proactive" and "checkup" are second names.
var BundledSkills = []string{
	"batch", "checkup", "claude-api", "code-review", "dataviz", "debug", "deep-research", "doctor",
	"fewer-permission-prompts", "init", "insights", "keybindings-help", "loop", "plugin-authoring", "proactive",
	"review", "run", "run-skill-generator", "security-review", "simplify", "team-onboarding", "update-config",
	"verify", "workflow-authoring",
}

// BuiltInStyles are the output styles that exist without a file, on some release.
var BuiltInStyles = []string{"default", "Explanatory", "Learning", "Concise", "Proactive"}

// MemoryFiles are the instructions that a subfolder can have. The first may also lie in its .claude.
var MemoryFiles = []string{MainFile, LocalFile}

// StockDescription returns what describes a skill or a command that has neither a description nor a body.
func StockDescription(kind *Kind) string {
	return map[*Kind]string{
		Skill:         "Skill",
		PluginSkill:   "Plugin skill",
		Command:       "Custom command",
		PluginCommand: "Plugin command",
	}[kind]
}
