package frontmatter

import (
	"math"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
)

// plainValue gives an unquoted scalar its type by YAML 1.2's core schema.
func plainValue(text string) Value {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Value{}
	case "true", "True", "TRUE":
		return Value{Kind: Bool, Bool: true}
	case "false", "False", "FALSE":
		return Value{Kind: Bool}
	}
	if number, ok := parseNumber(text); ok {
		return Value{Kind: Number, Number: number}
	}
	return Value{Kind: String, Text: text}
}

func parseNumber(text string) (float64, bool) {
	switch text {
	case ".nan", ".NaN", ".NAN":
		return math.NaN(), true
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return math.Inf(1), true
	case "-.inf", "-.Inf", "-.INF":
		return math.Inf(-1), true
	}
	unsigned := strings.TrimLeft(text, "+-")
	if strings.HasPrefix(unsigned, "0x") || strings.HasPrefix(unsigned, "0o") {
		n, err := strconv.ParseInt(text, 0, 64)
		return float64(n), err == nil && !strings.Contains(text, "_")
	}
	if strings.TrimLeft(text, "0123456789+-.eE") != "" {
		return 0, false
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || math.IsInf(n, 0)
}

// taggedValue gives an unquoted scalar the type that its tag names, if its text can have it.
func taggedValue(tag, text string) Value {
	value := plainValue(text)
	name := strings.TrimLeft(tag, "!") // The client takes !int for !!int.
	switch {
	case name == "null" && value.Kind == Null, name == "bool" && value.Kind == Bool,
		(name == "int" || name == "float") && value.Kind == Number:
		return value
	}
	return Value{Kind: String, Text: text}
}

// keyText returns the property name that JavaScript makes of a key.
func keyText(key Value) string {
	switch key.Kind {
	case String:
		return key.Text
	case Null:
		return "null"
	case Bool:
		return strconv.FormatBool(key.Bool)
	case Number:
		return js.NumberText(key.Number)
	case List:
		return strings.Join(appendLeaves(nil, key), ",")
	}
	return "[object Object]"
}

func appendLeaves(leaves []string, value Value) []string {
	if value.Kind != List {
		return append(leaves, keyText(value))
	}
	for _, item := range value.Items {
		leaves = appendLeaves(leaves, item)
	}
	return leaves
}
