package permission

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Problem is why a rule does not do what it seems to.
type Problem uint8

// The problems of rules.
const (
	None Problem = iota

	Empty
	Malformed        // No closing parenthesis, or text after it.
	Unbalanced       // Parentheses that don't pair up.
	EmptyPattern     // Bash() or Bash(:*).
	MCPPattern       // mcp__docs(*).
	WildcardTool     // A * in the name, in allow.
	LowerCase        // bash(ls).
	PrefixMarkOnPath // Read(.env:*).
	NotDomain        // WebFetch(https://example.com).
	SearchWildcard   // WebSearch(go*).
	InnerPrefixMark  // Bash(git:* push). Older clients drop it.

	NotAName         // No tool can have such a name: ./secrets/** or Bash:git.
	UnknownTool      // The catalog has no such tool. It may be newer.
	RetiredTool      // LS.
	PathNotRead      // Write(.env).
	OwnParameter     // Bash(command:rm *).
	TwoRules         // Bash(a), Bash(b).
	TwoPatterns      // Bash(git:*, npm:*).
	SpaceBeforeMark  // Bash(git :*).
	ColonForSpace    // Bash(git: *) or Bash(git:status).
	QuotedPattern    // Bash("git:*").
	LiteralStar      // Bash(git * main:*).
	SpacesAroundPath // Read( x ).
	Braces           // Read(*.{pem,key}).
	OneSlash         // Read(/home/me/x), which is no absolute path.
	Variable         // Read($HOME/x).
	Backslash        // Read(secrets\**).
	DoubledMark      // Bash(git:**).
	LeadingSpace     // Bash( git:*).
	Expression       // Bash(^git .*).
)

// Verdict is what the client makes of a rule.
type Verdict struct {
	Problem Problem
	Dropped bool   // The client removes the rule. With any other problem it stays, and misses what it seems to name.
	Instead string // A rule that does what this one seems to mean, if there is an evident one.
}

// Judge says what a client makes of a rule in a list of a settings file.
func Judge(text string, list List, v catalog.Version) Verdict {
	verdict := judge(text, list, v)
	// One correction may uncover the next, as in write(.env:*).
	const mostSteps = 4
	next := verdict
	for steps := 0; next.Problem != None; steps++ {
		if next.Instead == "" || steps == mostSteps {
			verdict.Instead = ""
			break
		}
		verdict.Instead = next.Instead
		next = judge(next.Instead, list, v)
	}
	return verdict
}

func judge(text string, list List, v catalog.Version) Verdict {
	problem := Dropped(text, list, v)
	dropped := problem != None
	rule, _ := Parse(text)
	if !dropped {
		problem = inert(rule, list)
	}
	return Verdict{problem, dropped, correct(rule, problem)}
}

// inert returns why a rule that the client keeps does not match what it seems to name, or None.
func inert(rule Rule, list List) Problem {
	_, _, isMCP := rule.MCP()
	tool := catalog.FindTool(rule.Tool)
	syntax := rule.syntax()
	switch {
	case rule.Tool == "" || !only(rule.Tool, "*-."), !isMCP && strings.Contains(rule.Tool, "."):
		return NotAName
	case isMCP, strings.Contains(rule.Tool, "*"):
		return None
	case tool == nil && syntax.Tool == "":
		return UnknownTool
	case !rule.Whole() && holdsNextRule(rule.Pattern):
		return TwoRules
	case namesOwnParameter(rule, syntax):
		return OwnParameter
	case !rule.Whole() && syntax.PathsGoTo != "" && (list == Allow || rule.Parameter() == ""):
		return PathNotRead
	case syntax.Takes == catalog.PathPattern && slices.Contains(pathNames, rule.Parameter()) && syntax.PathsGoTo == "":
		return OwnParameter
	case tool != nil && tool.Availability == catalog.Retired:
		return RetiredTool
	case syntax.Takes == catalog.CommandPattern:
		return commandProblem(rule.Pattern, list)
	case syntax.Takes == catalog.PathPattern:
		return pathProblem(rule.Pattern)
	}
	return None
}

// namesOwnParameter is false for Bash(command:*), which is about the program of that name.
func namesOwnParameter(rule Rule, syntax catalog.RuleSyntax) bool {
	return syntax.Parameter != "" && rule.Parameter() == syntax.Parameter && rule.Pattern != syntax.Parameter+prefixMark
}

// pathNames are what people call the path of a tool whose input has another name for it.
var pathNames = []string{"path", "file", "glob", "pattern"}

// holdsNextRule reports whether the first parenthesis in a pattern closes it, and another rule follows.
func holdsNextRule(pattern string) bool {
	opens, closes := parentheses(pattern)
	if len(opens) == 0 || len(closes) == 0 || closes[0] > opens[0] {
		return false
	}
	return catalog.FindTool(strings.Trim(pattern[closes[0]+1:opens[0]], `,;| "`)) != nil
}

// taskRunners run tasks whose names often hold a colon, as in npm run test:unit.
var taskRunners = []string{
	"npm", "npx", "pnpm", "yarn", "bun", "deno", "nx", "turbo", "make", "just", "task", "mise",
	"rake", "rails", "bundle", "php", "composer", "mix", "mvn", "gradle", "heroku", "firebase",
}

