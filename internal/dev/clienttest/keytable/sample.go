package keytable

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

const (
	sampleText = "x"
	sampleURL  = "https://example.invalid/a"
)

// sample returns a value that the claim for a path takes, with no more in it than it needs.
func (c claims) sample(path string) any {
	claim := c[path]
	switch {
	case len(claim.Words) > 0:
		return claim.Words[0]
	case claim.Form == formURL:
		return sampleURL
	case claim.takes(typeMap):
		return c.sampleMap(path)
	case claim.takes(typeList) && !claim.takes(typeText): // A list may need an item.
		return []any{}
	case claim.takes(typeBoolean):
		return true
	case claim.takes(typeNumber):
		return slices.Max(append([]float64{1}, claim.numbers...))
	}
	_, key := split(path)
	if strings.HasSuffix(key, "Var") {
		return key // Two of these must not be the same.
	}
	return sampleText
}

func (c claims) sampleMap(path string) map[string]any {
	value := map[string]any{}
	parent, own := split(path)
	if isVariant(own) {
		value[c[parent].Tag] = strings.Trim(own, variantOpen+variantClose)
	}
	for _, key := range children(c, path) {
		if isVariant(key) {
			return c.sampleMap(join(path, key))
		}
		if c[join(path, key)].Required {
			value[key] = c.sample(join(path, key))
		}
	}
	return value
}

// file returns the text of a settings file that holds a value at a path, and what that needs around it.
func (c claims) file(path string, value any) string {
	for path != "" {
		parent, key := split(path)
		switch {
		case key == anyItem:
			value = []any{value}
		case key == anyName:
			value = map[string]any{sampleText: value}
		case isName(key):
			value = with(c.sampleMap(parent), key, value)
		}
		path = parent
	}
	text, _ := json.Marshal(with(value.(map[string]any), client.Marker, true)) // Plain values.
	return string(text)
}

func with(base map[string]any, key string, value any) map[string]any {
	result := maps.Clone(base)
	result[key] = value
	return result
}

// find returns the value at a path of settings, or else the path of the outermost value that is gone.
func find(settings map[string]any, path string) (value any, gone string) {
	value = settings
	if path == "" {
		return value, ""
	}
	walked := ""
	for key := range strings.SplitSeq(path, ".") {
		walked = join(walked, key)
		found := true
		items, _ := value.([]any)
		members, _ := value.(map[string]any)
		switch {
		case key == anyItem:
			found = len(items) > 0
			if found {
				value = items[0]
			}
		case key == anyName:
			value, found = members[sampleText]
		case isName(key):
			value, found = members[key]
		}
		if !found {
			return nil, walked
		}
	}
	return value, ""
}
