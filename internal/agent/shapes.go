package agent

import (
	"fmt"
	"math"
	"slices"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

// shapeFlaws judges a map whose "type" selects one of shapes. All shapes also have the common properties.
func (a *Agent) shapeFlaws(noun string, value *jsontree.Value, shapes []catalog.Shape, common []catalog.Property) []Flaw {
	if value.Kind != jsontree.Object {
		return []Flaw{{Span: value.Span, Problem: fmt.Sprintf("%s must be a map, not %s", noun, value.Kind)}}
	}
	for _, shape := range shapes {
		if selects(value, shape) {
			return a.propertyFlaws(noun, value, slices.Concat(shape.Properties, common))
		}
	}
	kind, types := value.Member("type"), catalog.Types(shapes)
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

func (a *Agent) propertyFlaws(noun string, value *jsontree.Value, properties []catalog.Property) []Flaw {
	var flaws []Flaw
	for _, property := range properties {
		member := value.Member(property.Name)
		switch {
		case member.Value == nil && property.Required:
			flaws = append(flaws, Flaw{Span: Head(value), Problem: fmt.Sprintf("%s needs %q", noun, property.Name)})
		case member.Value == nil, property.Since > a.Version:
		case hasForm(member.Value, property):
			flaws = append(flaws, a.partFlaws(property, member.Value)...)
		default:
			flaw := Flaw{Span: Place(member), Problem: fmt.Sprintf("%q must be %s", property.Name, property.Accepts()), Value: member.Value, Form: property.Form}
			if property.Form == catalog.OneOf {
				flaw.Word, flaw.Choices = member.Value.Text, property.Values
			}
			flaws = append(flaws, flaw)
		}
	}
	return flaws
}

func hasForm(value *jsontree.Value, property catalog.Property) bool {
	switch property.Form {
	case catalog.FilledText:
		return value.Text != ""
	case catalog.URL:
		// Not net/url: JavaScript takes a placeholder such as ${HOST} as a host, though not as a port.
		_, err := url.Parse(js.Trim(value.Text))
		return err == nil
	case catalog.OneOf:
		return slices.Contains(property.Values, value.Text)
	case catalog.Flag:
		return value.Kind == jsontree.Bool
	case catalog.Positive:
		return value.Number > 0 && !math.IsInf(value.Number, 0)
	case catalog.Whole:
		return value.Number > 0 && js.IsSafeInteger(value.Number)
	case catalog.TextList, catalog.MapList:
		return value.Kind == jsontree.Array
	case catalog.TextMap, catalog.AnyMap:
		return value.Kind == jsontree.Object
	default:
		return value.Kind == jsontree.String
	}
}

// partFlaws judges what is inside a list or a map.
func (a *Agent) partFlaws(property catalog.Property, value *jsontree.Value) []Flaw {
	if property.Form == catalog.AnyMap {
		return a.propertyFlaws(source.Quote(property.Name), value, property.Parts)
	}
	parts := slices.Clone(value.Items)
	for part := range value.Effective() {
		parts = append(parts, part.Value)
	}
	noun, kind := fmt.Sprintf("each value in %q", property.Name), jsontree.String
	if property.Form == catalog.MapList {
		kind = jsontree.Object
	}
	var flaws []Flaw
	for _, part := range parts {
		switch {
		case property.Values != nil && !slices.Contains(property.Values, part.Text):
			flaws = append(flaws, Flaw{Span: part.Span, Problem: noun + " must be " + source.Either(property.Values), Word: part.Text, Choices: property.Values})
		case part.Kind == kind:
			flaws = append(flaws, a.propertyFlaws(noun, part, property.Parts)...)
		default:
			flaw := Flaw{Span: part.Span, Problem: fmt.Sprintf("%s must be %s, not %s", noun, kind, part.Kind)}
			if kind == jsontree.String {
				flaw.Value = part
			}
			flaws = append(flaws, flaw)
		}
	}
	return flaws
}
