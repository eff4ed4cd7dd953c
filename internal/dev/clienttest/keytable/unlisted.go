package keytable

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// unlistedWords are words that the client takes, or once took, and that neither its schema nor its errors name.
var unlistedWords = map[string][]string{"permissions.defaultMode": {"manual"}}

// aliases are keys that the client renames as it reads them.
var aliases = map[string]string{
	"additionalMarketplaces": "extraKnownMarketplaces",
	"allowedMarketplaces":    "strictKnownMarketplaces",
}

// findWritten is find, for a path whose first key the client may have renamed.
func findWritten(settings map[string]any, path string) (value any, gone string) {
	top, _, _ := strings.Cut(path, ".")
	if value, renamed := settings[aliases[top]]; renamed {
		settings = with(settings, top, value)
	}
	return find(settings, path)
}

var (
	keyInCode  = regexp.MustCompile(`[{,]([a-z][A-Za-z0-9_]{2,50}):(?:\(\)=>)?[\w$]+\(`)
	quotedWord = regexp.MustCompile(`"([^"]+)"`)
)

// candidates returns the names that the SDK's code gives to keys. The client's unlisted keys are among them.
func candidates(release client.Release) ([]string, error) {
	code, err := release.SDKFile("sdk.mjs")
	names := map[string]bool{"isolation": true} // The SDK has no field for this one.
	for _, match := range keyInCode.FindAllStringSubmatch(code, -1) {
		names[match[1]] = true
	}
	delete(names, catalog.KeyHooks) // Under any key, it can get a file rejected.
	return slices.Sorted(maps.Keys(names)), err
}

// addUnlisted finds the keys of the map at a path that the client checks and its schema leaves
// out. Every candidate gets a value that fits nothing, and the client names or drops those it knows.
func (c claims) addUnlisted(r reader, path string, names []string) error {
	junk := []any{[]any{map[string]any{}}}
	value := with(c.sampleMap(path), client.Marker, true)
	for _, name := range names {
		if c[join(path, name)] == nil && value[name] == nil {
			value[name] = junk
		}
	}
	for {
		readings, err := r.Read([]string{c.file(path, value)})
		if err != nil {
			return err
		}
		if readings[0].Kept != nil {
			c.addDropped(path, value, readings[0].Kept)
			return nil
		}
		before := len(value)
		for _, fault := range readings[0].Errors {
			name := keyBelow(fault.Path, path)
			if asJSON(value[name]) == asJSON(junk) {
				c.add(join(path, name), fact{Words: wordsIn(fault.Message)})
				delete(value, name)
			}
		}
		if len(value) == before {
			return nil // The map refuses unknown keys.
		}
	}
}

// addDropped adds the keys that were written in the map at a path, and are gone from the settings.
func (c claims) addDropped(path string, written, settings map[string]any) {
	kept, _ := findWritten(settings, path)
	members, _ := kept.(map[string]any)
	if members[client.Marker] == nil { // Where the marker is gone, so is any unknown key.
		return
	}
	for name := range written {
		if _, isKept := members[name]; !isKept {
			c.add(join(path, name), fact{})
		}
	}
}

// keyBelow returns the key of an error's path that stands directly below our path.
func keyBelow(errorPath, path string) string {
	keys := strings.Split(errorPath, ".")
	for key := range strings.SplitSeq(path, ".") {
		if key != "" && !isVariant(key) && len(keys) > 1 {
			keys = keys[1:]
		}
	}
	return keys[0]
}

func wordsIn(message string) (words []string) {
	for _, match := range quotedWord.FindAllStringSubmatch(message, -1) {
		words = append(words, match[1])
	}
	return words
}

// scopeNames are those of client.SettingsFiles.
var scopeNames = []string{"project", "local", "user"}

// likelyValues returns values for a path, of which some should be valid.
func (c claims) likelyValues(path string, f fact) []any {
	values := []any{c.sample(path)}
	for _, word := range f.Words {
		values = append(values, word)
	}
	if f.takes(typeBoolean) {
		values = append(values, true, false)
	}
	for _, key := range children(c, path) {
		sample := c.sample(join(path, key))
		if key == anyItem {
			values = append(values, []any{sample})
		} else if isName(key) {
			values = append(values, with(c.sampleMap(path), key, sample))
		}
	}
	return slices.Concat(values, oneOfEachType[1:], []any{"/x"})
}

// ignoredIn returns the files in which no valid value of a key reaches the effective settings.
func (c claims) ignoredIn(r *client.SettingsReader, path string, f fact) ([]string, error) {
	values := c.likelyValues(path, f)
	// Under another key, a value that is never kept may be one for another system.
	isNeverKept := f.equal(unchecked) && c[path].listed && !strings.Contains(path, ".")
	var ignored []string
	for scope, name := range scopeNames {
		read := isNeverKept
		for _, value := range values {
			text := c.file(path, value)
			effective, err := r.Effective(scope, text)
			if err != nil {
				return nil, err
			}
			_, gone := findWritten(effective, path)
			if gone == "" {
				return ignored, nil // Each later file is trusted more than this one.
			}
			readings, err := r.Read([]string{text})
			if err != nil {
				return nil, err
			}
			_, gone = findWritten(readings[0].Kept, path)
			read = read || gone == ""
		}
		if read {
			ignored = append(ignored, name)
		}
	}
	return ignored, nil
}
