package catalog

// Rule is a Markdown file in a rules folder: instructions that are sent always, or with matching files.
var Rule = &Kind{
	Noun:         "rule",
	Places:       RulePlaces,
	NeverSkipped: true,
	Keyless:      alwaysSent,
	Prose:        true,
	Imports:      true,
	Root: &Field{Type: Map, Lookalikes: ruleLookalikes, Fields: []*Field{
		{
			Name:    KeyPaths,
			Type:    List,
			Each:    someText,
			Or:      someText,
			Accepts: patternList,
			Without: alwaysSent,
			Doc:     "Sends this rule only once a matching file is read or written. The patterns are those of `.gitignore`. A compaction can drop such a rule.",
		},
	}},
}

var ruleLookalikes = []Lookalike{
	{Name: "globs", Means: KeyPaths, Format: inCursor},
	{Name: "description", Metadata: true}, {Name: "name", Metadata: true},
	{Name: "glob", Means: KeyPaths},
	{Name: "applyTo", Means: KeyPaths, Format: "Copilot instructions"},
	{Name: "appliesTo", Means: KeyPaths},
	{Name: "fileMatchPattern", Means: KeyPaths, Format: "Kiro steering files"},
}

const alwaysSent = "this rule is sent in every session"
