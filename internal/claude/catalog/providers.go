package catalog

// Provider is a service that the client gets its models from. The zero Provider is Anthropic's
// own API, reached directly or through a gateway.
type Provider struct {
	Name     string
	Variable string // The switch that chooses it.
	// Partner marks a service that another company runs. There the client puts no other model in
	// the place of one that is retired or not in availableModels.
	Partner bool
	// HeldContext marks a service on which a native model had the standard context, unless it was
	// EarlyWindowModel or had the suffix, before PartnersKeepContext.
	HeldContext bool
	// ChecksAccess marks a service on which the client falls back to an older model when the
	// account can't use the one that an alias stands for. Its default is Sonnet when a variable
	// pins that alone.
	ChecksAccess bool
	SonnetFirst  bool   // The default is Sonnet, not Opus.
	IDMarker     string // What it puts before a model's ID, after any region.
	DateMarker   string // What it puts between a model's ID and its date; empty when it gives no date.
	lags         []lag
}

// lag is an older model that a family's alias stands for on releases before until.
type lag struct {
	family, id string
	until      Version
}

// The first release with each change to how providers are treated.
const (
	PartnersKeepContext    = v21 + 287
	sonnet5Spreads         = v21 + 332 // To Foundry, Vertex and Mantle. Foundry gets the current Opus too.
	newestSonnetEverywhere = v21 + 354
	stillLags              = Version(1<<63 - 1)
)

// ProfileMarker is in the name of a Bedrock application inference profile. Only the account
// knows which model that stands for.
const ProfileMarker = "application-inference-profile"

var (
	oldHaiku  = lag{"haiku", "claude-haiku-4-5", stillLags}
	oldSonnet = lag{"sonnet", "claude-sonnet-4-5", sonnet5Spreads}
)

// Providers are the other services. When several are switched on, the first wins.
var Providers = []Provider{
	{
		Name:         "Amazon Bedrock",
		Variable:     EnvBedrock,
		Partner:      true,
		HeldContext:  true,
		ChecksAccess: true,
		IDMarker:     "anthropic.",
		lags:         []lag{oldHaiku, {"sonnet", "claude-sonnet-4-5", newestSonnetEverywhere}},
	},
	{
		Name:        "Microsoft Foundry",
		Variable:    EnvFoundry,
		Partner:     true,
		HeldContext: true,
		SonnetFirst: true,
		lags:        []lag{oldHaiku, oldSonnet, {"opus", "claude-opus-4-6", sonnet5Spreads}},
	},
	{
		Name:       "Claude Platform on AWS",
		Variable:   EnvAnthropicAWS,
		DateMarker: "-",
		lags:       []lag{oldHaiku, {"sonnet", "claude-sonnet-4-6", newestSonnetEverywhere}},
	},
	{
		Name:       "Claude Platform on Google Cloud",
		Variable:   EnvAnthropicGoogle,
		DateMarker: "-",
		lags:       []lag{oldHaiku},
	},
	{
		Name:     "Amazon Bedrock (Mantle)",
		Variable: EnvMantle,
		Partner:  true,
		IDMarker: "anthropic.",
		// It has no Sonnet 4.5, and the client put Haiku in its place.
		lags: []lag{
			oldHaiku,
			{"sonnet", "claude-haiku-4-5", sonnet5Spreads},
			{"sonnet", "claude-sonnet-5", newestSonnetEverywhere},
		},
	},
	{
		Name:         "Google Vertex AI",
		Variable:     EnvVertex,
		Partner:      true,
		HeldContext:  true,
		ChecksAccess: true,
		DateMarker:   "@",
		lags:         []lag{oldHaiku, oldSonnet},
	},
}

// IsAnthropic reports whether p is Anthropic's own API.
func (p Provider) IsAnthropic() bool { return p.Variable == "" }

// Current returns the model that a family's alias stands for on a release.
func (p Provider) Current(family string, v Version) Model {
	for _, lag := range p.lags {
		if lag.family == family && v < lag.until {
			return FindModel(lag.id, v)
		}
	}
	for _, model := range Models {
		if model.Family == family && model.Since <= v {
			return model
		}
	}
	return unknownModel(family)
}

// Spell returns the name under which the client asks for a model, less any IDMarker and region.
func (p Provider) Spell(m Model) string {
	marker := p.DateMarker
	if p.IsAnthropic() {
		marker = "-"
	}
	if m.Date == "" || marker == "" {
		return m.ID
	}
	return m.ID + marker + m.Date
}
