package catalog

// KeyServers holds the MCP servers of a file.
const KeyServers = "mcpServers"

const serversSkipped = "skips this file, so none of its servers start"

// Servers is a project's .mcp.json.
var Servers = &Kind{
	Noun:    "MCP file",
	Places:  MCPPlaces,
	Syntax:  JSON,
	Skipped: serversSkipped,
	Root: &Field{
		Type:       Map,
		Noun:       "an MCP file",
		Lookalikes: []Lookalike{{Name: "servers", Means: KeyServers}},
		Fields: []*Field{{
			Name:     KeyServers,
			Type:     Map,
			Each:     FileServer,
			Required: true,
			Cost:     LosesFile,
			Accepts:  serversByName,
			Doc:      serversDoc,
		}},
	},
}

// PluginServers is a plugin's .mcp.json. Without KeyServers, its own keys are the servers.
var PluginServers = &Kind{
	Noun:    "MCP file",
	Places:  PluginMCPPlaces,
	Syntax:  BareJSON,
	Skipped: serversSkipped,
	Root: &Field{Type: Map, Each: FileServer, Unless: KeyServers, Fields: []*Field{
		{Name: KeyServers, Type: Map, Each: FileServer, Accepts: serversByName, Doc: serversDoc},
		{Name: "$schema", Type: Any, Harmless: true, Doc: schemaDoc},
	}},
}

const (
	serversByName = "a map from a server's name to its definition"
	serversDoc    = "The MCP servers, by name."
)

// FileServer is a server under its name, in a file of servers.
var FileServer = &Field{
	Type:     Map,
	Noun:     "a server",
	Item:     "this server",
	Fields:   serverFields,
	Variants: serverVariants,
	Lookalikes: []Lookalike{windsurfURL, geminiURL, {
		Name:    "disabled",
		Value:   "true",
		Without: "this server can still start",
		Cure:    `list it under "disabledMcpjsonServers" in the settings`,
	}},
}
