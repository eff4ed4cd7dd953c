package lint

import (
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

var unsupportedKey = &Rule{
	Name:    "unsupported-key",
	Summary: "A real key has no effect in this kind of file.",
	Help: "A plugin's agent can't have `hooks`, `mcpServers`, `permissionMode`, `initialPrompt`, an observer or `isolation: remote`. " +
		"A definition for `--agents` can't have `name`, `color` or `experimental`. " +
		"`paths` works only in a skill outside a plugin. A project's command takes no `name`, and a plugin's command no `hooks`. Only a plugin's style takes `force-for-plugin`.",
	Example: Example{
		Path: "agents/reviewer.md", Wrong: agentWith("permissionMode: plan"), Right: agentWith("tools: Read, Grep"),
		BesidePath: ".claude-plugin/plugin.json", BesideText: `{"name": "team"}` + "\n",
	},
	kinds: kindsWhere(func(kind *catalog.Kind) bool { return kind.Like != nil }),
	keys:  checkUnsupportedKeys,
}

func checkUnsupportedKeys(p *pass) {
	for member := range p.Root.Effective() {
		isRemote := p.Kind == catalog.PluginAgent && member.Key == "isolation" && member.Value.Text == "remote"
		if !isRemote && (p.Kind.Like.Field(member.Key) == nil || p.Kind.Field(member.Key) != nil) {
			continue
		}
		d := Diagnostic{Span: member.KeySpan, Severity: Warning, Effect: Ignored, Message: "Claude Code ignores " + source.Quote(member.Key)}
		switch {
		case isRemote:
			d.Span, d.Message = member.Value.Span, `Claude Code ignores "remote" in a plugin's agent, so it works in the main checkout; use "worktree"`
			d.Fixes = p.respell(d.Span, "remote", "worktree", false)
		case p.Kind == catalog.Command && member.Key == "name":
			d.Severity, d.Message = Info, d.Message+" in a command; this one is called "+source.Quote("/"+p.skill.Name)
		case p.Kind == catalog.PluginCommand && member.Key == "hooks" && strings.EqualFold(filepath.Base(p.file.Path), catalog.SkillFile):
			continue // The client takes that file for a skill.
		case p.Kind == catalog.PluginCommand && member.Key == "hooks" && member.Value.Get("PreToolUse") != nil && p.Root.Get(catalog.KeyAllowedTools) != nil:
			d.Message += ` in a plugin command, and for its PreToolUse drops "allowed-tools" too; make it a skill`
		case !p.Kind.IsAgent():
			d.Message += " in " + withArticle(p.Kind.Noun) + "; it works only in " + withArticle(p.Kind.Like.Noun)
			if p.Kind.Like == catalog.Skill && member.Key == catalog.KeyPaths {
				d.Message += " under .claude/skills"
			}
		case p.Kind == catalog.PluginAgent:
			d.Message += " in a plugin's agent; it works only in .claude/agents"
		case member.Key == "name":
			d.Message += " under --agents; this agent is called " + source.Quote(p.agent.Name)
			if member.Value.Text == p.agent.Name {
				d.Severity = Info
			}
		default:
			d.Message += " under --agents; it works only in an agent file"
		}
		p.report(d)
	}
}
