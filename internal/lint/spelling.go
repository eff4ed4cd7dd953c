package lint

import (
	"slices"
	"sync"

	"github.com/agnivade/levenshtein"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/source"
)

// nearMiss returns the one choice that word most likely misspells, or "". It ignores case, "-" and
// "_", and allows one slip, or two in a long word.
func nearMiss(word string, choices []string) string {
	const shortest, long = 3, 10
	folded := agent.Fold(word)
	best, fewest := "", 3
	for _, choice := range choices {
		wanted := fold(choice)
		allowed := 1
		switch {
		case len(wanted) <= shortest:
			allowed = 0
		case len(wanted) >= long:
			allowed = 2
		}
		if len(folded) > len(wanted)+allowed || len(folded) < len(wanted)-allowed {
			continue
		}
		switch count := slips(folded, wanted); {
		case count > allowed:
		case count < fewest:
			best, fewest = choice, count
		case count == fewest && wanted != fold(best):
			best = ""
		}
	}
	return best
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

// suggest returns the end of a message about a word that is not among choices.
func suggest(word string, choices []string) string {
	if meant := nearMiss(word, choices); meant != "" {
		return didYouMean(meant)
	}
	return "; use " + source.Either(choices)
}

func didYouMean(meant string) string { return "; did you mean " + source.Quote(meant) + "?" }

var folds sync.Map

// fold is agent.Fold for the catalog's own names, which every unknown word is compared with.
func fold(name string) string {
	folded, ok := folds.Load(name)
	if !ok {
		folded = agent.Fold(name)
		folds.Store(name, folded)
	}
	return folded.(string)
}
