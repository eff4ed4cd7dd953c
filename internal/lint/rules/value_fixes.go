package rules

import (
	"math"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var booleanWords = map[string]bool{
	"true":  true,
	"yes":   true,
	"on":    true,
	"y":     true,
	"1":     true,
	"false": false,
	"no":    false,
	"off":   false,
	"n":     false,
	"0":     false,
}

// valueFix writes a value in the form that its key takes.
func valueFix(p *lint.Pass, n *document.Node) []lint.Fix {
	field := n.Field
	value := n.Value
	raw := value.Span.In(p.Text)
	isYAML := p.Kind.Syntax == catalog.Frontmatter
	mayBeAlias := isYAML && strings.IndexAny(raw, "&*!") == 0
	switch {
	case mayBeAlias, raw == "":
		return nil
	case value.Kind == jsontree.Object && takesMaps(field):
		return listOfMapsFix(p, n)
	case field.Type == catalog.Text:
		return textFix(p, n)
	case value.Kind == jsontree.Array, value.Kind == jsontree.Object:
		return nil
	case field.Or != nil && field.Or.Type == catalog.Word && wordFix(p, field.Or, value) != nil:
		return wordFix(p, field.Or, value)
	case field.Name == catalog.KeyWindow:
		return windowFix(p, value)
	case field.Type == catalog.Word:
		return wordFix(p, field, value)
	case field.Type == catalog.Boolean:
		return booleanFix(value)
	case field.Type == catalog.Integer, field.Type == catalog.Number:
		return numberFix(p, field, value)
	case value.Kind != jsontree.String:
		return nil
	case field.Type == catalog.Names, field.Type == catalog.List:
		return listOfTextFix(p, field, value)
	case !isYAML && catalog.Find(field.Fields, "command") != nil && catalog.Find(field.Fields, "type") != nil:
		return edit("Make it a command", value.Span, `{"type": "command", "command": `+raw+"}", false)
	}
	return nil
}

func textFix(p *lint.Pass, n *document.Node) []lint.Fix {
	value := n.Value
	raw := value.Span.In(p.Text)
	switch {
	case value.Kind == jsontree.Number, value.Kind == jsontree.Bool:
		// A name or a description that reads "true" is more likely a slip of another sort.
		return edit("Put it in quotes", value.Span, quoted(raw), value.Kind == jsontree.Number || !n.IsTopLevel())
	case hasParts(value) && p.Kind.Syntax == catalog.Frontmatter && n.IsTopLevel() && isOnKeysLine(p, n):
		return edit("Put it in quotes", value.Span, quoted(raw), false)
	case value.Kind != jsontree.String:
		return nil
	}
	meant := strings.NewReplacer(":", "-", "：", "-").Replace(strings.TrimLeft(value.Text, "-"))
	if n.Field.Starts == "./" && !strings.HasPrefix(value.Text, "..") {
		meant = "./" + strings.TrimPrefix(strings.TrimPrefix(value.Text, "${CLAUDE_PLUGIN_ROOT}"), "/")
	} else if n.Field.Refuses&catalog.Colon == 0 {
		return nil
	}
	if !document.Read(p.Kind, n.Field, &jsontree.Value{Kind: jsontree.String, Text: meant}, p.Version).OK {
		return nil
	}
	return respell(p, value.Span, value.Text, meant, false)
}

func wordFix(p *lint.Pass, field *catalog.Field, value *jsontree.Value) []lint.Fix {
	word := value.AsText()
	meant := spelling.NearMiss(word, field.On(p.Version).Words)
	if meant == "" {
		return nil
	}
	// Other words lie one letter from a short one: "gray" is no slip for "cyan", nor "5h" for "1h".
	certain := spelling.IsSlip(js.Trim(word), meant) && spelling.IsPlainTypo(word, meant)
	return respell(p, value.Span, word, meant, certain)
}

func booleanFix(value *jsontree.Value) []lint.Fix {
	word := strings.ToLower(strings.TrimRight(js.Trim(value.AsText()), ",;"))
	if meant, isBoolean := booleanWords[word]; isBoolean {
		return replace(value.Span, strconv.FormatBool(meant), true)
	}
	return nil
}

// numberFix takes the quotes off a number that is right but for them.
func numberFix(p *lint.Pass, field *catalog.Field, value *jsontree.Value) []lint.Fix {
	bare, err := jsontree.Parse(value.Text)
	if err != nil || bare.Kind != jsontree.Number || !document.Read(p.Kind, field, bare, p.Version).OK {
		return nil
	}
	return edit("Remove the quotes", value.Span, bare.Span.In(value.Text), true)
}

func listOfTextFix(p *lint.Pass, field *catalog.Field, value *jsontree.Value) []lint.Fix {
	raw := value.Span.In(p.Text)
	staysOneItem := p.Kind.Syntax != catalog.Frontmatter || !strings.ContainsAny(raw, "[{#\r\n")
	if !staysOneItem || (takesMaps(field) && field.Each.Or == nil) {
		return nil
	}
	certain := field.Type == catalog.Names || !strings.Contains(value.Text, ",")
	brackets := []source.Edit{{
		Span: source.At(value.Span.Start),
		New:  "[",
	}, {Span: source.At(value.Span.End), New: "]"}}
	return []lint.Fix{{Title: "Make it a list", Edits: brackets, Certain: certain}}
}

// windowFix writes a window in plain digits: the size that was meant or, as a mere offer, the nearest valid one.
func windowFix(p *lint.Pass, value *jsontree.Value) []lint.Fix {
	text := strings.NewReplacer(",", "", "_", "", " ", "").Replace(strings.ToLower(js.Trim(value.AsText())))
	n, unit, ok := js.Decimal(strings.TrimSuffix(text, "tokens"))
	scale := map[string]float64{"": 1, "k": 1e3, "m": 1e6}[unit]
	isPlain := value.Kind != jsontree.Array && !strings.ContainsAny(value.Span.In(p.Text), "&*")
	if !ok || n*scale == 0 || !isPlain {
		return nil
	}
	meant := math.Round(n * scale)
	offered := meant
	if meant >= 100 && meant < 1000 && unit == "" {
		offered *= 1000
	}
	offered = min(max(offered, catalog.MinWindow), catalog.MaxWindow(p.Version))
	// "1,5m" may be a decimal comma.
	certain := offered == meant && (unit == "" || !strings.Contains(value.Text, ","))
	return replace(value.Span, strconv.FormatFloat(offered, 'f', 0, 64), certain)
}
