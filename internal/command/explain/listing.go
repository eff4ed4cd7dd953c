package explain

import (
	"fmt"
	"math"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
)

// SkillListing says how the skills and commands fit into the budget for telling Claude of them.
type SkillListing struct {
	Entries    int    `json:"entries"`
	Characters int    `json:"estimatedCharacters"` // With the built-in skills.
	Budget     int    `json:"budget"`
	NameOnly   int    `json:"withoutDescription"`
	Summary    string `json:"summary,omitempty"` // Empty when all fit.
}

func (s *session) skillListing(model compaction.Model) SkillListing {
	capacity := float64(model.Context) * float64(catalog.ListingUnitsPerToken(model.Class))
	fraction := catalog.ListingFraction
	set, _ := s.Lookup(catalog.KeyListingFraction)
	if set.Value.Is(jsontree.Number) {
		fraction = set.Value.Number
	}
	budget := capacity * fraction
	byVariable := false
	n, _, ok := js.Integer(s.sees.Getenv(catalog.EnvListingBudget))
	if ok && n > 0 {
		budget = n
		byVariable = true
	}
	var skills []skill.Skill
	for _, each := range s.skills {
		skills = append(skills, each.Parsed().Skill.Overridden(s.Layers))
	}
	listing := SkillListing{Budget: int(min(budget, math.MaxInt32))}
	fit := skill.Fit(skills, s.Version, listing.Budget, skill.MostUnits(s.Layers))
	listing.Entries = fit.Entries
	listing.Characters = fit.Characters
	listing.NameOnly = fit.NameOnly
	if fit.NameOnly == 0 {
		return listing
	}
	const steps = 200 // Of half a percent each.
	enough := math.Ceil(float64(fit.Characters)/capacity*steps) / steps
	raise := fmt.Sprintf("Set %s to %g", catalog.KeyListingFraction, enough)
	if byVariable {
		raise = "Raise " + catalog.EnvListingBudget
	}
	listing.Summary = fmt.Sprintf(
		"Claude is told only the names of about %s of %s skills and commands, the least used first: ",
		source.Thousands(fit.NameOnly), source.Thousands(fit.Entries))
	listing.Summary += fmt.Sprintf(
		"their listing needs about %s characters, and gets %s. %s, or give some disable-model-invocation: true.",
		source.Thousands(fit.Characters), source.Thousands(listing.Budget), raise)
	return listing
}
