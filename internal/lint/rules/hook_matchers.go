package rules

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/permission"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

const nameCharacters = "0123456789_-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// checkMatcher finds what a matcher can never match. The client reads it as exact names when it
// has nothing but names and separators, and otherwise as a regular expression.
func checkMatcher(p *lint.Pass, event *catalog.HookEvent, matcher *jsontree.Value, found *repeats) {
	text := matcher.Text
	areNames := strings.Trim(text, nameCharacters+"|, ") == ""
	switch {
	case text == "", text == "*":
	case areNames && event.SomeWords != nil:
		checkOpenMatcher(p, event, matcher, found)
	case !event.MatchesTools && event.Words == nil:
	case areNames:
		checkMatcherNames(p, event, matcher, found)
	default:
		if cause := expressionProblem(event, text); cause != "" {
			found.add(hookNeverRunsRule, cause, lint.Diagnostic{
				Span:     matcher.Span,
				Severity: lint.Error,
				Effect:   lint.Ignored,
				Message:  "this hook never runs: " + cause,
			})
		}
	}
}

func matcherNames(matcher *jsontree.Value) []string {
	names := strings.FieldsFunc(matcher.Text, func(r rune) bool { return r == '|' || r == ',' })
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names
}

// checkOpenMatcher is silent on a name that is like none that we know, since the event may have it.
func checkOpenMatcher(p *lint.Pass, event *catalog.HookEvent, matcher *jsontree.Value, found *repeats) {
	names := matcherNames(matcher)
	for at, name := range names {
		meant := meantWord(name, event.SomeWords)
		d := lint.Diagnostic{Span: matcher.Span, Severity: lint.Warning, Effect: lint.Ignored}
		d.Message = "this hook never runs for " + source.Quote(name)
		switch {
		case slices.Contains(names, meant) && meant != "":
			continue
		case meant != "":
			names[at] = meant
			d.Message += didYouMean(meant)
			d.Fixes = respell(p, matcher.Span, matcher.Text, strings.Join(names, "|"), false)
		case catalog.FindTool(name) != nil:
			d.Message += ", since " + event.Name + " has no tool; try " + source.Quote(event.SomeWords[0])
		default:
			continue
		}
		found.add(hookNeverRunsRule, d.Message, d)
		return
	}
}

// meantWord returns the word that a name is, misspells or is the first part of, or "".
func meantWord(name string, words []string) string {
	at := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word+"_", name+"_") })
	if at >= 0 {
		return words[at]
	}
	meant := spelling.NearMiss(name, words)
	if meant == "" || !spelling.IsPlainTypo(name, meant) {
		return ""
	}
	return meant
}

func checkMatcherNames(p *lint.Pass, event *catalog.HookEvent, matcher *jsontree.Value, found *repeats) {
	names := matcherNames(matcher)
	dead := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return name == "" || canMatch(p, event, name)
	})
	for _, name := range dead {
		d := lint.Diagnostic{
			Span:     matcher.Span,
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message:  "this hook never runs for " + source.Quote(name),
		}
		cause, meant, isSure := whyUnmatched(event, name)
		isAll := len(dead) == len(names)
		switch {
		case isAll && isSure:
			d.Severity = lint.Error
		case meant == "" && (!isAll || !p.Known), slices.Contains(names, meant):
			continue // Lists are shared with other releases and other programs.
		}
		d.Message += cause
		if meant != "" {
			names[slices.Index(names, name)] = meant
			// The fix is never certain, since it starts a hook that has not been running.
			d.Message += didYouMean(meant)
			d.Fixes = respell(p, matcher.Span, matcher.Text, strings.Join(names, "|"), false)
		}
		found.add(hookNeverRunsRule, d.Message, d)
		return
	}
}

func canMatch(p *lint.Pass, event *catalog.HookEvent, name string) bool {
	if !event.MatchesTools {
		return slices.Contains(event.Words, name)
	}
	_, tool, isMCP := permission.Rule{Tool: name}.MCP()
	isMCPTool := isMCP && tool != ""
	return slices.Contains(toolNames(), name) || isMCPTool || isExtraTool(p, agent.Entry{Text: name})
}

// whyUnmatched says why a name matches nothing, as the end of a sentence, and what may be meant.
func whyUnmatched(event *catalog.HookEvent, name string) (cause, meant string, isSure bool) {
	_, _, isServer := permission.Rule{Tool: name}.MCP()
	first, _, spaced := strings.Cut(name, " ")
	switch {
	case !event.MatchesTools:
		meant = spelling.NearMiss(name, event.Words)
		return ", since " + event.Name + " has only " + source.Either(event.Words), meant, meant != ""
	case isServer:
		return ", which is a server and no tool", strings.TrimSuffix(name, "__") + "__.*", true
	case spaced && catalog.FindTool(first) != nil:
		return `, which is no tool; put "|" between names`, "", true
	case catalog.FindTool(name) != nil:
		return ", a tool that is gone", "", false
	}
	meant = allTools().NearMiss(name)
	return ", which is no tool", meant, meant != "" && spelling.IsPlainTypo(name, meant)
}

// expressionProblem says why a regular expression matches nothing that an event offers, or returns "".
func expressionProblem(event *catalog.HookEvent, text string) string {
	subjects := event.Words
	cure := "its matcher is tested against " + source.Either(event.Words)
	if event.MatchesTools {
		subjects = toolNames()
		cure = `its matcher is tested against the tool's name alone; put a rule such as Edit(*.py) in the handler's "if"`
	}
	// JavaScript has escapes and groups that Go lacks, or reads differently.
	if strings.Contains(text, "(?") || strings.Contains(text, "[") || strings.Contains(text, "{") {
		return ""
	}
	expression, err := regexp.Compile(text)
	switch {
	case err != nil && strings.Contains(text, `\`):
		return ""
	case err != nil:
		return source.Quote(text) + " is no regular expression, and " + cure
	case slices.ContainsFunc(subjects, expression.MatchString):
		return ""
	}
	parsed, _ := syntax.Parse(text, syntax.Perl) // It has compiled.
	if event.MatchesTools && canMatchName(parsed) && !areAllRules(text) {
		return "" // It may be for a tool of an MCP server.
	}
	return cure
}

// areAllRules reports whether each alternative is written as a permission rule: Bash(git *) or Bash:git.
func areAllRules(text string) bool {
	return !slices.ContainsFunc(strings.Split(text, "|"), func(part string) bool {
		end := strings.IndexAny(part, "(:")
		return end < 0 || catalog.FindTool(strings.TrimSpace(part[:end])) == nil
	})
}

// canMatchName is false for an expression that needs a character which no tool's name has.
func canMatchName(e *syntax.Regexp) bool {
	switch e.Op {
	case syntax.OpLiteral:
		return strings.Trim(string(e.Rune), nameCharacters) == ""
	case syntax.OpAlternate:
		return slices.ContainsFunc(e.Sub, canMatchName)
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(e.Sub, func(sub *syntax.Regexp) bool { return !canMatchName(sub) })
	}
	return true
}
