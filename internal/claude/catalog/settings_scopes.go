package catalog

// Trust is how far the client trusts a settings file. A repository can bring the least trusted.
type Trust uint8

// The levels of trust.
const (
	ProjectTrust Trust = iota
	LocalTrust
	UserTrust
	ManagedTrust
)

// Files names the settings files that have at least this trust, leaving managed ones unsaid.
func (t Trust) Files() string {
	return [...]string{
		"any settings file",
		"settings.local.json or the user's settings",
		"the user's settings",
		"managed settings",
	}[t]
}

const (
	// ScopesShown is the first release that tells which keys a file is not trusted with. Of
	// earlier ones we know only that managed keys are for managed files.
	ScopesShown = v21 + 324
	// ModesNeedTrust is the first release that takes TrustedModes only from the user's file and above.
	ModesNeedTrust = v21 + 257
)

// TrustedModes are the permission modes that a project can't start a session in.
var TrustedModes = []string{"bypassPermissions", "auto"}

// ManagedInParts are the keys under which a managed file loses only the bad value.
// Elsewhere it loses the top-level key.
var ManagedInParts = []string{
	KeyPermissions,
	"sandbox",
	"enabledPlugins",
	"availableModels",
	"autoMode",
	"attribution",
	"worktree",
}
