package rules

import (
	"fmt"
	"sort"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// lostKeys says what the client does with a file or a definition whose keys it can't take: "won't load this agent".
func lostKeys(p *lint.Pass) (lint.Effect, string) {
	switch {
	case p.Kind.Keyless != "" && p.Loads:
		return lint.Ignored, "drops all the frontmatter, so " + p.Kind.Keyless
	case p.RefusesPlugin():
		return lint.Skipped, catalog.PluginManifest.Skipped
	}
	return lint.Skipped, p.Kind.SkippedOn(p.Version)
}

// reportLost reports a mistake that costs all the keys. d.Message gives the cause.
func reportLost(p *lint.Pass, d lint.Diagnostic) {
	effect, loss := lostKeys(p)
	d.Severity = lint.Error
	d.Effect = effect
	d.Message = "Claude Code " + loss + ": " + d.Message
	p.Report(d)
}

// soThat returns the clause that says what follows, or "" when that is plain. Nothing follows for an agent or a
// skill that is not there.
func soThat(p *lint.Pass, consequence string) string {
	if consequence == "" || definesNothing(p) {
		return ""
	}
	return ", so " + consequence
}

// definesNothing reports whether the client skips what the file was to define, or gives its name to another file.
func definesNothing(p *lint.Pass) bool {
	if p.Kind.Defines == 0 {
		return false
	}
	own := p.Snapshot.Define(p.File, p.Version)
	if own == nil {
		return !p.Loads
	}
	winner, isGuess := p.Snapshot.Neighbours(p.File, p.Version).Winner(own, own.Name)
	return winner != nil && !isGuess
}

// suggest returns the end of a message about a word that is not among choices.
func suggest(word string, choices []string) string {
	if meant := spelling.NearMiss(word, choices); meant != "" {
		return didYouMean(meant)
	}
	return "; use " + source.Either(choices)
}

func didYouMean(meant string) string { return "; did you mean " + source.Quote(meant) + "?" }

// withArticle turns "agent" into "an agent".
func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

func quoteEach(names []string) (quoted []string) {
	for _, name := range names {
		quoted = append(quoted, source.Quote(name))
	}
	return quoted
}

// fewOf quotes the first names, and counts the rest.
func fewOf(names []string) string {
	const most = 3
	few := quoteEach(names[:min(most, len(names))])
	if len(names) > most {
		few = append(few, fmt.Sprintf("%d more", len(names)-most))
	}
	return source.All(few)
}

// firstVersion returns the first release after failing on which something works, if it works on the newest.
func firstVersion(failing catalog.Version, works func(catalog.Version) bool) (catalog.Version, bool) {
	if failing >= catalog.Newest || !works(catalog.Newest) {
		return 0, false
	}
	steps := sort.Search(int(catalog.Newest-failing), func(i int) bool { return works(failing + catalog.Version(i)) })
	return failing + catalog.Version(steps), true
}
