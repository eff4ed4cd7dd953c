// Package jsontree reads JSON into values that know their place in the text.
package jsontree

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Kind is a JSON type.
type Kind uint8

// The JSON types.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// String names the type as a message would: "a list".
func (k Kind) String() string {
	return [...]string{"null", "a boolean", "a number", "text", "a list", "a map"}[k]
}

// Value is a JSON value. A nil *Value is an absent one.
type Value struct {
	Kind    Kind
	Bool    bool
	Span    source.Span // Includes quotes and brackets.
	Text    string      // Of a String.
	Number  float64
	Items   []*Value
	Members []Member // In the order written, repeated keys included.

	last map[string]int // Where each key last stands. Only a large object has it.
}

// Add appends a member. It indexes a large object, so that a look-up never reads it all.
func (v *Value) Add(member Member) {
	const large = 32
	v.Members = append(v.Members, member)
	switch {
	case v.last != nil:
		v.last[member.Key] = len(v.Members) - 1
	case len(v.Members) > large:
		v.last = map[string]int{}
		for i, earlier := range v.Members {
			v.last[earlier.Key] = i
		}
	}
}

// Member is one key of an object.
type Member struct {
	Key     string
	KeySpan source.Span // Includes quotes.
	Value   *Value
}

// Span covers the key and its value.
func (m Member) Span() source.Span {
	return source.Span{Start: m.KeySpan.Start, End: max(m.KeySpan.End, m.Value.Span.End)}
}

// Is reports whether the value is present and of that kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// Member returns the member that counts for key: the last. Its Value is nil when there is none.
func (v *Value) Member(key string) Member {
	if at, found := v.find(key); found {
		return v.Members[at]
	}
	return Member{}
}

func (v *Value) find(key string) (at int, found bool) {
	if v == nil {
		return 0, false
	}
	if v.last != nil {
		at, found = v.last[key]
		return at, found
	}
	for i := range slices.Backward(v.Members) {
		if v.Members[i].Key == key {
			return i, true
		}
	}
	return 0, false
}

// Get returns the value that counts for key, or nil.
func (v *Value) Get(key string) *Value { return v.Member(key).Value }

// TextAt returns the string that counts for key, or "" when there is none or it is of another type.
func (v *Value) TextAt(key string) string {
	value := v.Get(key)
	if !value.Is(String) {
		return ""
	}
	return value.Text
}

// Effective yields the members that no later one with the same key replaces.
func (v *Value) Effective() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		if v == nil {
			return
		}
		for i, member := range v.Members {
			last, _ := v.find(member.Key)
			if last == i && !yield(member) {
				return
			}
		}
	}
}

// AsText turns the value into text as JavaScript's String does.
func (v *Value) AsText() string {
	switch v.Kind {
	case Null:
		return "null"
	case Bool:
		return strconv.FormatBool(v.Bool)
	case Number:
		return js.NumberText(v.Number)
	case Array:
		parts := make([]string, len(v.Items))
		for i, item := range v.Items {
			if item.Kind != Null {
				parts[i] = item.AsText()
			}
		}
		return strings.Join(parts, ",")
	case Object:
		return "[object Object]"
	default:
		return v.Text
	}
}
