// Package keytable asks releases of the client what each key of a settings file takes and what a
// bad value costs, keeps the answers in observed.jsonl, and writes the catalog's table from them.
package keytable

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// A path names a value by its keys, joined by dots. These stand in place of a key.
const (
	anyItem = "[]"
	anyName = "*"
	// A variant, such as <github>, is its parent when the parent's Tag key has that word.
	variantOpen, variantClose = "<", ">"
)

// The types of JSON, and what a fact says of a value that is never found bad.
const (
	typeText    = "text"
	typeBoolean = "boolean"
	typeNumber  = "number"
	typeList    = "list"
	typeMap     = "map"
	typeAny     = "any"
)

// What a bad value loses, besides the path of a value that holds it.
const (
	losesFile  = "file"
	losesValue = "value"
)

// fact is how one release reads the value at one path. The zero fact is a key that it lacks.
type fact struct {
	Types    []string `json:"types,omitempty"`
	Words    []string `json:"words,omitempty"`
	Form     string   `json:"form,omitempty"` // Of a text that is none of Words. See textForms.
	Whole    bool     `json:"whole,omitempty"`
	Min      *float64 `json:"min,omitempty"`
	Above    *float64 `json:"above,omitempty"`
	Max      *float64 `json:"max,omitempty"`
	Tag      string   `json:"tag,omitempty"` // The key that chooses a variant.
	Required bool     `json:"required,omitempty"`

	Loses     string `json:"loses,omitempty"`
	TagLoses  string `json:"tagLoses,omitempty"`  // What a Tag of an unknown word loses.
	NullIsOff bool   `json:"nullIsOff,omitempty"` // null loses only itself, unlike other bad values.
}

var unchecked = fact{Types: []string{typeAny}}

func (f fact) exists() bool           { return f.Types != nil }
func (f fact) takes(kind string) bool { return slices.Contains(f.Types, kind) }
func (f fact) equal(other fact) bool  { return reflect.DeepEqual(f, other) }

// claim is what a schema or an earlier release suggests for a path: the values that are worth trying.
type claim struct {
	fact
	numbers []float64
	listed  bool // The printed schema has it.
}

// claims has a claim for each path. The root's path is "".
type claims map[string]*claim

func (c claims) add(path string, f fact) *claim {
	if c[path] == nil {
		c[path] = &claim{}
	}
	to := c[path]
	to.Types = union(to.Types, f.Types)
	to.Words = union(to.Words, f.Words)
	to.Required = to.Required || f.Required
	to.Tag = cmp.Or(f.Tag, to.Tag)
	to.Form = cmp.Or(f.Form, to.Form)
	for _, bound := range []*float64{f.Min, f.Above, f.Max} {
		if bound != nil {
			to.numbers = union(to.numbers, []float64{*bound})
		}
	}
	return to
}

func union[T comparable](a, b []T) []T {
	for _, each := range b {
		if !slices.Contains(a, each) {
			a = append(a, each)
		}
	}
	return a
}

func join(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

func split(path string) (parent, key string) {
	at := strings.LastIndex(path, ".")
	return path[:max(at, 0)], path[at+1:]
}

func isVariant(key string) bool { return strings.HasPrefix(key, variantOpen) }
func isName(key string) bool    { return key != anyItem && key != anyName && !isVariant(key) }

// children returns the keys of the paths directly below one, sorted.
func children[T any](all map[string]T, path string) []string {
	var keys []string
	for each := range maps.Keys(all) {
		parent, key := split(each)
		if parent == path && each != "" {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
