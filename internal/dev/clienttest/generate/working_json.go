package generate

import "strings"

// jsonMap writes one member to a line, so that each can have its accident.
func jsonMap(members ...string) string {
	return "{\n" + indent("  ", strings.Join(members, ",\n")) + "\n}"
}

var (
	jsonHandler = jsonMap(`"type": "command"`, `"command": "echo hook-§"`, `"timeout": 30`)
	jsonHooks   = `"hooks": ` + jsonMap(`"Notification": [`+jsonMap(`"hooks": [`+jsonHandler+`]`)+`]`)
	jsonServer  = jsonMap(`"command": "true"`, `"args": ["a"]`, `"env": `+jsonMap(`"LEVEL": "1"`))
	jsonServers = `"mcpServers": ` + jsonMap(`"server-§": `+jsonServer)
)

var settingsPlain = []group{
	some(100, `"idleCompaction": false`, `"autoCompactWindow": 250000`, `"verbose": true`),
	some(50, `"model": "sonnet"`, `"model": "haiku"`),
	some(50, `"autoCompactEnabled": false`, `"promptCacheTtl": "1h"`, `"spinnerTipsEnabled": false`),
}

var settingsWeighty = []group{
	some(25,
		`"apiKeyHelper": "true"`, `"agent": "other"`, `"keyOfALaterRelease": "true"`, `"disableAllHooks": true`,
		`"allowedHttpHookUrls": []`, `"cleanupPeriodDays": 1`, `"enabledMcpjsonServers": ["db"]`,
	),
	some(25,
		`"permissions": `+jsonMap(`"allow": ["Bash(git:*)"]`, `"deny": ["Read(.env)"]`),
		`"permissions": `+jsonMap(`"additionalDirectories": ["../other"]`, `"defaultMode": "acceptEdits"`),
	),
	some(25,
		`"env": `+jsonMap(`"EDITOR": "true"`),
		`"env": `+jsonMap(`"ANTHROPIC_BASE_URL": "https://host.invalid"`),
		`"statusLine": `+jsonMap(`"type": "command"`, `"command": "true"`),
		jsonHooks,
	),
}

var manifestPlain = []group{
	some(90, `"description": "Our tools"`),
	some(60, `"license": "MIT"`, `"homepage": "https://host.invalid"`),
	some(60, `"keywords": ["tools"]`, `"repository": "https://host.invalid/kit"`),
}

var manifestWeighty = []group{
	some(100, `"name": "kit-§"`, `"name": "name-§"`),
	some(30, `"version": "1.0.0"`),
	some(30, `"agents": ["./team/other.md"]`, jsonServers),
}

var shopPlain = []group{some(90, `"description": "Our plugins"`)}

var shopWeighty = []group{
	some(100, `"name": "shop-§"`),
	some(100, `"owner": {"name": "A team"}`),
	some(100, shopEntry(), shopEntry(), shopEntry(jsonServers), shopEntry(jsonHooks)),
}

// shopEntry returns the plugins of a marketplace. Its plain keys have a space before the colon, so that
// WeightyKeys passes over them.
func shopEntry(members ...string) string {
	usual := []string{`"name": "kit-§"`, `"source": "./kit"`, `"description" : "Our tools"`, `"category" : "tools"`}
	return `"plugins": [` + jsonMap(append(usual, members...)...) + `]`
}

var (
	hooksPlain   = []group{some(90, `"description": "Our hooks"`)}
	hooksWeighty = []group{some(100, jsonHooks)}

	pluginServersPlain = []group{some(30, `"$schema": "https://host.invalid/schema.json"`)}
	serversWeighty     = []group{some(100, jsonServers)}
)
