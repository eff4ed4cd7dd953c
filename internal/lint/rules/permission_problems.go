package rules

import (
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/permission"
)

var permissionProblems = [...]string{
	permission.Empty:            "it is empty",
	permission.Malformed:        "a rule is Tool or Tool(pattern), with nothing after the closing parenthesis",
	permission.Unbalanced:       "its parentheses don't pair up",
	permission.EmptyPattern:     "it has an empty pattern",
	permission.MCPPattern:       "a rule for an MCP server takes no pattern",
	permission.WildcardTool:     "an allow rule can have * in its name only after mcp__server__",
	permission.LowerCase:        "a rule starts with the name of a tool, such as Bash",
	permission.PrefixMarkOnPath: ":* is only for commands",
	permission.NotDomain:        "WebFetch takes domain: and a host, not a URL",
	permission.SearchWildcard:   "WebSearch takes no wildcard",
	permission.InnerPrefixMark:  ":* marks a prefix only at the very end, and elsewhere the colon is text",
	permission.NotAName:         "a rule is Tool or Tool(pattern), and no tool has such a name",
	permission.UnknownTool:      "there is no such tool",
	permission.RetiredTool:      "that tool is gone",
	permission.PathNotRead:      "only Edit and Read rules take a path",
	permission.OwnParameter:     "the pattern goes in the parentheses without a name",
	permission.TwoRules:         "each rule needs an item of its own",
	permission.SpaceBeforeMark:  "no space goes before :*",
	permission.LiteralStar:      "before a final :*, a * is no wildcard",
	permission.SpacesAroundPath: "the spaces are part of the path",
	permission.Braces:           "braces are no list here, so each name needs a rule of its own",
	permission.OneSlash:         "one / does not start at the root of the disk",
	permission.Variable:         "a variable is not filled in here",
	permission.Backslash:        "a backslash makes the * after it text, and only / parts folders",
	permission.DoubledMark:      "a prefix ends in :* with one star, and otherwise the colon is text",
	permission.LeadingSpace:     "the space is part of the command",
	permission.Expression:       "a pattern is no regular expression, and only * is special",
	permission.TwoPatterns:      "each pattern needs a rule of its own",
	permission.ColonForSpace:    "a colon is text unless it is in a final :*",
	permission.QuotedPattern:    "the quotes are part of the pattern",
}

// ruleProblem says what is wrong with a permission rule, and what to write instead.
func ruleProblem(text string, verdict permission.Verdict) string {
	problem := permissionProblems[verdict.Problem]
	rule, _ := permission.Parse(text)
	tool := catalog.FindTool(rule.Tool)
	switch {
	case verdict.Instead != "":
		return problem + "; write " + source.Quote(verdict.Instead)
	case verdict.Problem == permission.RetiredTool && tool.Instead != "":
		return problem + "; " + tool.Instead + " does its work"
	}
	return problem
}
