package catalog

// Reads is how the client reads the text of a variable.
type Reads uint8

// The ways to read a variable.
const (
	ReadsText Reads = iota
	ReadsSwitch
	ReadsWindow      // Leading digits, with a k or m suffix from WindowEnvSuffix.
	ReadsTokens      // Leading digits, with a k suffix from TokensEnvSuffix.
	ReadsWholeNumber // Digits and nothing else.
	ReadsPercent
	ReadsLifetime // One of CacheLifetimes.
)

// Variable is an environment variable that bears on compaction.
type Variable struct {
	Name    string
	Reads   Reads
	Doc     string // What it does.
	Accepts string // What it takes, as a phrase.
	Since   Version
}

// The names of the variables.
const (
	EnvWindow             = "CLAUDE_CODE_AUTO_COMPACT_WINDOW"
	EnvPercent            = "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"
	EnvIdleMinimum        = "CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS"
	EnvDisableAutoCompact = "DISABLE_AUTO_COMPACT"
	EnvDisableCompact     = "DISABLE_COMPACT"
	EnvDisableLarge       = "CLAUDE_CODE_DISABLE_1M_CONTEXT"
	EnvMaxContext         = "CLAUDE_CODE_MAX_CONTEXT_TOKENS"
	EnvMaxOutput          = "CLAUDE_CODE_MAX_OUTPUT_TOKENS"
	EnvNoUnknownWindow    = "CLAUDE_CODE_DISABLE_UNKNOWN_MODEL_WINDOW_ENFORCEMENT"
	EnvModel              = "ANTHROPIC_MODEL"
	EnvDefaultModel       = "ANTHROPIC_DEFAULT_MODEL"
	EnvOpusModel          = "ANTHROPIC_DEFAULT_OPUS_MODEL"
	EnvSonnetModel        = "ANTHROPIC_DEFAULT_SONNET_MODEL"
	EnvHaikuModel         = "ANTHROPIC_DEFAULT_HAIKU_MODEL"
	EnvFableModel         = "ANTHROPIC_DEFAULT_FABLE_MODEL"
	EnvSubagentModel      = "CLAUDE_CODE_SUBAGENT_MODEL"
	EnvForceSubagentModel = "CLAUDE_CODE_SUBAGENT_MODEL_FORCE"
	EnvBaseURL            = "ANTHROPIC_BASE_URL"
	EnvBedrock            = "CLAUDE_CODE_USE_BEDROCK"
	EnvVertex             = "CLAUDE_CODE_USE_VERTEX"
	EnvFoundry            = "CLAUDE_CODE_USE_FOUNDRY"
	EnvMantle             = "CLAUDE_CODE_USE_MANTLE"
	EnvAnthropicAWS       = "CLAUDE_CODE_USE_ANTHROPIC_AWS"
	EnvAnthropicGoogle    = "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD"
	EnvBedrockLongCache   = "ENABLE_PROMPT_CACHING_1H_BEDROCK"
	EnvCacheTTL           = "CLAUDE_CODE_PROMPT_CACHE_TTL"
	EnvLongCache          = "ENABLE_PROMPT_CACHING_1H"
	EnvShortCache         = "FORCE_PROMPT_CACHING_5M"
)

// The first release with each change to how variables are read.
const (
	WindowEnvSuffix      = v21 + 304
	DisableCompactSticks = v21 + 311 // No settings file can switch it off again.
	TokensEnvSuffix      = v21 + 339
)

const (
	onOrOff    = "1, true, yes or on"
	tokenCount = "a number of tokens"
	modelName  = "an alias such as sonnet, or a model ID"
	modelID    = "a model ID"

	otherAliases = " An alias such as haiku may stand for an older model there."
)

