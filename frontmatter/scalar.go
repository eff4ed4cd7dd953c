package frontmatter

import (
	"math"
	"strconv"
	"strings"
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
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		n, err := strconv.ParseUint(digits, 16, 64)
		return float64(n), err == nil
	}
	if digits, ok := strings.CutPrefix(text, "0o"); ok {
		n, err := strconv.ParseUint(digits, 8, 64)
		return float64(n), err == nil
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
	switch {
	case tag == "!!null" && value.Kind == Null, tag == "!!bool" && value.Kind == Bool,
		(tag == "!!int" || tag == "!!float") && value.Kind == Number:
		return value
	}
	return Value{Kind: String, Text: text}
}
