package project

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

func TestMentions(t *testing.T) {
	matcher := func(event, text string) string {
		return fmt.Sprintf(`{"hooks": {%q: [{"matcher": %q, "hooks": []}]}}`, event, text)
	}
	for _, test := range []struct {
		kind       *catalog.Kind
		text, want string
	}{
		{catalog.Agent, "---\nskills: [pdf, 'kit:s']\nobserver: Code Reviewer, b\n---\n", "skill pdf; skill kit:s; agent Code Reviewer; agent b"},
		{catalog.Agent, "---\ntools: Read, Agent(a, t), Task(T), mcp__db__*, mcp__m\n---\n", "agent a; agent t; agent T; MCP server db; MCP server m"},
		{catalog.Agent, "---\nmcpServers:\n  - db\n  - own:\n      command: x\n---\n", "MCP server db; MCP server own"},
		{catalog.Skill, "---\nagent: \"a\"\nallowed-tools: Skill(l *) Skill(/go) Skill(git:push:*) Bash(a)\n---\n", "agent a; skill l; skill go; skill git:push"},
		{catalog.Command, "Use subagent_type=\"a b\", `subagent_type: kit:c`. Or **subagent_type**: `d`, {\"subagent_type\": 'e'}.", "agent a b; agent kit:c; agent d; agent e"},
		{catalog.Command, "Set subagent_type to match, as `subagent_type` and `model` say. With subagent_type `a`.", "agent a"},
		{catalog.Settings, `{"outputStyle": "Te rse", "skillOverrides": {"pdf": "off"}, "deniedMcpServers": [{"serverName": "db"}]}`, "output style Te rse; skill pdf; MCP server db"},
		{catalog.Settings, `{"permissions": {"deny": ["Agent(t)", "mcp__my_db__drop", "Read(mcp__a)", "mcp__*"]}}`, "agent t; MCP server my_db"},
		{catalog.Settings, matcher("PreToolUse", `^mcp__c__c\.x|mcp__(a|b)__.*|Bash`), "MCP server c; MCP server a; MCP server b"},
		{catalog.Settings, matcher("SubagentStop", `^(?:a|kit:b)$`), "agent a; agent kit:b"},
		{catalog.Settings, matcher("SessionStart", `startup`), ""},
		{catalog.AgentsJSON, `{"a": {"skills": ["pdf"]}}`, "skill pdf"},
	} {
		file := File{Kind: test.kind, Text: test.text}
		var got []string
		for _, mention := range Mentions(file.Parse(catalog.Newest).Document) {
			got = append(got, catalog.NamingOf(mention.Subject).Noun+" "+mention.Span.In(test.text))
			if mention.Name != mention.Span.In(test.text) {
				t.Errorf("%s: %q is not at %v", test.text, mention.Name, mention.Span)
			}
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s:\ngot  %s\nwant %s", test.text, strings.Join(got, "; "), test.want)
		}
	}
}
