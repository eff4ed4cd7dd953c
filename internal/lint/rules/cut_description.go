package rules

import (
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var cutDescription = &Rule{
	Name:    "cut-description",
	Summary: "Claude is told only the start of a skill's description.",
	Help: "`description` and `when_to_use` together are cut at 1,536 characters, or at `skillListingMaxDescChars` " +
		"in settings. `<` and `>` count as four each. What says when to use a skill often comes last, and is what " +
		"is lost.",
	Example: Example{
		Path:  skillPath,
		Wrong: "---\ndescription: >\n" + strings.Repeat("  Ships a release: tags it, builds it, signs it, uploads it and tells the team of it.\n", 19) + "---\nShip it.\n",
		Right: skillWith("when_to_use: A version is due"),
	},
	kinds: skillKinds,
	run:   lint.EachMap(checkDescriptionLength),
}

func checkDescriptionLength(p *lint.Pass) {
	description := p.Root.Member("description")
	if description.Value == nil || p.Parsed.Name == "" || !p.Parsed.Skill.MayBeCut() {
		return
	}
	units := js.Len(p.Parsed.Skill.Summary(p.Version))
	most := skill.MostUnits(p.Session().Settings())
	if units <= max(most, catalog.ListingMaxUnits) {
		return
	}
	share := fmt.Sprintf("the first %s of the %s characters", source.Thousands(most), source.Thousands(units))
	cause := "Claude is told only " + share + " that describe this " + p.Kind.Thing()
	p.Report(lint.Diagnostic{
		Span:     description.KeySpan,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  cause + "; shorten them, or move the details to the body",
	})
}
