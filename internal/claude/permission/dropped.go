package permission

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Dropped returns why the client removes a rule from a list of a settings file, or None.
func Dropped(text string, list List, v catalog.Version) Problem {
	if js.Trim(text) == "" {
		return Empty
	}
	rule, ok := Parse(text)
	problem := parenthesesProblem(text, rule, ok, v)
	if problem != None {
		return problem
	}
	server, tool, isMCP := rule.MCP()
	if isMCP && len(unescaped(text, '(')) > 0 {
		oneTool := tool != "" && !strings.Contains(rule.Tool, "*")
		if v < catalog.MCPRuleParameters || list == Allow || !oneTool || rule.Parameter() == "" {
			return MCPPattern
		}
	}
	namesOneServer := isMCP && !strings.Contains(server, "*")
	if list == Allow && strings.Contains(rule.Tool, "*") && !namesOneServer {
		return WildcardTool
	}
	first, _ := utf8.DecodeRuneInString(rule.Tool)
	if unicode.IsLower(first) && !strings.Contains(rule.Tool, "_") {
		return LowerCase
	}
	if rule.Whole() {
		return None
	}
	return patternProblem(rule, v)
}

func parenthesesProblem(text string, rule Rule, parsed bool, v catalog.Version) Problem {
	if v < catalog.RuleEndsAtParenthesis {
		isEmpty := func(open int) bool { return strings.HasPrefix(text[open:], "()") }
		switch {
		case !balanced(text):
			return Unbalanced
		case slices.ContainsFunc(unescaped(text, '('), isEmpty):
			return EmptyPattern
		}
		return None
	}
	switch {
	case !parsed:
		return Malformed
	case rule.Closed && rule.Pattern == "":
		return EmptyPattern
	}
	return None
}

func patternProblem(rule Rule, v catalog.Version) Problem {
	pattern := rule.Pattern
	if v >= catalog.RuleEndsAtParenthesis && hasEscapedParenthesis(pattern) && !balanced(pattern) {
		return Unbalanced
	}
	syntax := rule.syntax()
	if syntax.Unchecked {
		return None
	}
	switch syntax.Takes {
	case catalog.CommandPattern:
		if pattern == prefixMark {
			return EmptyPattern
		}
		hasInnerMark := strings.Contains(pattern, prefixMark) && !strings.HasSuffix(pattern, prefixMark)
		if v < catalog.InnerPrefixMarkKept && hasInnerMark {
			return InnerPrefixMark
		}
	case catalog.PathPattern:
		if strings.Contains(pattern, prefixMark) {
			return PrefixMarkOnPath
		}
	case catalog.DomainPattern:
		if !strings.HasPrefix(pattern, catalog.DomainMark) || strings.Contains(pattern, "://") {
			return NotDomain
		}
	case catalog.SearchPattern:
		if strings.ContainsAny(pattern, "*?") {
			return SearchWildcard
		}
	}
	return None
}

// hasEscapedParenthesis reports whether a lone backslash stands before a parenthesis.
func hasEscapedParenthesis(pattern string) bool {
	for i := 1; i < len(pattern); i++ {
		isEscaped := strings.HasSuffix(pattern[:i], `\`) && !strings.HasSuffix(pattern[:i], `\\`)
		if isEscaped && (pattern[i] == '(' || pattern[i] == ')') {
			return true
		}
	}
	return false
}
