package agent

import (
	"math"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
)

// Reading is what the client makes of a value. The zero Reading is a dropped one.
type Reading struct {
	OK     bool
	Text   string
	Number int64
	Unread string // What follows the digits of a number that was written as text.
}

// Key returns the key of that name if the agent's format has it on any version, or nil.
func (a *Agent) Key(name string) *catalog.Key {
	key := catalog.FindKey(name)
	switch {
	case a.Format == JSON && name == catalog.Prompt.Name:
		return &catalog.Prompt
	case key == nil, a.Format == JSON && key.NotInJSON, a.Format == Plugin && key.NotInPlugin:
		return nil
	}
	return key
}

// Value returns what the client makes of a top-level key.
func (a *Agent) Value(name string) Reading {
	if key, value := a.Key(name), a.Fields.Get(name); key != nil && value != nil {
		return Read(key, value, a.Format, a.Version)
	}
	return Reading{}
}

// Read returns what a client makes of a value for a key. It does not look inside a list or a map.
func Read(key *catalog.Key, value *jsontree.Value, format Format, v catalog.Version) Reading {
	if key.Since > v {
		return Reading{}
	}
	switch key.Type {
	case catalog.Text:
		return readText(key, value, format, v)
	case catalog.Enum:
		return readWord(key, value, format)
	case catalog.Integer:
		return readInteger(key, value, format, v)
	case catalog.Boolean:
		spelled := format != JSON && value.Is(jsontree.String) && (value.Text == "true" || value.Text == "false")
		return accept(value.Is(jsontree.Bool) || spelled, value.AsText())
	case catalog.Names:
		if format == JSON {
			return Reading{OK: isTextList(value)}
		}
		return Reading{OK: value.Is(jsontree.Array) || value.Is(jsontree.String)}
	case catalog.List:
		return Reading{OK: value.Is(jsontree.Array)}
	default:
		return Reading{OK: value.Is(jsontree.Object)}
	}
}

func accept(ok bool, text string) Reading {
	if !ok {
		return Reading{}
	}
	return Reading{OK: true, Text: text}
}

func readText(key *catalog.Key, value *jsontree.Value, format Format, v catalog.Version) Reading {
	filled := js.Trim(value.Text) != ""
	switch {
	case key.Name == "description", key.Name == catalog.Prompt.Name && v < catalog.EmptyPromptAccepted:
		filled = value.Text != ""
	case format == JSON && key.Name != "model":
		filled = true
	}
	return accept(value.Is(jsontree.String) && filled, value.Text)
}

func readWord(key *catalog.Key, value *jsontree.Value, format Format) Reading {
	word, words := value.Text, slices.Concat(key.Values, key.Synonyms)
	if key.Name == "effort" {
		if format == JSON {
			words = key.Values
		} else {
			word = strings.ToLower(js.Trim(value.AsText()))
		}
		if n, _, ok := wholeNumber(value, format); ok {
			return Reading{OK: true, Number: int64(n)}
		}
	}
	return accept(slices.Contains(words, word) && (format != Plugin || word != "remote"), word)
}

func readInteger(key *catalog.Key, value *jsontree.Value, format Format, v catalog.Version) Reading {
	n, unread, ok := wholeNumber(value, format)
	most := math.Inf(1)
	if key.Name == catalog.KeyWindow {
		most = catalog.MaxWindow(v)
		thousands, suffix, _ := js.Decimal(js.Trim(value.Text))
		if (suffix == "k" || suffix == "K") && format != JSON && v >= catalog.AgentWindowKSuffix {
			n, unread, ok = math.Round(thousands*1000), "", true
		}
	}
	if !ok || n < float64(key.Min) || n > most {
		return Reading{}
	}
	return Reading{OK: true, Number: int64(min(n, js.MaxSafeInteger)), Unread: unread}
}

func wholeNumber(value *jsontree.Value, format Format) (n float64, unread string, ok bool) {
	switch {
	case format == JSON:
		return value.Number, "", value.Is(jsontree.Number) && js.IsSafeInteger(value.Number)
	case value.Is(jsontree.Number):
		return value.Number, "", js.IsInteger(value.Number)
	}
	return js.Integer(value.AsText())
}

func isTextList(value *jsontree.Value) bool {
	return value.Is(jsontree.Array) &&
		!slices.ContainsFunc(value.Items, func(item *jsontree.Value) bool { return item.Kind != jsontree.String })
}

// Fold removes what people vary when they spell a name: case, "-", "_" and spaces.
func Fold(name string) string {
	return strings.ToLower(strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, name))
}
