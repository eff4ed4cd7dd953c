package ide

import "github.com/cc-ls/cc-ls/internal/claude/catalog"

// patternDocs say how the pattern of a permission rule is written.
var patternDocs = [...]string{
	catalog.NamePattern: "A rule can have a name in parentheses.",
	catalog.CommandPattern: "A rule can have a command in parentheses, where `*` stands for any text: " +
		"`Bash(git diff *)`. A final `:*` does the same.",
	catalog.PathPattern: "A rule can have a path in parentheses, written as in .gitignore. " +
		"`/` starts at the project's root, `//` at the disk's, and `~/` at home.",
	catalog.DomainPattern: "A rule can have a host in parentheses: `WebFetch(domain:example.com)`.",
	catalog.SearchPattern: "A rule can have the exact words of a search in parentheses.",
}

// ruleTools returns the tools that a permission rule can name, each with how its rules are written.
func ruleTools() []term {
	terms := tools()
	for i, tool := range catalog.Tools {
		syntax := catalog.FindRuleSyntax(tool.Name)
		switch {
		case syntax == nil:
		case syntax.PathsGoTo != "":
			terms[i].doc += " To limit it to a path, use " + code(syntax.PathsGoTo+"(path)") + "."
		default:
			terms[i].doc += " " + patternDocs[syntax.Takes]
		}
	}
	return terms
}

// argumentsOf returns what may stand in parentheses after a tool.
func argumentsOf(tool string) *catalog.Field {
	return &catalog.Field{Values: catalog.NamedInRules(tool)}
}
