package keytable

// What no client can tell us about its keys is written here and in docs.go, by path.
// Run cmd/settings-keys after a change.

// handWritten names the catalog's own field for a key.
var handWritten = map[string]string{"hooks": "settingsHooks"}

// harmless are the keys that --fix may switch on, with all below them: how things look, when a
// conversation compacts, and the model's own choices, as in an agent. They run nothing, allow nothing,
// delete nothing, send nothing elsewhere, hold back no update, and change no tool or text that the model gets.
// A new key is not among them.
var harmless = []string{
	"$schema", "autoCompactEnabled", "autoCompactWindow", "autoScrollEnabled", "axScreenReader", "companyAnnouncements",
	"editorMode", "emojiCompletionEnabled", "idleCompaction", "maxEffortLevel", "maxProseWidth", "preferredNotifChannel",
	"alwaysThinkingEnabled", "effortLevel", "model", "modelSettings", "promptCacheTtl", "subagentPromptCacheTtl",
	"prefersReducedMotion", "showClearContextOnPlanAccept", "showMessageTimestamps", "showThinkingSummaries",
	"showTurnDuration", "spinnerTipsEnabled", "spinnerVerbs", "statusLine.hideVimModeIndicator", "statusLine.padding",
	"syntaxHighlightingDisabled", "terminalProgressBarEnabled", "terminalTitleFromRename", "theme", "timeFormat",
	"timeZone", "tui", "verbose", "viewMode", "wheelScrollAccelerationEnabled",
}

// extras are further members of a key's catalog.Field, as Go source.
var extras = map[string]string{
	"additionalMarketplaces":            `YieldsTo: "extraKnownMarketplaces"`,
	"allowedMarketplaces":               `YieldsTo: "strictKnownMarketplaces"`,
	"sandbox.filesystem.allowWrite":     "FedBy: feedsAllowWrite",
	"sandbox.filesystem.denyRead":       "FedBy: feedsDenyRead",
	"sandbox.filesystem.denyWrite":      "FedBy: feedsDenyWrite",
	"advisorModel":                      "Values: NamesModels",
	"agent":                             `Values: NamesAgents, Accepts: "the name of an agent, as text", Unfound: "sessions start without that agent's prompt and limits"`,
	"autoCompactWindow":                 "Accepts: wholeWindow, " + vital,
	"autoCompactEnabled":                vital,
	"idleCompaction":                    vital,
	"precomputeCompactionEnabled":       vital,
	"promptCacheTtl":                    vital,
	"subagentPromptCacheTtl":            vital,
	"availableModels.[]":                "Values: NamesModels",
	"cleanupPeriodDays":                 `Accepts: "a whole number of days, 1 or more"`,
	"allowedMcpServers.[].serverName":   "Values: NamesServers",
	"deniedMcpServers.[].serverName":    "Values: NamesServers",
	"disabledMcpjsonServers.[]":         "Values: NamesServers",
	"enabledMcpjsonServers.[]":          "Values: NamesServers",
	"enabledPlugins":                    "Accepts: `a map such as {\"name@marketplace\": true}`",
	"enabledPlugins.*":                  `Accepts: "true or false"`,
	"env":                               `Keys: NamesVariables, Accepts: "a map from a variable to its value"`,
	"fallbackModel.[]":                  "Values: NamesModels",
	"fileSuggestion":                    "Accepts: commandMap",
	"minimumVersion":                    `Accepts: "a version, as text"`,
	"model":                             `Values: NamesModels, Accepts: "an alias such as sonnet, or a model ID, as text"`,
	"modelSettings":                     `Keys: NamesModels, Accepts: "a map from a model to its settings"`,
	"modelSettings.*":                   "Accepts: `a map such as {\"autoCompactWindow\": 300000}`",
	"modelSettings.*.autoCompactWindow": "Accepts: wholeWindow + `, or \"auto\"`, " + vital,
	"outputStyle":                       `Values: NamesStyles, Unfound: "Claude Code applies no output style"`,
	"permissions": `Without: "none of its rules apply", ` +
		`Lookalikes: permissionsLookalikes, ` + vital,
	"permissions.allow.[]":       permissionRule,
	"permissions.ask.[]":         permissionRule,
	"permissions.deny":           `Without: "nothing in it is denied"`,
	"permissions.deny.[]":        permissionRule,
	"skillOverrides":             "Keys: NamesSkills",
	"spinnerVerbs":               "Accepts: `a map with a \"mode\" and a list of \"verbs\"`",
	"statusLine":                 "Accepts: commandMap",
	"statusLine.refreshInterval": `Since: v21 + 97, Accepts: "a number of seconds, 1 or more", Stakes: Minor, Without: "the status line is not refreshed by the clock"`,
	"subagentStatusLine":         "Accepts: commandMap",
}

const vital = "Stakes: Vital"

const permissionRule = `Values: NamesPermissions, Noun: "a permission rule", Accepts: "text, such as Bash(git *)"`

// checks name the catalog.Check for each path that has this ending.
var checks = [][2]string{
	{"<npm>.package", "PackageName"},
	{"<settings>.name", "MarketplaceName"},
	{"<settings>.plugins", "RemotePlugins"},
	{"credentials.files.[]", "Maskable"},
	{"credentials.envVars.[]", "Maskable"},
	{"credentials.awsPairs", "DistinctVariables"},
	{"allowMachLookup.[]", "FinalWildcard"},
	{"filesystem.deny.[].path", "SomePaths"},
	{"filesystem.ask.[].path", "SomePaths"},
}
