package keytable

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

var schemaTypes = map[string]string{
	"string": typeText, "boolean": typeBoolean, "number": typeNumber, "integer": typeNumber,
	"array": typeList, "object": typeMap,
}

// addSchema adds the claims of a schema for the value at path, and for all below it.
func (c claims) addSchema(path string, s *client.Schema, required bool) {
	f := fact{Required: required, Min: s.Minimum, Max: s.Maximum, Above: s.ExclusiveMinimum, Words: schemaWords(s)}
	if kind, ok := schemaTypes[s.Type]; ok {
		f.Types = []string{kind}
	}
	if s.Format == "uri" {
		f.Form = formURL
	}
	c.add(path, f).listed = true
	if isOpaque(path) {
		return
	}
	tag, byWord := variants(s, path)
	if tag != "" {
		c.add(path, fact{Types: []string{typeMap}, Tag: tag})
		for word, variant := range byWord {
			c.addVariant(join(path, variantOpen+word+variantClose), variant, tag)
		}
		return
	}
	for _, other := range s.AnyOf {
		c.addSchema(path, other, required)
	}
	c.addProperties(path, s, "")
	if s.Items != nil {
		c.addSchema(join(path, anyItem), s.Items, false)
	}
	values := s.Values()
	if values != nil {
		c.addSchema(join(path, anyName), values, false)
	}
}

func (c claims) addVariant(path string, s *client.Schema, tag string) {
	c.add(path, fact{Types: []string{typeMap}}).listed = true
	c.addProperties(path, s, tag)
}

func (c claims) addProperties(path string, s *client.Schema, except string) {
	for name, property := range s.Properties {
		if name != except {
			c.addSchema(join(path, name), property, slices.Contains(s.Required, name))
		}
	}
}

func schemaWords(s *client.Schema) (words []string) {
	for _, value := range append(s.Enum, s.Const) {
		if word, ok := value.(string); ok {
			words = append(words, word)
		}
	}
	return words
}

// variants returns the key whose word decides how the rest of a map is read, and the schema for each word.
func variants(s *client.Schema, path string) (tag string, byWord map[string]*client.Schema) {
	byWord = map[string]*client.Schema{}
	hidden := hiddenTags[path]
	if hidden != "" && s.Properties[hidden] != nil {
		for _, word := range schemaWords(s.Properties[hidden]) {
			byWord[word] = s
		}
		return hidden, byWord
	}
	for _, other := range s.AnyOf {
		if len(other.Required) == 0 {
			return "", nil
		}
		tag = other.Required[0]
		word, ok := other.Properties[tag].Const.(string)
		if !ok {
			return "", nil
		}
		byWord[word] = other
	}
	return tag, byWord
}

// hiddenTags are the keys that choose a variant although the schema shows none.
var hiddenTags = map[string]string{"sandbox.credentials.files.[]": "mode", "sandbox.credentials.envVars.[]": "mode"}

// isOpaque reports whether the table stops at a path. Hooks have fields of their own in the
// catalog, and a plugin's entry has too many checks across keys for one sample to pass.
func isOpaque(path string) bool { return path == "hooks" || strings.HasSuffix(path, ">.plugins") }
