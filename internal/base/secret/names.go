package secret

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// hint is what a name says about its value.
type hint uint8

const (
	noHint     hint = iota
	weakHint        // As "key" or "auth" alone: the value must look like a key too.
	strongHint      // As "API_KEY" or "password".
)

var (
	// These count at the end of a word too, as in PGPASSWORD.
	secretEndings = []string{
		"token", "secret", "password", "passwd", "passphrase", "apikey", "credential", "authorization",
	}
	// These have other meanings, so they count fully only as part of a longer name.
	secretWords = []string{
		"key", "auth", "pass", "pwd", "pw", "pat", "pin", "sig", "signature", "cookie", "credentials", "secrets", "jwt",
		"bearer", "dsn",
	}
	// A name that ends in one of these is about a secret, and doesn't hold it.
	aboutWords = []string{
		"helper", "command", "cmd", "refresh", "export", "file", "path", "dir", "url", "uri", "endpoint", "stdin", "env",
		"var", "vars", "name", "type", "method", "mode", "ttl", "ms", "timeout", "limit", "budget", "count", "length",
	}
	negations = []string{"no", "skip", "disable"}
)

// hintOf judges the name of a key, a variable, a flag, a header or a parameter.
func hintOf(name string) hint {
	words := wordsOf(name)
	if len(words) == 0 || slices.Contains(negations, words[0]) || slices.Contains(aboutWords, words[len(words)-1]) {
		return noHint
	}
	found := noHint
	for _, word := range words {
		if slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(word, ending) }) {
			return strongHint
		}
		if slices.Contains(secretWords, word) {
			found = weakHint
		}
	}
	if found == weakHint && (len(words) > 1 || !some(name, isLower)) {
		return strongHint
	}
	return found
}

// marks reports whether a value under a name with this hint is a credential.
func (h hint) marks(value string) bool {
	return h == strongHint || h == weakHint && mayBeKey(value)
}

// wordsOf returns the words of API_KEY, x-api-key or apiKey2, in lower case.
func wordsOf(name string) []string {
	var words []string
	for at := 0; at < len(name); {
		end := runEnd(name, runEnd(name, at, isUpper), isLower)
		if end > at {
			words = append(words, strings.ToLower(name[at:end]))
		}
		at = max(end, at+1)
	}
	return words
}

// isVariable reports whether a key is written like a variable, which it is even if it has strayed from env.
func isVariable(name string) bool {
	return isUpper(name[0]) && strings.Contains(name, "_") && !some(name, isLower)
}

// section is a key whose values are all hidden.
type section uint8

const (
	noSection section = iota
	envSection
	headersSection
)

var sectionNames = []struct {
	name string
	is   section
}{
	{"env", envSection},
	{"envs", envSection},
	{"envvars", envSection},
	{"environment", envSection},
	{"headers", headersSection},
	{"httpheaders", headersSection},
}

// sectionOf also knows the names that people write by mistake, since those lines get a diagnostic.
func sectionOf(key string) section {
	word := strings.ToLower(key)
	for _, each := range sectionNames {
		if isNear(word, each.name) {
			return each.is
		}
	}
	return noSection
}

// isNear reports whether a word is a name with its letters swapped or doubled, or a long name with any one typo.
func isNear(word, name string) bool {
	const longName = 6
	if len(word) < len(name)-1 || len(word) > len(name)+1 {
		return false
	}
	hasSameLetters := strings.Trim(word, name) == "" && strings.Trim(name, word) == ""
	return hasSameLetters || len(name) >= longName && levenshtein.ComputeDistance(word, name) <= 1
}
