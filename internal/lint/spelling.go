package lint

import (
	"math/bits"
	"slices"

	"github.com/agnivade/levenshtein"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/source"
)

// spelling is a name, prepared for comparison.
type spelling struct {
	name, folded string
	letters      uint64 // Which bytes occur, roughly.
}

func spell(name string) spelling {
	s := spelling{name: name, folded: agent.Fold(name)}
	for i := range len(s.folded) {
		s.letters |= 1 << (s.folded[i] % 64)
	}
	return s
}

// dictionary is the names that a word may be meant as.
type dictionary []spelling

func newDictionary(names []string) dictionary {
	words := make(dictionary, len(names))
	for i, name := range names {
		words[i] = spell(name)
	}
	return words
}

func nearMiss(word string, choices []string) string { return newDictionary(choices).nearMiss(word) }

// nearMiss returns the one name that word most likely misspells, or "". It ignores case, "-" and
// "_", and allows one slip, or two in a long name.
func (d dictionary) nearMiss(word string) string {
	const shortest, long = 3, 10
	written := spell(word)
	best, fewest := spelling{}, 3
	for _, wanted := range d {
		allowed := 1
		switch {
		case len(wanted.folded) <= shortest:
			allowed = 0
		case len(wanted.folded) >= long:
			allowed = 2
		}
		// A slip loses one letter at most, which rules out nearly every name at little cost.
		if bits.OnesCount64(wanted.letters&^written.letters) > allowed || max(len(written.folded)-len(wanted.folded), len(wanted.folded)-len(written.folded)) > allowed {
			continue
		}
		switch count := slips(written.folded, wanted.folded); {
		case count > allowed:
		case count < fewest:
			best, fewest = wanted, count
		case count == fewest && wanted.folded != best.folded:
			best = spelling{}
		}
	}
	return best.name
}

// slips is the edit distance, with two swapped neighbours counted as one slip.
func slips(word, wanted string) int {
	count := levenshtein.ComputeDistance(word, wanted)
	if count != 2 && count != 3 {
		return count
	}
	for i := 1; i < len(word); i++ {
		swapped := []byte(word)
		slices.Reverse(swapped[i-1 : i+1])
		count = min(count, 1+levenshtein.ComputeDistance(string(swapped), wanted))
	}
	return count
}

// isPlainSlip reports whether word can only be meant, of which it is a near miss. Other words lie
// one letter from a short name, so there it must have the very same letters: "Raed", but not "Cash".
func isPlainSlip(word, meant string) bool {
	const longName = 6
	sorted := func(name string) []byte { return slices.Sorted(slices.Values([]byte(agent.Fold(name)))) }
	return len(meant) >= longName || slices.Equal(sorted(word), sorted(meant))
}

// suggest returns the end of a message about a word that is not among choices.
func suggest(word string, choices []string) string {
	if meant := nearMiss(word, choices); meant != "" {
		return didYouMean(meant)
	}
	return "; use " + source.Either(choices)
}

func didYouMean(meant string) string { return "; did you mean " + source.Quote(meant) + "?" }
