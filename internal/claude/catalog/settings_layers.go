package catalog

// LocalSettingsAtRoot is the first release that reads settings.local.json at the root of the
// main checkout, and not only in the starting folder.
const LocalSettingsAtRoot = v21 + 211

// The keys that choose among models and rename them.
const (
	KeyAvailableModels = "availableModels"
	KeyEnforceModels   = "enforceAvailableModels"
	KeyModelOverrides  = "modelOverrides"
)
