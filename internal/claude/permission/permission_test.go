package permission

import (
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

func TestJudge(t *testing.T) {
	dropped := func(p Problem, instead string) Verdict { return Verdict{p, true, instead} }
	inert := func(p Problem, instead string) Verdict { return Verdict{p, false, instead} }
	for _, c := range []struct {
		list List
		rule string
		want Verdict
	}{
		{Deny, " ", dropped(Empty, "")},
		{Deny, "bash(rm:*)", dropped(LowerCase, "Bash(rm:*)")},
		{Deny, "rm -rf", dropped(LowerCase, "")},
		{Deny, "write(.env:*)", dropped(LowerCase, "Edit(.env)")},
		{Deny, "Bash()", dropped(EmptyPattern, "")},
		{Deny, "Bash(:*)", dropped(EmptyPattern, "")},
		{Deny, "Bash(touch:*", dropped(Malformed, "Bash(touch:*)")},
		{Deny, `Bash(dir C:\)`, dropped(Malformed, "")},
		{Deny, "Bash(ls) ", dropped(Malformed, "Bash(ls)")},
		{Deny, `Read(C:\(x86)\*)`, dropped(Unbalanced, "")},
		{Allow, "mcp__docs(*)", dropped(MCPPattern, "mcp__docs")},
		{Allow, "mcp__docs__get(id:1)", dropped(MCPPattern, "")},
		{Deny, "Read(.env:*)", dropped(PrefixMarkOnPath, "Read(.env)")},
		{Allow, "WebFetch(https://example.com/*)", dropped(NotDomain, "WebFetch(domain:example.com)")},
		{Allow, "WebFetch(https://example.com/docs)", dropped(NotDomain, "")},
		{Allow, "WebSearch(go*)", dropped(SearchWildcard, "")},
		{Allow, "*", dropped(WildcardTool, "")},
		{Allow, "mcp__*", dropped(WildcardTool, "")},
		{Allow, "Bash:*", dropped(WildcardTool, "Bash")},

		{Deny, "Write(.env)", inert(PathNotRead, "Edit(.env)")},
		{Allow, "Grep(src/**)", inert(PathNotRead, "Read(src/**)")},
		{Deny, "Bash (x)", inert(NotAName, "Bash(x)")},
		{Deny, " Bash(x)", inert(NotAName, "Bash(x)")},
		{Deny, "Bash:touch*", inert(NotAName, "Bash(touch*)")},
		{Deny, "./secrets/**", inert(NotAName, "")},
		{Deny, "*.env", inert(NotAName, "")},
		{Deny, "Raed(x)", inert(UnknownTool, "")},
		{Deny, "Webfetch", inert(UnknownTool, "WebFetch")},
		{Allow, "LS", inert(RetiredTool, "")},
		{Deny, "Bash(a), Bash(b)", inert(TwoRules, "")},
		{Deny, "Bash(command:rm *)", inert(OwnParameter, "Bash(rm *)")},
		{Allow, "Bash(git:* push)", inert(InnerPrefixMark, "Bash(git * push)")},
		{Deny, "Bash(git push:* --force)", inert(InnerPrefixMark, "Bash(git push * --force)")},
		{Deny, "Bash(git :* )", inert(InnerPrefixMark, "Bash(git *)")},
		{Deny, "Bash(git :*)", inert(SpaceBeforeMark, "Bash(git *)")},
		{Deny, "Bash(git * main:*)", inert(LiteralStar, "Bash(git * main *)")},
		{Allow, "Bash(git *:*)", inert(LiteralStar, "Bash(git *)")},
		{Allow, "Bash(git:*, npm:*)", inert(TwoPatterns, "")},
		{Deny, "Bash(git:*|npm:*)", inert(TwoPatterns, "")},
		{Allow, "Bash(git: *)", inert(ColonForSpace, "Bash(git *)")},
		{Allow, "Bash(git:add:*)", inert(ColonForSpace, "Bash(git add:*)")},
		{Allow, `Bash("git:*")`, inert(QuotedPattern, "Bash(git:*)")},
		{Deny, "Bash(rm -rf /*:*)", Verdict{}},
		{Deny, "Bash(aws iam put-*:*)", inert(LiteralStar, "Bash(aws iam put-*)")},
		{Deny, "Read( ** /keys/ ** )", inert(SpacesAroundPath, "Read(**/keys/**)")},
		{Deny, "Bash(curl:* | sh)", inert(InnerPrefixMark, "Bash(curl * | sh)")},
		{Deny, "Read( x )", inert(SpacesAroundPath, "Read(x)")},
		{Deny, "Read(*.{pem,key})", inert(Braces, "")},
		{Deny, "Bash(touch:**)", inert(DoubledMark, "Bash(touch:*)")},
		{Deny, "Bash(npm run test:**)", Verdict{}},
		{Deny, "Bash( touch:*)", inert(LeadingSpace, "Bash(touch:*)")},
		{Deny, "Bash(^touch .*)", inert(Expression, "")},
		{Deny, `Read(secrets\**)`, inert(Backslash, "Read(secrets/**)")},
		{Deny, "Read(path:secrets/**)", inert(OwnParameter, "Read(secrets/**)")},
		{Deny, "Read(/home/me/x)", inert(OneSlash, "Read(//home/me/x)")},
	} {
		if got := Judge(c.rule, c.list, catalog.Newest); got != c.want {
			t.Errorf("%s %q: got %+v, want %+v", c.list, c.rule, got, c.want)
		}
	}
}

func TestWorkingRulesAreQuiet(t *testing.T) {
	for list, rules := range map[List][]string{
		Allow: {
			"Read", "Bash(*)", "WebFetch(*)", "WebSearch(*)", "Task(Explore)", "Skill(kit:review)", "mcp__db__get_*", "mcp__git-hub",
			`Bash(python3 -c "print\(1\)")`, "Bash(echo $(date))", "Bash(git commit -m ' *)", `Bash(node -e ":*)`, "Bash(done)",
			"Bash(for f in *.md)", "Bash(rm build/*:*)", "Bash(npm run test:* --watch)", "Bash(command:*)", "Bash(case $x in a) b)",
		},
		Deny: {
			"*", "mcp__*", "Write", "Write(*)", "Read(/secrets/**)", "Edit(//etc/**)", "Read(~/.ssh/**)", "Cd(../**)", "Bash(touch * now)",
			"Bash(npm run db:* --force)", "Bash(curl localhost:*/admin)", "Agent(model:opus)", "Grep(pattern:key)", "mcp__db__run(sql:DROP*)",
		},
	} {
		for _, rule := range rules {
			if got := Judge(rule, list, catalog.Newest); got != (Verdict{}) {
				t.Errorf("%s %q: %+v", list, rule, got)
			}
		}
	}
}

func TestOlderClients(t *testing.T) {
	for rule, first := range map[string]catalog.Version{
		"Bash(npm run db:* --force)": catalog.InnerPrefixMarkKept,
		"Bash(case $x in a) b)":      catalog.RuleEndsAtParenthesis,
		"Bash(echo f())":             catalog.RuleEndsAtParenthesis,
		"mcp__db__run(sql:DROP*)":    catalog.MCPRuleParameters,
	} {
		if Dropped(rule, Deny, first-1) == None || Dropped(rule, Deny, first) != None {
			t.Errorf("%q must be dropped before %s, and kept from it", rule, first)
		}
	}
}