// Variables are the variables that cc-ls knows. The client reads many more.
var Variables = []Variable{
	{
		Name:    EnvWindow,
		Reads:   ReadsWindow,
		Accepts: "a number of tokens, 100,000 or more",
		Doc:     "The compaction window of every model. It beats autoCompactWindow in any settings file.",
	},
	{
		Name:    EnvPercent,
		Reads:   ReadsPercent,
		Accepts: "a percentage above 0, up to 100",
		Doc:     "Compacts at this share of the window. It also turns off the 400K default, so a 1M model may compact later than without it.",
	},
	{
		Name:    EnvIdleMinimum,
		Reads:   ReadsWholeNumber,
		Since:   IdleSettings,
		Accepts: wholeWindow,
		Doc:     "The smallest conversation that is compacted while idle. The default is 200,000.",
	},
	{
		Name:    EnvDisableAutoCompact,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Nothing compacts by itself, idle or not. /compact still works.",
	},
	{
		Name:    EnvDisableCompact,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Nothing compacts, not even with /compact.",
	},
	{
		Name:    EnvDisableLarge,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Holds every model to a context of 200,000 tokens, and ignores [1m].",
	},
	{
		Name:    EnvMaxContext,
		Reads:   ReadsTokens,
		Accepts: tokenCount,
		Doc:     "The context size of a model that the client does not know. Known models ignore it while compaction is on.",
	},
	{
		Name:    EnvMaxOutput,
		Reads:   ReadsTokens,
		Accepts: tokenCount,
		Doc:     "The longest reply. Below 20,000, conversations compact later by the difference.",
	},
	{
		Name:    EnvNoUnknownWindow,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "A model that the client does not know compacts only when the API says that the prompt is too long.",
	},
	{Name: EnvModel, Accepts: modelName, Doc: "The model of the main conversation. It beats the model setting."},
	{Name: EnvDefaultModel, Accepts: modelName, Doc: "The model of the main conversation when nothing else names one."},
	{Name: EnvOpusModel, Accepts: modelID, Doc: "The model that the alias opus stands for."},
	{Name: EnvSonnetModel, Accepts: modelID, Doc: "The model that the alias sonnet stands for."},
	{Name: EnvHaikuModel, Accepts: modelID, Doc: "The model that the alias haiku stands for."},
	{Name: EnvFableModel, Accepts: modelID, Doc: "The model that the alias fable stands for."},
	{Name: EnvSubagentModel, Accepts: modelName, Doc: "The model of subagents that name none."},
	{
		Name:    EnvForceSubagentModel,
		Reads:   ReadsSwitch,
		Since:   v21 + 257,
		Accepts: onOrOff,
		Doc:     "Makes the client ignore the model that a subagent names.",
	},
	{
		Name:    EnvBaseURL,
		Accepts: "a URL",
		Doc:     "Sends requests to a gateway. Older clients then hold a model without [1m] to 200,000 tokens.",
	},
	{
		Name:    EnvBedrock,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Gets the models from Amazon Bedrock." + otherAliases,
	},
	{
		Name:    EnvVertex,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Gets the models from Google Vertex AI." + otherAliases,
	},
	{
		Name:    EnvFoundry,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Gets the models from Microsoft Foundry." + otherAliases,
	},
	{
		Name:    EnvMantle,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Gets the models from Amazon Bedrock's Mantle endpoint." + otherAliases,
	},
	{
		Name:    EnvAnthropicAWS,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Gets the models from Claude Platform on AWS." + otherAliases,
	},
	{
		Name:    EnvAnthropicGoogle,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Gets the models from Claude Platform on Google Cloud." + otherAliases,
	},
	{
		Name:    EnvBedrockLongCache,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Asks for the one-hour prompt cache, on Amazon Bedrock only.",
	},
	{
		Name:    EnvCacheTTL,
		Reads:   ReadsLifetime,
		Accepts: "5m or 1h",
		Since:   cacheTTLSetting,
		Doc:     "How long the main conversation's prompt cache lasts. It beats promptCacheTtl.",
	},
	{
		Name:    EnvLongCache,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Asks for the one-hour prompt cache, which idle compaction needs.",
	},
	{
		Name:    EnvShortCache,
		Reads:   ReadsSwitch,
		Accepts: onOrOff,
		Doc:     "Holds the prompt cache to five minutes, so that idle compaction never comes.",
	},
}

// FindVariable returns the variable with that name, or nil.
func FindVariable(name string) *Variable {
	for i := range Variables {
		if Variables[i].Name == name {
			return &Variables[i]
		}
	}
	return nil
}