func commandProblem(pattern string, list List) Problem {
	bare := strings.Trim(pattern, `"'`)
	isQuoted := len(bare) == len(pattern)-2 && !strings.ContainsAny(bare, `"'`)
	if isQuoted && strings.HasSuffix(bare, "*") {
		return QuotedPattern
	}
	// The client saves commands as they were run, so anything may stand in quotes.
	if strings.ContainsAny(pattern, `"'`) && list == Allow {
		return None
	}
	prefix, marked := strings.CutSuffix(pattern, prefixMark)
	before, after, inner := strings.Cut(prefix, prefixMark+" ")
	words := strings.Fields(before)
	switch {
	case listsPatterns(pattern):
		return TwoPatterns
	case strings.HasPrefix(pattern, "^"):
		return Expression
	case strings.HasPrefix(pattern, " ") && marked:
		return LeadingSpace
	case strings.HasSuffix(pattern, prefixMark+"*") && len(words) > 0 && !slices.Contains(taskRunners, words[0]):
		return DoubledMark
	case hasColonForSpace(pattern, list):
		return ColonForSpace
	case marked && strings.HasSuffix(prefix, " "):
		return SpaceBeforeMark
	case marked && (slices.Contains(words, "*") || (list != Allow && hasWildcard(prefix))):
		return LiteralStar
	case !inner || len(words) == 0 || !only(words[len(words)-1], "-"):
		return None
	case len(words) == 1, strings.TrimSpace(after) == "", strings.HasSuffix(before, " "):
		return InnerPrefixMark
	case list != Allow && only(words[0], "-") && !slices.Contains(taskRunners, words[0]):
		return InnerPrefixMark
	}
	return None
}

// hasWildcard is false for a * after a slash, as in rm -rf /*, which is the shell's and so is meant as text.
func hasWildcard(command string) bool {
	return len(unescaped(strings.ReplaceAll(command, "/*", "/"), '*')) > 0
}

// listsPatterns reports whether another pattern follows a whole one. After a plain *, a bar may be a pipe.
func listsPatterns(pattern string) bool {
	if strings.Contains(pattern, prefixMark+" |") && !strings.HasSuffix(pattern, prefixMark) {
		return false // A pipe, as in curl:* | sh.
	}
	at := strings.IndexAny(pattern, ",|")
	first := strings.TrimSpace(pattern[:max(at, 0)])
	commaAfterStar := strings.HasSuffix(first, " *") && pattern[at] == ','
	return strings.HasSuffix(first, prefixMark) || commaAfterStar
}

// hasColonForSpace reports whether a colon follows the program's name, and is not the prefix mark.
func hasColonForSpace(pattern string, list List) bool {
	program, rest, _ := strings.Cut(pattern, ":")
	if rest == " *" {
		return true
	}
	// In the other lists, that is how a rule tests a parameter.
	isProgram := len(program) > 1 && only(program, "-")
	return list == Allow && isProgram && rest != "" && only(rest[:1], "-")
}

// systemFolders are at the root of a file system, and seldom at that of a project.
var systemFolders = []string{"Users", "home", "root", "etc", "usr", "proc", "sys", "mnt", "System", "Volumes"}

func pathProblem(pattern string) Problem {
	_, inBraces, _ := strings.Cut(pattern, "{")
	inBraces, _, closed := strings.Cut(inBraces, "}")
	parts := strings.Split(pattern, "/")
	switch {
	case strings.HasPrefix(pattern, " "):
		return SpacesAroundPath
	case closed && strings.Contains(inBraces, ",") && !strings.HasSuffix(inBraces, `\`):
		return Braces
	case len(parts) > 1 && isVariable(parts[0]):
		return Variable
	case len(pattern) > 2 && strings.ContainsAny(pattern[:1], `"'`) && strings.HasSuffix(pattern, pattern[:1]):
		return QuotedPattern
	case strings.Contains(pattern, `\**`) && !strings.Contains(pattern, `:\`):
		return Backslash
	case listsPaths(pattern):
		return TwoPatterns
	case len(parts) > 2 && parts[0] == "" && slices.Contains(systemFolders, parts[1]):
		return OneSlash
	}
	return None
}

// isVariable is false for a name in lower case, since some frameworks call a route's folder $id.
func isVariable(part string) bool {
	name := strings.Trim(part, "${}%")
	return name != "" && strings.ContainsAny(part[:1], "$%") && only(name, "") && name == strings.ToUpper(name)
}

// listsPaths is false for an absolute path, which the client saves with whatever its folders are called.
func listsPaths(pattern string) bool {
	if strings.HasPrefix(pattern, "//") {
		return false
	}
	return strings.Contains(pattern, ", ") || strings.Contains(pattern, "|") || strings.Contains(pattern, ",*")
}

// JudgeCondition says whether a rule can match as the "if" of a hook. The client drops no such
// rule, and there every tool's rule takes its own pattern, so only the form and the name count.
func JudgeCondition(text string) Verdict {
	rule, ok := Parse(text)
	problem := inert(rule, Allow)
	switch {
	case !ok:
		return Verdict{Problem: Malformed}
	case problem == NotAName, problem == TwoRules:
		return Verdict{Problem: problem}
	case problem == UnknownTool && reshape(rule) != "":
		return Verdict{Problem: problem, Instead: reshape(rule)}
	}
	return Verdict{}
}
