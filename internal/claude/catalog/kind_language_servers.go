package catalog

// LanguageServers is a plugin's .lsp.json. One flaw in it loses every server.
var LanguageServers = &Kind{
	Noun:    "file of language servers",
	Places:  LanguageServerPlaces,
	Syntax:  JSON,
	Skipped: serversSkipped,
	Root:    &Field{Type: Map, Item: "this file", Each: languageServer},
}
