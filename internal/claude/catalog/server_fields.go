package catalog

// Server is the definition of an MCP server.
var Server = &Field{
	Type:       Map,
	Noun:       "a server",
	Fields:     serverFields,
	Variants:   serverVariants,
	Lookalikes: []Lookalike{windsurfURL, geminiURL},
}

var (
	windsurfURL = Lookalike{Name: "serverUrl", Means: "url"}
	geminiURL   = Lookalike{Name: "httpUrl", Means: "url"}
)

var serverFields = []*Field{
	{
		Name:     "type",
		Type:     Word,
		Doc:      typeDoc,
		Words:    []string{"stdio", "http", "streamable-http", "sse", "ws"},
		Synonyms: []string{"sdk", "sse-ide", "ws-ide", "claudeai-proxy"},
	},
	{
		Name: "timeout",
		Type: Integer,
		Min:  aboveZero,
		Doc:  "Milliseconds that a call to one of this server's tools may take.",
	},
	{
		Name: "alwaysLoad",
		Type: Boolean,
		Doc:  "Gives the model this server's tools from the start, without a tool search.",
	},
}

var serverVariants = []Variant{
	{Words: []string{"stdio"}, Implicit: true, Fields: []*Field{
		{Name: "command", Refuses: Empty, Required: true, Doc: commandDoc}, commandArgs,
		commandEnv, bareElicitation,
	}},
	{Words: []string{"http", "streamable-http", "sse"}, Fields: []*Field{
		serverURL, httpHeaders, headersHelper, bareElicitation,
		{
			Name: "oauth",
			Type: Map,
			Doc:  "How to sign in to the server: `clientId`, `callbackPort` and `scopes`.",
			Fields: []*Field{
				{Name: "clientId"},
				{Name: "callbackPort", Type: Integer, Min: aboveZero},
				{Name: "scopes", Refuses: Empty},
				{Name: "authServerMetadataUrl", Starts: "https://"},
			},
		},
		{Name: "tools", Type: List, Each: &Field{Type: Map, Fields: []*Field{requiredName}}, Internal: true},
		{
			Name:     "toolPermissions",
			Type:     Map,
			Each:     &Field{Type: Word, Words: []string{"allow", "ask", "blocked"}},
			Internal: true,
		},
		{Name: "discoveryCache", Since: v21 + 217, Type: Boolean, Internal: true},
	}},
	{Words: []string{"ws"}, Fields: []*Field{serverURL, httpHeaders, headersHelper, bareElicitation}},
	{Words: []string{"sdk"}, Fields: []*Field{requiredName}},
	{Words: []string{"sse-ide", "ws-ide"}, Fields: []*Field{serverURL, {Name: "ideName", Required: true}}},
	{Words: []string{"claudeai-proxy"}, Fields: []*Field{serverURL, {Name: "id", Required: true}}},
}

var (
	requiredName = &Field{Name: "name", Required: true}
	commandEnv   = &Field{
		Name: "env",
		Type: Map,
		Each: someText,
		Doc:  "Variables for the command. Put numbers in quotes.",
	}
	serverURL       = &Field{Name: "url", Required: true, Doc: urlDoc}
	headersHelper   = &Field{Name: "headersHelper"}
	bareElicitation = &Field{Name: "bareElicitationCapability", Since: v21 + 281, Type: Boolean, Internal: true}
)

// IsHeadersHelper reports whether a field is the command that prints the headers for a URL.
func IsHeadersHelper(field *Field) bool { return field == headersHelper }

// IsMCPServer reports whether a field defines an MCP server.
func IsMCPServer(field *Field) bool { return field == Server || field == FileServer }
