// Package spelling guesses which name a word was meant as.
package spelling

import (
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Fold removes what people vary when they spell a name: case, "-", "_" and spaces.
func Fold(name string) string {
	return strings.ToLower(strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' || IsInvisible(r) {
			return -1
		}
		return r
	}, name))
}

// IsInvisible reports whether a character shows as a space or as nothing, and is no plain space.
// Pasting brings these in.
func IsInvisible(r rune) bool {
	return r > unicode.MaxASCII && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
}

// Same reports whether two names differ only in what Fold removes.
func Same(a, b string) bool { return Fold(a) == Fold(b) }

// spelling is a name, prepared for comparison.
type spelling struct {
	name, folded string
	letters      uint64 // Which bytes occur, roughly.
}

func spell(name string) spelling {
	s := spelling{name: name, folded: Fold(name)}
	for i := range len(s.folded) {
		s.letters |= 1 << (s.folded[i] % 64)
	}
	return s
}

// Dictionary is the names that a word may be meant as.
type Dictionary []spelling

// NewDictionary prepares names for many comparisons.
func NewDictionary(names []string) Dictionary {
	words := make(Dictionary, len(names))
	for i, name := range names {
		words[i] = spell(name)
	}
	return words
}

// NearMiss is Dictionary.NearMiss for one word.
func NearMiss(word string, choices []string) string { return NewDictionary(choices).NearMiss(word) }

// NearMiss returns the one name that word most likely misspells, or "". It ignores case, "-" and
// "_", and allows one typo, or two in a long name.
func (d Dictionary) NearMiss(word string) string {
	written := spell(word)
	var best spelling
	fewest := math.MaxInt
	for _, wanted := range d {
		typos, isNear := written.typosFrom(wanted)
		switch {
		case !isNear:
		case typos < fewest:
			best = wanted
			fewest = typos
		case typos == fewest && wanted.folded != best.folded:
			best = spelling{}
		}
	}
	return best.name
}

// typosFrom counts the typos that would make a wanted name this one, if those are few enough.
func (s spelling) typosFrom(wanted spelling) (typos int, isNear bool) {
	const shortest, long = 3, 10
	allowed := 1
	if len(wanted.folded) >= long {
		allowed = 2
	}
	// A typo loses one letter at most, which rules out nearly every name at little cost.
	lostLetters := bits.OnesCount64(wanted.letters &^ s.letters)
	longer := len(s.folded) - len(wanted.folded)
	if lostLetters > allowed || longer > allowed || -longer > allowed {
		return 0, false
	}
	typos = Distance(s.folded, wanted.folded)
	if typos > 0 && len(wanted.folded) <= shortest && !IsPlainTypo(s.name, wanted.name) {
		return 0, false
	}
	return typos, typos <= allowed
}

// Distance is the edit distance, with two swapped neighbours counted as one typo.
func Distance(word, wanted string) int {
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

// IsPlainTypo reports whether word can only be meant, of which it is a near miss. Other words lie
// one letter from a short name, so there letters may only be swapped or doubled: "Raed" and "Readd", but not "Cash".
func IsPlainTypo(word, meant string) bool {
	const longName = 6
	sorted := func(name string) []byte { return slices.Sorted(slices.Values([]byte(Fold(name)))) }
	undoubled := func(name string) []byte { return slices.Compact([]byte(Fold(name))) }
	isDoubled := len(word) > len(meant) && slices.Equal(undoubled(word), undoubled(meant))
	return len(meant) >= longName || isDoubled || slices.Equal(sorted(word), sorted(meant))
}

// IsSlip reports whether word differs from meant only in case, in separators, or by one slip of the
// hand. What stands before a name, or a digit or a mark after it, is no slip: that puts a key aside.
func IsSlip(word, meant string) bool {
	if word == "" || !hasLetterEnds(strings.TrimRightFunc(word, IsInvisible)) && hasLetterEnds(meant) {
		return false
	}
	folded := Fold(word)
	wanted := Fold(meant)
	hasPrefix := len(folded) > len(wanted) && strings.HasSuffix(folded, wanted) && folded[0] != wanted[0]
	return !hasPrefix && Distance(folded, wanted) <= 1
}

func hasLetterEnds(word string) bool {
	return word != "" && strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) == word
}
