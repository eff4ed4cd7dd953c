package secret

import (
	"slices"
	"strings"
	"unicode"
)

var switches = []string{
	"0", "1", "true", "false", "yes", "no", "on", "off", "auto", "null", "none", "enabled", "disabled",
}

// tellsNothing reports whether a value is no secret under any name: a switch, or only references and punctuation.
func tellsNothing(value string) bool {
	if slices.ContainsFunc(switches, func(word string) bool { return strings.EqualFold(word, value) }) {
		return true
	}
	for at := 0; at < len(value); {
		if isAlnum(value[at]) || value[at] > unicode.MaxASCII {
			return false
		}
		at += max(1, referenceLength(value[at:]))
	}
	return true
}

// referenceLength measures the $NAME, ${name}, $env:NAME, %NAME% or $(command) that starts a text, or gives 0.
func referenceLength(text string) int {
	inVariable := func(c byte) bool { return isAlnum(c) || c == '_' }
	switch {
	case strings.HasPrefix(text, "$("):
		return until(text, 0, ")")
	case strings.HasPrefix(text, "${"):
		end := until(text, 0, "}")
		fallback := strings.Index(text[:end], ":-")
		if fallback >= 0 { // It is written out, so it is no reference.
			return fallback
		}
		return end
	case strings.HasPrefix(text, "$env:"):
		return runEnd(text, len("$env:"), inVariable)
	case strings.HasPrefix(text, "%"):
		end := runEnd(text, 1, inVariable)
		if hasAt(text, end, "%") && isLetter(text[1]) {
			return end + 1
		}
	case strings.HasPrefix(text, "$"):
		name := text[1:runEnd(text, 1, inVariable)]
		isPassword := some(name, isLower) && !every(name, func(c byte) bool { return isLower(c) || c == '_' })
		if name != "" && !isPassword { // As $uperS3cret.
			return 1 + len(name)
		}
	}
	return 0
}

// isAmount reports whether a value is a number as people write one in a setting: 150000, 150k, 0.5, 50% or 1e5.
func isAmount(value string) bool {
	const longest = 12
	value = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(value)), "tokens")
	number := strings.TrimRight(value, "%kmbgsh ")
	inNumber := func(c byte) bool { return isDigit(c) || strings.IndexByte("+-.,_ ex", c) >= 0 }
	return len(value) <= longest && some(number, isDigit) && every(number, inNumber)
}

// isPlainSetting reports whether a variable's value is one that diagnostics are about, and so stays visible.
func isPlainSetting(name, value string) bool {
	return isAmount(value) || strings.HasSuffix(name, "_MODEL")
}

// mayBeKey reports whether a value is more like a key or a password than like a word.
func mayBeKey(value string) bool {
	const shortest, longestWord = 6, 19
	if len(value) < shortest || strings.ContainsAny(value, blanks) {
		return false
	}
	if some(value, isDigit) {
		return some(value, isLetter) || len(value) > longestWord
	}
	return len(value) > longestWord && every(value, isLetter)
}

var (
	// Nothing but a token starts with these.
	surePrefixes = []string{
		"sk-ant-", "sk-proj-", "sk-or-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_",
		"github_pat_", "glpat-", "xoxa-", "xoxb-", "xoxp-", "xoxr-", "xoxs-", "lin_api_", "dop_v1_", "shpat_", "ya29.",
		"AKIA", "AIza", "eyJ",
	}
	// Names start with these too, such as npm_config_cache.
	likelyPrefixes = []string{
		"sk-", "sk_", "npm_", "pypi-", "hf_", "ntn_", "sbp_", "gsk_", "xai-", "xapp-", "pplx-", "tvly-", "figd_", "SG.", "ASIA",
	}
)

const shortestToken = 8

// isToken reports whether a word is a credential by its form alone.
func isToken(word string) bool {
	const shortestLikely = 16
	if len(word) < shortestToken {
		return false
	}
	starts := func(prefix string) bool { return word != prefix && strings.HasPrefix(word, prefix) }
	if slices.ContainsFunc(surePrefixes, starts) {
		return true
	}
	if len(word) < shortestLikely {
		return false
	}
	isLikely := slices.ContainsFunc(likelyPrefixes, starts)
	for at := 0; at < len(word); {
		end := runEnd(word, at, isAlnum)
		if isRandom(word[at:end]) || isLikely && mayBeKey(word[at:end]) {
			return true
		}
		at = end + 1
	}
	return false
}

// isRandom reports whether a long run of letters and digits mixes both cases, and not as words in camel case do.
func isRandom(run string) bool {
	const shortest, fewestLetters, shortestWord = 20, 15, 3
	if len(run) < shortest || !some(run, isLower) || !some(run, isUpper) {
		return false
	}
	var letters, inWords int
	for at := 0; at < len(run); {
		end := runEnd(run, at, isLower)
		if end-at >= shortestWord {
			inWords += end - at
		}
		letters += end - at
		if end < len(run) && isUpper(run[end]) {
			letters++
		}
		at = end + 1
	}
	return letters >= fewestLetters && 2*inWords < letters
}

// isKeyInURL reports whether a part of a URL may be what lets its holder in, as in a chat's webhook: a UUID, a long
// hexadecimal number, or a long word in both cases. Chance often gives that last one what looks like syllables.
func isKeyInURL(word string) bool {
	const shortestHex, shortestMixed = 32, 24
	isHex := len(word) >= shortestHex && strings.Trim(word, "0123456789abcdefABCDEF-") == ""
	isMixed := len(word) >= shortestMixed && some(word, isLower) && some(word, isUpper)
	isName := strings.Contains(word, ".") || !some(word, isDigit) && !every(word, isLetter)
	return isHex || isMixed && !isName
}

// schemeLength measures the "Bearer " or the like that starts a text, or gives 0.
func schemeLength(text string) int {
	end := runEnd(text, 0, isLetter)
	if !hasAt(text, end, blanks) {
		return 0
	}
	switch strings.ToLower(text[:end]) {
	case "bearer", "basic", "token", "bot", "apikey":
		return skip(text, end, blanks)
	}
	return 0
}
