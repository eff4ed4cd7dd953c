package agent

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

// Nested is what the client makes of an agent's hooks or of its MCP servers.
type Nested struct {
	Active []*jsontree.Value // The handlers, or the servers, that it takes.
	Flaws  []Flaw
}

// Flaw is a mistake inside hooks or mcpServers.
type Flaw struct {
	Span    source.Span
	Problem string // A clause: `"timeout" must be a number above 0`.
	Loses   string // What the client drops for it: "this hook".
	Fatal   bool   // The client drops the whole definition instead.
	// Word, when set, is the text at Span, and should be one of Choices.
	Word    string
	Choices []string
	// Since, when set, is the release that brought Word.
	Since catalog.Version
	// Value is the value at Span, when that has the wrong Form.
	Value *jsontree.Value
	Form  catalog.Form
}

func (n *Nested) fatal() bool {
	return slices.ContainsFunc(n.Flaws, func(f Flaw) bool { return f.Fatal })
}

func (n *Nested) add(loses string, fatal bool, flaws ...Flaw) {
	for _, flaw := range flaws {
		flaw.Loses, flaw.Fatal = loses, fatal
		n.Flaws = append(n.Flaws, flaw)
	}
}

// Head returns a short span that stands for a value: its first key, if it is a map.
func Head(value *jsontree.Value) source.Span {
	if len(value.Members) > 0 {
		return value.Members[0].KeySpan
	}
	return value.Span
}

// Place returns where to point at a member's value: at the key, if the value is empty or has parts.
func Place(member jsontree.Member) source.Span {
	if value := member.Value; value.Span.Start == value.Span.End || len(value.Items)+len(value.Members) > 0 {
		return member.KeySpan
	}
	return member.Value.Span
}

// shapeFlaws judges a map whose "type" selects one of shapes. All shapes also have the common properties.
func shapeFlaws(noun string, value *jsontree.Value, shapes []catalog.Shape, common []catalog.Property) []Flaw {
	var types []string
	for _, shape := range shapes {
		types = append(types, shape.Types...)
	}
	if value.Kind != jsontree.Object {
		return []Flaw{{Span: value.Span, Problem: fmt.Sprintf("%s must be a map, not %s", noun, value.Kind)}}
	}
	kind := value.Member("type")
	for _, shape := range shapes {
		if selects(value, shape) {
			return propertyFlaws(noun, value, slices.Concat(shape.Properties, common))
		}
	}
	if kind.Value == nil {
		return []Flaw{{Span: Head(value), Problem: fmt.Sprintf(`%s needs a "type": %s`, noun, source.Either(types))}}
	}
	return []Flaw{{Span: Place(kind), Problem: `"type" must be ` + source.Either(types), Word: kind.Value.Text, Choices: types}}
}

func selects(value *jsontree.Value, shape catalog.Shape) bool {
	if kind := value.Get("type"); kind != nil {
		return slices.Contains(shape.Types, kind.Text)
	}
	// With a URL and no command, what is missing is the type.
	return shape.Implicit && (value.Get("url") == nil || value.Get("command") != nil)
}

func propertyFlaws(noun string, value *jsontree.Value, properties []catalog.Property) []Flaw {
	var flaws []Flaw
	for _, property := range properties {
		member := value.Member(property.Name)
		switch {
		case member.Value == nil && property.Required:
			flaws = append(flaws, Flaw{Span: Head(value), Problem: fmt.Sprintf("%s needs %q", noun, property.Name)})
		case member.Value != nil:
			flaws = append(flaws, formFlaws(property, member)...)
		}
	}
	return flaws
}

func formFlaws(property catalog.Property, member jsontree.Member) []Flaw {
	value := member.Value
	ok := value.Kind == jsontree.String
	switch property.Form {
	case catalog.AnyText:
	case catalog.FilledText:
		ok = value.Text != ""
	case catalog.URL:
		ok = isURL(value.Text)
	case catalog.OneOf:
		ok = slices.Contains(property.Values, value.Text)
	case catalog.Flag:
		ok = value.Kind == jsontree.Bool
	case catalog.Positive:
		ok = value.Number > 0 && !math.IsInf(value.Number, 0)
	case catalog.TextList:
		ok = value.Kind == jsontree.Array
	case catalog.TextMap, catalog.AnyMap:
		ok = value.Kind == jsontree.Object
	}
	if !ok {
		flaw := Flaw{Span: Place(member), Problem: fmt.Sprintf("%q must be %s", property.Name, property.Accepts()), Value: value, Form: property.Form}
		if property.Form == catalog.OneOf {
			flaw.Word, flaw.Choices = value.Text, property.Values
		}
		return []Flaw{flaw}
	}
	if property.Form == catalog.AnyMap {
		return nil
	}
	parts := slices.Clone(value.Items)
	for part := range value.Effective() {
		parts = append(parts, part.Value)
	}
	var flaws []Flaw
	for _, part := range parts {
		if part.Kind != jsontree.String {
			problem := fmt.Sprintf("each value in %q must be text, not %s", property.Name, part.Kind)
			flaws = append(flaws, Flaw{Span: part.Span, Problem: problem, Value: part})
		}
	}
	return flaws
}

// isURL is as lenient as JavaScript's URL, which takes placeholders such as ${HOST} in a host.
func isURL(text string) bool {
	scheme, rest, found := strings.Cut(strings.TrimSpace(text), ":")
	parsed, err := url.Parse(scheme + ":")
	if !found || err != nil || parsed.Scheme == "" {
		return false
	}
	if !strings.HasPrefix(parsed.Scheme, "http") {
		return true
	}
	authority, _, _ := strings.Cut(strings.TrimLeft(rest, "/"), "/")
	return authority != "" && !strings.ContainsAny(authority, " <>^|")
}

// FlawedAt reports whether a flaw is at exactly that place.
func (n *Nested) FlawedAt(span source.Span) bool {
	return slices.ContainsFunc(n.Flaws, func(f Flaw) bool { return f.Span == span })
}
