package catalog

import "github.com/cc-ls/cc-ls/internal/source"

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
	TextList
	TextMap
	AnyMap
)

// Property is one key of a Shape.
type Property struct {
	Name     string
	Form     Form
	Required bool
	Values   []string
}

// Accepts says what the property takes, as a phrase.
func (p Property) Accepts() string {
	return [...]string{
		AnyText: "text", FilledText: "non-empty text", URL: "a full URL", OneOf: source.Either(p.Values), Flag: boolean,
		Positive: "a number above 0", TextList: "a list of text", TextMap: "a map of text", AnyMap: "a map",
	}[p.Form]
}

// Doc says what the property does, in whichever shape it stands. It is empty when that is not known.
func (p Property) Doc() string {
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
		"server":         "The MCP server that has the tool.",
		"tool":           "The tool to call.",
		"input":          "The tool's arguments.",
		"if":             "Runs this handler only for tool calls that match a permission rule.",
		"timeout":        "Seconds until this handler is cancelled.",
		"statusMessage":  "Shown while this handler runs.",
	}[p.Name]
}

// Shape is one variant of a map whose "type" key selects its other keys. Extra keys are harmless.
type Shape struct {
	Types      []string
	Implicit   bool // It is the variant of a map with no "type".
	Properties []Property
}

var onFailure = Property{Name: "onFailure", Form: OneOf, Values: []string{"continue", "block"}}

// HandlerProperties belong to every kind of hook handler.
var HandlerProperties = []Property{{Name: "if"}, {Name: "timeout", Form: Positive}, {Name: "statusMessage"}, {Name: "once", Form: Flag}}

// Handlers are the kinds of hook handler.
var Handlers = []Shape{
	{Types: []string{"command"}, Properties: []Property{
		{Name: "command", Required: true}, {Name: "args", Form: TextList}, {Name: "shell", Form: OneOf, Values: []string{"bash", "powershell"}},
		{Name: "async", Form: Flag}, {Name: "asyncRewake", Form: Flag}, onFailure,
	}},
	{Types: []string{"prompt"}, Properties: []Property{{Name: "prompt", Required: true}, {Name: "model"}, {Name: "continueOnBlock", Form: Flag}}},
	{Types: []string{"agent"}, Properties: []Property{{Name: "prompt", Required: true}, {Name: "model"}}},
	{Types: []string{"http"}, Properties: []Property{
		{Name: "url", Form: URL, Required: true}, {Name: "headers", Form: TextMap}, {Name: "allowedEnvVars", Form: TextList}, onFailure,
	}},
	{Types: []string{"mcp_tool"}, Properties: []Property{
		{Name: "server", Required: true}, {Name: "tool", Required: true}, {Name: "input", Form: AnyMap}, onFailure,
	}},
}

// Transports are the kinds of MCP server that an agent can define.
var Transports = []Shape{
	{Types: []string{"stdio"}, Implicit: true, Properties: []Property{
		{Name: "command", Form: FilledText, Required: true}, {Name: "args", Form: TextList}, {Name: "env", Form: TextMap},
	}},
	{Types: []string{"http", "streamable-http", "sse", "ws"}, Properties: []Property{
		{Name: "url", Required: true}, {Name: "headers", Form: TextMap}, {Name: "headersHelper"},
	}},
}
