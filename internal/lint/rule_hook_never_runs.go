package lint

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
	"github.com/cc-ls/cc-ls/internal/spelling"
)

var hookNeverRuns = &Rule{
	Name:    "hook-never-runs",
	Summary: "A well-formed hook waits for something that never happens.",
	Help:    "A `matcher` is case-sensitive, so `bash` matches no tool. `SessionStart` runs only when the agent is the main session, which is `info`.",
	Example: agentExample(
		"hooks:\n  PreToolUse:\n    - matcher: bash\n      hooks:\n        - type: command\n          command: ./check.sh",
		"hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: ./check.sh"),
	kinds: definitionKinds,
	keys:  checkHookTriggers,
}

func checkHookTriggers(p *pass) {
	if p.Kind.Field("hooks") == nil {
		return
	}
	for member := range p.Root.Get("hooks").Effective() {
		event := catalog.FindHookEvent(member.Key)
		if event == nil {
			continue
		}
		if event.MainOnly && p.Kind.IsAgent() && len(member.Value.Items) > 0 {
			p.report(Diagnostic{
				Span: member.KeySpan, Severity: Info, Effect: Ignored,
				Message: event.Name + " never runs for a subagent, only when this agent is the main session (claude --agent)",
			})
		}
		for _, group := range member.Value.Items {
			if matcher := group.Get("matcher"); event.MatchesTools && matcher.Is(jsontree.String) {
				checkMatcher(p, matcher)
			}
		}
	}
}

func checkMatcher(p *pass, matcher *jsontree.Value) {
	names := strings.Split(matcher.Text, "|")
	for i, name := range names {
		word, rest := spelling.FirstWord(name)
		if rest != "" {
			return // A regular expression, which may match in ways that we can't judge.
		}
		meant := subagentTools().NearMiss(word)
		if meant == "" || catalog.FindTool(word) != nil || isExtraTool(p, agent.Entry{Text: word}) {
			continue
		}
		names[i] = meant
		// The fix is never certain, since it starts a hook that has not been running.
		p.report(Diagnostic{
			Span: matcher.Span, Severity: Warning, Effect: Ignored,
			Message: "this hook never runs for " + source.Quote(word) + ", which is no tool" + didYouMean(meant),
			Fixes:   p.respell(matcher.Span, matcher.Text, strings.Join(names, "|"), false),
		})
		return
	}
}
