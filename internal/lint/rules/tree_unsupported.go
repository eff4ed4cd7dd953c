package rules

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var unsupportedKey = &Rule{
	Name:    "unsupported-key",
	Summary: "A real key has no effect in this kind of file.",
	Help: "A plugin's agent can't have `hooks`, `mcpServers`, `permissionMode`, `initialPrompt`, an observer or " +
		"`isolation: remote`. A definition for `--agents` can't have `name`, `color` or `experimental`. `paths` " +
		"works only in a skill outside a plugin. A project's command takes no `name`, and a plugin's command no " +
		"`hooks`. Only a plugin's style takes `force-for-plugin`. A plugin's own `settings.json` can set only " +
		"`agent` and `subagentStatusLine`.",
	Example: Example{
		Path:       "agents/reviewer.md",
		Wrong:      agentWith("permissionMode: plan"),
		Right:      agentWith("tools: Read, Grep"),
		BesidePath: ".claude-plugin/plugin.json",
		BesideText: `{"name": "team"}` + "\n",
	},
}

const unsupportedKeyRule = "unsupported-key"

// tryUnsupported is for a key of the kind that this one is like.
func (k unknownKeyAt) tryUnsupported() bool {
	like := k.Kind.Like
	if like == nil || !k.IsTopLevel() || like.Field(k.Key) == nil {
		return false
	}
	d := k.ignored(unsupportedKeyRule, lint.Warning)
	d.Message += " in " + withArticle(k.Kind.Noun)
	grants := k.beside(catalog.KeyAllowedTools) != nil && k.Kind.Field(catalog.KeyAllowedTools) != nil
	switch {
	case k.Key == "name":
		name := cmp.Or(k.Entry.Key, "/"+k.Parsed.Skill.Name)
		d.Message += "; this one is called " + source.Quote(name)
		if k.Kind.Prose || k.Node.Value.Text == name {
			d.Severity = lint.Info
		}
	case k.Key == catalog.KeyPaths && isEveryPath(k.Node.Value):
		d.Severity = lint.Info
	case k.Key == catalog.KeyHooks && k.Kind.Prose && strings.EqualFold(filepath.Base(k.File.Path), catalog.SkillFile):
		return true // The client takes that file for a skill.
	case k.Key == catalog.KeyHooks && grants && k.Node.Value.Get("PreToolUse") != nil:
		d.Message += `, and for its PreToolUse drops "allowed-tools" too; make it a skill`
	default:
		d.Message += "; " + worksOnlyIn(like)
	}
	return k.report(d)
}

func worksOnlyIn(kind *catalog.Kind) string {
	if kind.InPlugin() {
		return "it works only in " + withArticle(kind.Noun)
	}
	return "it works only in " + withArticle(kind.Noun) + " under .claude/" + kind.Places[0].Path
}

// isLikeKindsValue reports whether a bad word is one that the kind which this one is like takes.
func isLikeKindsValue(p *lint.Pass, flaw document.Flaw) bool {
	if flaw.Cause != document.BadValue || flaw.Fatal || p.Kind.Like == nil || !flaw.IsTopLevel() {
		return false
	}
	field := p.Kind.Like.Field(flaw.Key)
	return field != nil && slices.Contains(field.Words, flaw.Value.Text)
}

func reportUnsupportedValue(p *lint.Pass, n *document.Node) {
	d := lint.Diagnostic{Rule: unsupportedKeyRule, Span: n.Value.Span, Severity: lint.Warning, Effect: lint.Ignored}
	d.Message = "Claude Code ignores " + source.Quote(n.Value.Text) + " in " + withArticle(p.Kind.Noun) +
		soThat(p, n.Field.Without) + "; use " + source.Either(quoteEach(n.Field.Words))
	d.Fixes = respell(p, d.Span, n.Value.Text, n.Field.Words[0], false)
	p.Report(d)
}
