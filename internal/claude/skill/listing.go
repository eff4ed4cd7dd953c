package skill

import (
	"math"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// Summary returns all that the model would be told of the skill, before any cut.
func (s Skill) Summary(v catalog.Version) string {
	summary := s.Description
	if s.WhenToUse != "" {
		summary += " - " + s.WhenToUse
	}
	if v < catalog.ListingIsCleaned {
		return summary
	}
	return escapeBrackets.Replace(strings.Join(strings.FieldsFunc(summary, unicode.IsControl), " "))
}

// MayBeCut reports, at less cost than Summary, whether Claude may be told only part of it.
func (s Skill) MayBeCut() bool {
	summary := s.Description + " - " + s.WhenToUse
	brackets := strings.Count(summary, "<") + strings.Count(summary, ">")
	escapedSize := len(summary) + brackets*len("gt;")
	return s.Unlisted != ManualOnly && escapedSize > catalog.ListingMaxUnits
}

var escapeBrackets = strings.NewReplacer("<", "&lt;", ">", "&gt;")

// Entry returns the two parts of the skill's line in the listing. Past the budget only the first is kept.
func (s Skill) Entry(v catalog.Version, mostUnits int) (names, summary string) {
	names = "- " + s.Name
	isPlain := s.Alias != "" && !strings.ContainsFunc(s.Alias, isNotPlain)
	if isPlain && v >= catalog.ListingShowsAlias && !strings.HasSuffix(s.Name, ":"+s.Alias) {
		names += " (" + s.Alias + ")"
	}
	return names, ": " + cut(s.Summary(v), mostUnits, "…")
}

func isNotPlain(r rune) bool {
	return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_:.-", r)
}

// Listing is how a session's skills fit into the budget for telling the model of them.
type Listing struct {
	Entries    int
	Characters int // That they would take whole, with the built-in skills.
	NameOnly   int // How many lose their descriptions.
}

// Fit serves the built-in skills, then every name, then each description that still fits, in order.
// The client puts the skills that were used most first.
func Fit(skills []Skill, v catalog.Version, budget, mostUnits int) Listing {
	var summaries []int
	needed := catalog.BuiltInListing(v)
	for _, s := range skills {
		if s.Unlisted == Listed {
			names, summary := s.Entry(v, mostUnits)
			if s.nameOnly {
				summary = ""
			}
			needed = needed + js.Len(names) + len("\n")
			summaries = append(summaries, js.Len(summary))
		}
	}
	listing := Listing{Entries: len(summaries), Characters: needed}
	left := budget - needed
	for _, size := range summaries {
		listing.Characters += size
		if size <= max(left, 0) {
			left -= size
		} else {
			listing.NameOnly++
		}
	}
	return listing
}

// MostUnits returns the length at which a session's settings cut one entry's description.
func MostUnits(layers *settings.Layers) int {
	set, _ := layers.Lookup(catalog.KeyListingMaxUnits)
	if set.Value.Is(jsontree.Number) && set.Value.Number >= 1 {
		return int(min(set.Value.Number, math.MaxInt32))
	}
	return catalog.ListingMaxUnits
}

// Overridden returns the skill as a session's skillOverrides leave it. They don't reach a plugin's.
func (s Skill) Overridden(layers *settings.Layers) Skill {
	set, _ := layers.Lookup(catalog.KeySkillOverrides, s.Name)
	if set.Value != nil && !s.inPlugin {
		switch set.Value.Text {
		case "name-only":
			s.nameOnly = true
		case "off", "user-invocable-only":
			s.Unlisted = ManualOnly
		}
	}
	return s
}
