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
	if problem := parenthesesProblem(text, rule, ok, v); problem != None {
		return problem
	}
	server, tool, isMCP := rule.MCP()
	if isMCP && len(unescaped(text, '(')) > 0 {
		oneTool := tool != "" && !strings.Contains(rule.Tool, "*")
		if v < catalog.MCPRuleParameters || list == Allow || !oneTool || rule.Parameter() == "" {
			return MCPPattern
		}
	}
	if list == Allow && strings.Contains(rule.Tool, "*") && (!isMCP || strings.Contains(server, "*")) {
		return WildcardTool
	}
	if first, _ := utf8.DecodeRuneInString(rule.Tool); unicode.IsLower(first) && !strings.Contains(rule.Tool, "_") {
		return LowerCase
	}
	if rule.Whole() {
		return None
	}
	return patternProblem(rule, v)
}

func parenthesesProblem(text string, rule Rule, parsed bool, v catalog.Version) Problem {
	if v < catalog.RuleEndsAtParenthesis {
		switch {
		case !balanced(text):
			return Unbalanced
		case slices.ContainsFunc(unescaped(text, '('), func(at int) bool { return strings.HasPrefix(text[at:], "()") }):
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
		if v < catalog.InnerPrefixMarkKept && strings.Contains(pattern, prefixMark) && !strings.HasSuffix(pattern, prefixMark) {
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
