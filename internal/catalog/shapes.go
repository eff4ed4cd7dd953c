package catalog

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/source"
)

// Form is what a property of a hook handler or an MCP server must be. Nothing is coerced.
type Form uint8

// The forms of properties.
const (
	AnyText Form = iota
	FilledText
	URL
	OneOf // One of Values.
	Flag
	Positive
	Whole // Above 0.
	TextList
	TextMap
	MapList
	AnyMap
)

// Property is one key of a Shape.
type Property struct {
	Name     string
	Form     Form
	Required bool
	Values   []string
	Parts    []Property // Of the map, or of each map in the list.
	Since    Version    // Before it, the key is an extra one.
	Internal bool       // The client checks it, but it is not meant for people to write.
	doc      string     // For a name that means something else in another shape.
}

// Accepts says what the property takes, as a phrase.
func (p Property) Accepts() string {
	return [...]string{
		AnyText: "text", FilledText: "non-empty text", URL: "a valid URL, such as http://localhost:8080/hook", OneOf: source.Either(p.Values), Flag: boolean,
		Positive: "a number above 0", Whole: "a whole number above 0",
		TextList: "a list of text", TextMap: "a map of text", MapList: "a list of maps", AnyMap: "a map",
	}[p.Form]
}

// Doc says what the property does. It is empty when that is not known.
func (p Property) Doc() string {
	if p.doc != "" {
		return p.doc
	}
	return map[string]string{
		"type":           "Decides which other keys apply.",
		"command":        "The command to run.",
		"args":           "The command's arguments.",
		"env":            "Variables for the command. Put numbers in quotes.",
		"shell":          "The shell that runs the command.",
		"async":          "Runs the command in the background.",
		"prompt":         "What a model is asked.",
		"model":          "The model that is asked.",
		"url":            "Where requests go.",
		"headers":        "HTTP headers for each request.",
		"allowedEnvVars": "The variables that `headers` may use.",
		"oauth":          "How to sign in to the server: `clientId`, `callbackPort` and `scopes`.",
		"alwaysLoad":     "Gives the model this server's tools from the start, without a tool search.",
		"server":         "The MCP server that has the tool.",
		"tool":           "The tool to call.",
		"input":          "The tool's arguments.",
		"if":             "Runs this handler only for tool calls that match a permission rule.",
		"timeout":        "Seconds until this handler is cancelled.",
		"statusMessage":  "Shown while this handler runs.",
		"onFailure":      "Whether the action still happens when this handler crashes or runs out of time.",
	}[p.Name]
}

// Shape is one variant of a map whose "type" key selects its other keys. Extra keys are harmless.
type Shape struct {
	Types      []string
	Implicit   bool // It is the variant of a map with no "type".
	Internal   bool // The client takes it, but it is not meant for people to write.
	Properties []Property
}

// OnFailure says whether a handler that fails lets the action through.
var OnFailure = Property{Name: "onFailure", Form: OneOf, Values: []string{"continue", "block"}, Since: v21 + 295}

// HandlerProperties belong to every kind of hook handler.
var HandlerProperties = []Property{{Name: "if"}, {Name: "timeout", Form: Positive}, {Name: "statusMessage"}, {Name: "once", Form: Flag}}

// Handlers are the kinds of hook handler.
var Handlers = []Shape{
	{Types: []string{"command"}, Properties: []Property{
		{Name: "command", Required: true}, {Name: "args", Form: TextList}, {Name: "shell", Form: OneOf, Values: []string{"bash", "powershell"}},
		{Name: "async", Form: Flag}, {Name: "asyncRewake", Form: Flag}, OnFailure,
		{Name: "rewakeMessage", Form: FilledText, Internal: true}, {Name: "rewakeSummary", Form: FilledText, Internal: true},
	}},
	{Types: []string{"prompt"}, Properties: []Property{{Name: "prompt", Required: true}, {Name: "model"}, {Name: "continueOnBlock", Form: Flag}}},
	{Types: []string{"agent"}, Properties: []Property{{Name: "prompt", Required: true}, {Name: "model"}}},
	{Types: []string{"http"}, Properties: []Property{
		{Name: "url", Form: URL, Required: true}, {Name: "headers", Form: TextMap}, {Name: "allowedEnvVars", Form: TextList}, OnFailure,
	}},
	{Types: []string{"mcp_tool"}, Properties: []Property{
		{Name: "server", Required: true}, {Name: "tool", Required: true}, {Name: "input", Form: AnyMap},
	}},
}

// HandlerHas reports whether a property is among those particular to that type of hook handler.
func HandlerHas(kind, property string) bool {
	return slices.ContainsFunc(Handlers, func(shape Shape) bool {
		return slices.Contains(shape.Types, kind) && slices.ContainsFunc(shape.Properties, func(p Property) bool { return p.Name == property })
	})
}

// ServerProperties belong to every kind of MCP server.
var ServerProperties = []Property{
	{Name: "timeout", Form: Whole, doc: "Milliseconds that a call to one of this server's tools may take."},
	{Name: "alwaysLoad", Form: Flag},
}

var (
	serverURL       = Property{Name: "url", Required: true}
	serverHeaders   = Property{Name: "headers", Form: TextMap}
	headersHelper   = Property{Name: "headersHelper"}
	bareElicitation = Property{Name: "bareElicitationCapability", Form: Flag, Since: v21 + 281, Internal: true}
)

// Transports are the kinds of MCP server that an agent can define.
// A function call here would run at each start of cc-statusline.
var Transports = []Shape{
	{Types: []string{"stdio"}, Implicit: true, Properties: []Property{
		{Name: "command", Form: FilledText, Required: true}, {Name: "args", Form: TextList}, {Name: "env", Form: TextMap}, bareElicitation,
	}},
	{Types: []string{"http", "streamable-http", "sse"}, Properties: []Property{
		serverURL, serverHeaders, headersHelper, bareElicitation,
		{Name: "oauth", Form: AnyMap, Parts: []Property{{Name: "clientId"}, {Name: "callbackPort", Form: Whole}, {Name: "scopes", Form: FilledText}}},
		{Name: "tools", Form: MapList, Parts: []Property{{Name: "name", Required: true}}, Internal: true},
		{Name: "toolPermissions", Form: TextMap, Values: []string{"allow", "ask", "blocked"}, Internal: true},
		{Name: "discoveryCache", Form: Flag, Since: v21 + 217, Internal: true},
	}},
	{Types: []string{"ws"}, Properties: []Property{serverURL, serverHeaders, headersHelper, bareElicitation}},
	{Types: []string{"sdk"}, Internal: true, Properties: []Property{{Name: "name", Required: true}}},
	{Types: []string{"sse-ide", "ws-ide"}, Internal: true, Properties: []Property{serverURL, {Name: "ideName", Required: true}}},
	{Types: []string{"claudeai-proxy"}, Internal: true, Properties: []Property{serverURL, {Name: "id", Required: true}}},
}

// Types returns the types among shapes that people write.
func Types(shapes []Shape) []string {
	var types []string
	for _, shape := range shapes {
		if !shape.Internal {
			types = append(types, shape.Types...)
		}
	}
	return types
}
