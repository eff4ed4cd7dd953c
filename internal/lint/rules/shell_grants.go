package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/permission"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// shellGrants is what a skill's commands may run unasked. It errs towards more, since other rules
// report a grant that is written wrongly.
type shellGrants struct {
	all      bool
	patterns []string
	broken   []string
}

var namesGrants = lazy.Regexp(`(?im)^\W*(allowed.?)?tools\W*:`)

func grantsOf(b *bodyPass) shellGrants {
	var grants shellGrants
	own := b.Root.Get(catalog.KeyAllowedTools)
	const lookAt = 2000
	isKeyLost := own == nil && namesGrants().MatchString(b.Text[:min(len(b.Text), max(b.start, lookAt))])
	grants.all = isKeyLost || b.File.Loose || own.Is(jsontree.Object)
	for _, entry := range agent.Entries(b.Text, own) {
		grants.add(entry.Text)
	}
	for _, layer := range b.Session().Settings().Files {
		if layer.Scope == settings.User && !b.Snapshot.IsUsers(b.File.Path) {
			continue // Others run this file too.
		}
		sandboxed := layer.Member("sandbox", "enabled").Value
		grants.all = grants.all || (sandboxed != nil && sandboxed.Bool)
		allowed := layer.Member(catalog.KeyPermissions, string(permission.Allow)).Value
		if allowed == nil {
			continue
		}
		for _, item := range allowed.Items {
			grants.add(item.Text)
		}
	}
	return grants
}

func (g *shellGrants) add(text string) {
	rule, isWellFormed := permission.Parse(text)
	isBash := strings.EqualFold(strings.Trim(rule.Tool, `[]"'`), "Bash")
	works := isWellFormed && permission.Judge(text, permission.Allow, catalog.Newest).Problem == permission.None
	switch {
	case text == "*", isBash && rule.Whole():
		g.all = true
	case works && rule.Tool == "Bash":
		g.patterns = append(g.patterns, rule.Pattern)
	case strings.Contains(strings.ToLower(text), "bash"):
		g.patterns = append(g.patterns, rule.Pattern)
		g.broken = append(g.broken, text)
	}
}

// mayCover goes by what comes before a pattern's first wildcard.
func (g *shellGrants) mayCover(words []string) bool {
	call := strings.Join(words, " ")
	startsCall := func(pattern string) bool {
		head, _, _ := strings.Cut(withoutQuotes(pattern), "*")
		head = strings.TrimRight(head, ": ")
		return pattern != "" && (strings.HasPrefix(call, head) || dependsOnValue(call, head))
	}
	namesProgram := func(text string) bool { return strings.Contains(text, words[0]) }
	return slices.ContainsFunc(g.patterns, startsCall) || slices.ContainsFunc(g.broken, namesProgram)
}

// dependsOnValue reports whether two texts agree up to a variable, which may be filled in to match.
func dependsOnValue(call, head string) bool {
	ofCall, _, callHasOne := strings.Cut(call, "$")
	ofHead, _, headHasOne := strings.Cut(head, "$")
	if callHasOne == headHasOne {
		return false
	}
	if callHasOne {
		return ofCall != "" && strings.HasPrefix(head, ofCall)
	}
	return ofHead != "" && strings.HasPrefix(call, ofHead)
}

var withoutQuotes = strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace
