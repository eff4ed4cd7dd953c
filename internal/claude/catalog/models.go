package catalog

import (
	"strconv"
	"strings"
)

// Class groups the models whose conversations compact alike.
type Class uint8

// The classes of models.
const (
	UnknownModel Class = iota // Not in Models, or newer than the client.
	OlderModel                // Has no default window.
	Model200K                 // Has a default window only at the standard context size.
	NativeModel               // Has the large context without asking for it.
)

// Model is a model that the client knows.
type Model struct {
	ID        string
	Family    string
	Date      string // Some providers add it to the ID. Given only for the models that an alias can lead to.
	Class     Class
	Since     Version
	MaxOutput int64
	CacheRead float64 // The price of a cached token, as a multiple of the input price.
	Retired   bool    // The client runs the family's current model in its place, except on a Partner.
	Withdrawn bool    // Anthropic's API no longer has it.
	// HeldDefault marks a native model that had a default window when held to the standard
	// context before GatewayKeepsContext.
	HeldDefault bool
}

// Prices of the prompt cache, as multiples of the input price.
const (
	CacheWrite5m   = 1.25
	CacheWrite1h   = 2.0
	usualCacheRead = 0.1
)

// Sizes in tokens.
const (
	StandardContext = 200_000
	LargeContext    = 1_000_000
	TrialWindow     = 400_000 // The default of native models from TrialWindowDefault.
	EarlyWindow     = 967_000 // The default of EarlyWindowModel before EarlyWindowEnds.
	MaxReplyReserve = 20_000  // The most that is kept free for the reply.
	SummaryReserve  = 13_000  // Kept free on top of that.
	PromptReserve   = 3_000   // In its place when auto-compaction is off. Past that, a prompt is refused.
)

// The first release with each change to models and their windows.
const (
	EarlyWindowEnds          = v21 + 247
	AgentModelBeatsEnv       = v21 + 251
	LaterMinorIsUnknown      = v21 + 257
	NativeDefaultWindow      = v21 + 260
	UnknownMainIsOpus        = v21 + 274
	bestIsFable              = v21 + 277
	GatewayKeepsContext      = v21 + 285
	AgentWindowBeatsEnv      = v21 + 312
	bestIsOpusAgain          = v21 + 321
	UnknownModelIsLarge      = v21 + 323
	ContextEnvForClaudeIDs   = v21 + 324
	FamilyAliasMustBeAllowed = v21 + 332
	TrialWindowDefault       = v21 + 334
)

// OldestThresholds is the oldest release on which thresholds were observed.
const OldestThresholds = v21 + 240

// Names with a meaning of their own.
const (
	LargeContextSuffix = "[1m]"
	InheritModel       = "inherit"
	DefaultAlias       = "default" // Only the main conversation takes it.
	bestAlias          = "best"
	DefaultModel       = "opus" + LargeContextSuffix
	EarlyWindowModel   = "claude-sonnet-5" // The one native model with a default window before NativeDefaultWindow.
)

// Families are the words that follow "claude-" in a current model ID.
var Families = []string{"opus", "sonnet", "haiku", "fable", "mythos"}

