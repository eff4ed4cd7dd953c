package lint

import (
	"math"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

var invalidWindow = &Rule{
	Name:    "invalid-window",
	Summary: "An agent's `autoCompactWindow` has a value that Claude Code ignores.",
	Help: "The value is a whole number of tokens, 100,000 or more; older clients take at most 1,000,000. " +
		"A percentage, `auto` and `1m` are dropped, and the agent then compacts as if it had no window. Under `--agents` it must be a JSON number.",
	Example: agentExample("autoCompactWindow: 80%", "autoCompactWindow: 150000"),
	kinds:   agentKinds,
	keys:    checkWindow,
}

func checkWindow(p *pass) {
	key, member := p.Kind.Field(catalog.KeyWindow), p.Root.Member(catalog.KeyWindow)
	if member.Value == nil || document.Read(p.Kind, key, member.Value, catalog.Newest).OK {
		return
	}
	wants := windowRange(p.Version)
	text := js.Trim(member.Value.AsText())
	switch {
	case strings.HasSuffix(text, "%"):
		wants += ", not a percentage"
	case strings.EqualFold(text, catalog.AutoWindow):
		wants += "; leave the key out for the default"
	}
	reportValue(p, key, member, Diagnostic{Severity: Error, Fixes: windowFix(p, member.Value), overlap: overlap{yields: member.Span()}}, wants)
}

// windowRange says what a client takes as a window.
func windowRange(v catalog.Version) string {
	if v < catalog.WindowAboveMillion {
		return "a whole number of tokens from " + source.Thousands(catalog.MinWindow) + " to " + source.Thousands(catalog.EarlyMaxWindow)
	}
	return "a whole number of tokens, " + source.Thousands(catalog.MinWindow) + " or more"
}

// windowFix writes a window in plain digits: the size that was meant or, as a mere offer, the nearest valid one.
func windowFix(p *pass, value *jsontree.Value) []Fix {
	text := strings.NewReplacer(",", "", "_", "", " ", "").Replace(strings.ToLower(js.Trim(value.AsText())))
	n, unit, ok := js.Decimal(strings.TrimSuffix(text, "tokens"))
	scale := map[string]float64{"": 1, "k": 1e3, "m": 1e6}[unit]
	isPlain := value.Kind != jsontree.Array && !strings.ContainsAny(value.Span.In(p.Text), "&*")
	if !ok || n*scale == 0 || !isPlain {
		return nil
	}
	meant := math.Round(n * scale)
	offered := meant
	if meant >= 100 && meant < 1000 && unit == "" {
		offered *= 1000
	}
	offered = min(max(offered, catalog.MinWindow), catalog.MaxWindow(p.Version))
	// "1,5m" may be a decimal comma.
	certain := offered == meant && (unit == "" || !strings.Contains(value.Text, ","))
	return replace(value.Span, strconv.FormatFloat(offered, 'f', 0, 64), certain)
}
