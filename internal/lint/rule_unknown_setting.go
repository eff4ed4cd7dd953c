package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var unknownSetting = &Rule{
	Name:    "unknown-setting",
	Summary: "Claude Code has no such setting.",
	Help: "A key of another file, such as `mcpServers`, is a warning, and so is an unknown key inside `permissions`, `sandbox` or another of the client's own maps. " +
		"Any other top-level key may be another tool's section, and is only `info`. List a key under `extra-keys` in `.cc-ls.yaml` to accept it.",
	Example: settingsExample(`{"allowedTools": ["Read"]}`, `{"permissions": {"allow": ["Read"]}}`),
	kinds:   settingsKinds,
	keys:    checkUnknownSettings,
}

func checkUnknownSettings(p *pass) {
	for _, n := range unknownSettings(p) {
		if inEnv(n) || isUnderHooks(n) || (!isTopLevel(n) && meantSetting(n.Parent.Keys, n.Member) != nil) {
			continue
		}
		d := Diagnostic{Span: n.KeySpan, Severity: Warning, Effect: Ignored, Message: "Claude Code ignores " + source.Quote(n.Key)}
		switch other := spelling.Lookalike(p.Kind, n.Key); {
		case other != nil && (isTopLevel(n) || n.Parent.Key == catalog.KeyPermissions):
			d.Message += lookalikeCure(other)
			if isEmpty := n.Value.Span.End-n.Value.Span.Start == 2 && len(n.Value.Items) == 0; isEmpty {
				d.Severity = Info
			}
		case isTopLevel(n), isRemark(n), !p.known:
			d.Severity, d.Effect = Info, None
		case n.Parent.Key == catalog.KeyPermissions && n.Key == "mode":
			d.Message += `; use "defaultMode"`
		default:
			d.Message += "; " + nodeName(n.Parent) + " has no such key"
		}
		p.report(d)
	}
}

func lookalikeCure(other *catalog.Lookalike) string {
	switch parent, key, nested := strings.Cut(other.Means, "."); {
	case nested:
		return "; use " + source.Quote(key) + " under " + source.Quote(parent)
	case other.Means != "":
		return "; use " + source.Quote(other.Means)
	case other.Format != "":
		return " in a settings file; it belongs in " + other.Format
	}
	return ", which is not a setting"
}

// isRemark reports whether a key is named as a note to the reader.
func isRemark(n *document.Node) bool {
	return slices.ContainsFunc(words(n.Key), func(word string) bool {
		return slices.Contains([]string{"comment", "description", "note", "doc", "name", "id", "reason"}, strings.TrimSuffix(word, "s"))
	})
}