// Models are the known models, the newest of each family first.
var Models = []Model{
	{ID: "claude-opus-5-6", Family: "opus", Class: NativeModel, Since: v21 + 354, MaxOutput: 128_000, CacheRead: 0.05},
	{ID: "claude-opus-5-5", Family: "opus", Class: NativeModel, Since: v21 + 280, MaxOutput: 128_000, CacheRead: 0.05, HeldDefault: true},
	{ID: "claude-opus-5", Family: "opus", Class: NativeModel, MaxOutput: 64_000, CacheRead: usualCacheRead, HeldDefault: true},
	{ID: "claude-opus-4-8", Family: "opus", Class: NativeModel, MaxOutput: 64_000, CacheRead: usualCacheRead, HeldDefault: true},
	{ID: "claude-opus-4-7", Family: "opus", Class: NativeModel, MaxOutput: 64_000, CacheRead: usualCacheRead},
	{ID: "claude-opus-4-6", Family: "opus", Class: Model200K, MaxOutput: 64_000, CacheRead: usualCacheRead},
	{ID: "claude-opus-4-5", Date: "20251101", Family: "opus", Class: OlderModel, MaxOutput: 32_000, CacheRead: usualCacheRead},
	{ID: "claude-opus-4-1", Family: "opus", Class: OlderModel, MaxOutput: 32_000, CacheRead: usualCacheRead, Retired: true},
	{ID: "claude-opus-4-0", Family: "opus", Class: OlderModel, MaxOutput: 32_000, CacheRead: usualCacheRead, Retired: true},
	{ID: "claude-3-opus", Family: "opus", Class: OlderModel, MaxOutput: 4_096, CacheRead: usualCacheRead, Withdrawn: true},

	{ID: "claude-sonnet-5-6", Family: "sonnet", Class: NativeModel, Since: v21 + 354, MaxOutput: 128_000, CacheRead: 0.05},
	{ID: "claude-sonnet-5-5", Family: "sonnet", Class: NativeModel, Since: v21 + 284, MaxOutput: 128_000, CacheRead: 0.05, HeldDefault: true},
	{ID: "claude-sonnet-5", Family: "sonnet", Class: NativeModel, MaxOutput: 64_000, CacheRead: usualCacheRead, HeldDefault: true},
	{ID: "claude-sonnet-4-6", Family: "sonnet", Class: Model200K, MaxOutput: 32_000, CacheRead: usualCacheRead},
	{ID: "claude-sonnet-4-5", Date: "20250929", Family: "sonnet", Class: OlderModel, MaxOutput: 32_000, CacheRead: usualCacheRead},
	{ID: "claude-sonnet-4-0", Family: "sonnet", Class: OlderModel, MaxOutput: 32_000, CacheRead: usualCacheRead, Withdrawn: true},
	{ID: "claude-3-7-sonnet", Family: "sonnet", Class: OlderModel, MaxOutput: 32_000, CacheRead: usualCacheRead, Withdrawn: true},
	{ID: "claude-3-5-sonnet", Family: "sonnet", Class: OlderModel, MaxOutput: 8_192, CacheRead: usualCacheRead, Withdrawn: true},
	{ID: "claude-3-sonnet", Family: "sonnet", Class: OlderModel, MaxOutput: 8_192, CacheRead: usualCacheRead, Withdrawn: true},

	{ID: "claude-haiku-5-5", Family: "haiku", Class: NativeModel, Since: v21 + 293, MaxOutput: 128_000, CacheRead: usualCacheRead},
	{ID: "claude-haiku-4-5", Date: "20251001", Family: "haiku", Class: OlderModel, MaxOutput: 32_000, CacheRead: usualCacheRead},
	{ID: "claude-3-5-haiku", Family: "haiku", Class: OlderModel, MaxOutput: 8_192, CacheRead: usualCacheRead, Withdrawn: true},
	{ID: "claude-3-haiku", Family: "haiku", Class: OlderModel, MaxOutput: 4_096, CacheRead: usualCacheRead, Withdrawn: true},

	{ID: "claude-fable-5-2", Family: "fable", Class: NativeModel, Since: v21 + 321, MaxOutput: 128_000, CacheRead: 0.025},
	{ID: "claude-fable-5-1", Family: "fable", Class: NativeModel, Since: v21 + 257, MaxOutput: 64_000, CacheRead: 0.025},
	{ID: "claude-fable-5", Family: "fable", Class: NativeModel, MaxOutput: 64_000, CacheRead: usualCacheRead},

	{ID: "claude-mythos-5-2", Family: "mythos", Class: NativeModel, Since: v21 + 321, MaxOutput: 128_000, CacheRead: 0.025},
	{ID: "claude-mythos-5-1", Family: "mythos", Class: NativeModel, MaxOutput: 64_000, CacheRead: 0.025},
	{ID: "claude-mythos-5", Family: "mythos", Class: NativeModel, MaxOutput: 64_000, CacheRead: usualCacheRead},
}

// Alias is a short name for the current model of a family.
type Alias struct {
	Name     string
	Family   string
	Variable string // Replaces the model that it stands for.
	Doc      string
}

// Aliases are the names that an agent or a setting may use in any case, with or without
// LargeContextSuffix. An agent may also use InheritModel.
var Aliases = []Alias{
	{Name: "sonnet", Family: "sonnet", Variable: EnvSonnetModel, Doc: "The current Sonnet."},
	{Name: "opus", Family: "opus", Variable: EnvOpusModel, Doc: "The current Opus."},
	{Name: "haiku", Family: "haiku", Variable: EnvHaikuModel, Doc: "The current Haiku."},
	{Name: "fable", Family: "fable", Variable: EnvFableModel, Doc: "The current Fable."},
	{Name: bestAlias, Family: "opus", Variable: EnvOpusModel, Doc: "The strongest model on offer: Opus or Fable, by release and account."},
	{Name: "opusplan", Family: "sonnet", Variable: EnvSonnetModel, Doc: "Opus in plan mode, and otherwise Sonnet. A subagent gets Sonnet."},
}

// FindAlias returns the alias with that lower-case name.
func FindAlias(name string) (Alias, bool) {
	for _, alias := range Aliases {
		if alias.Name == name {
			return alias, true
		}
	}
	return Alias{}, false
}

// On returns the alias as a release reads it.
func (a Alias) On(v Version) Alias {
	if a.Name == bestAlias && bestIsFable <= v && v < bestIsOpusAgain {
		a.Family = "fable"
		a.Variable = EnvFableModel
	}
	return a
}

// Target returns the model that the alias stands for on a release, on Anthropic's own API.
func (a Alias) Target(v Version) Model { return Provider{}.Current(a.On(v).Family, v) }

// FindModel returns the model whose ID occurs in name, whatever a provider puts around it.
// Any other name gives a model of class UnknownModel, with the name in lower case as its ID.
func FindModel(name string, v Version) Model {
	name = strings.ToLower(name)
	dashed := strings.ReplaceAll(name, ".", "-")
	for _, model := range Models {
		if model.Since <= v && model.occursIn(dashed, v) {
			return model
		}
	}
	return unknownModel(name)
}

func unknownModel(id string) Model {
	return Model{ID: id, MaxOutput: 32_000, CacheRead: usualCacheRead}
}

func (m Model) occursIn(name string, v Version) bool {
	generation, endsInZero := strings.CutSuffix(m.ID, "-0")
	_, rest, found := strings.Cut(name, generation)
	hasMinor := strings.Count(generation, "-") > 2
	if !found || hasMinor {
		return found
	}
	// A generation's first model must not be taken for a later one. A date is no minor version.
	minor, _, _ := strings.Cut(strings.TrimPrefix(rest, "-"), "-")
	number, err := strconv.Atoi(minor)
	later := err == nil && number > 0 && len(minor) <= 2
	return !later || (v < LaterMinorIsUnknown && !endsInZero)
}
