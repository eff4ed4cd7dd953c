package document

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Reading is what the client makes of a value. The zero Reading is a dropped one.
type Reading struct {
	OK     bool
	Form   *catalog.Field // The form that fits.
	Text   string         // Of a Text, a Word or a Boolean.
	Number int64          // Of an Integer.
	Unread string         // What follows the digits of a number that was written as text.
}

// Read returns what a client makes of a value for a field. It does not look inside a list or a map.
func Read(kind *catalog.Kind, field *catalog.Field, value *jsontree.Value, v catalog.Version) Reading {
	if field.Since > v {
		return Reading{}
	}
	for form := field.On(v); form != nil; form = form.Or {
		loose := form.Loose
		if kind.Strict {
			loose = 0
		}
		reading := readAs(form, loose, value)
		if reading.OK {
			reading.Form = form
			return reading
		}
	}
	return Reading{}
}

func readAs(form *catalog.Field, loose catalog.Loose, value *jsontree.Value) Reading {
	isText := value.Kind == jsontree.String
	fromText := loose&catalog.FromText != 0
	switch form.Type {
	case catalog.Text:
		return readText(form, loose, value)
	case catalog.URL:
		return Reading{OK: js.IsURL(value.Text), Text: value.Text}
	case catalog.Word:
		word := value.Text
		if loose&catalog.AnyCase != 0 {
			word = strings.ToLower(js.Trim(value.AsText()))
			isText = true
		}
		return Reading{
			OK:   isText && (slices.Contains(form.Words, word) || slices.Contains(form.Synonyms, word)),
			Text: word,
		}
	case catalog.Boolean:
		return readBoolean(loose, value)
	case catalog.Number:
		return Reading{
			OK: value.Kind == jsontree.Number && isInBounds(value.Number, form) && !math.IsInf(value.Number, 0),
		}
	case catalog.Integer:
		n, unread, ok := wholeNumber(value, loose)
		return Reading{OK: ok && isInBounds(n, form), Number: int64(min(n, js.MaxSafeInteger)), Unread: unread}
	case catalog.Names:
		isNotText := func(item *jsontree.Value) bool { return item.Kind != jsontree.String }
		allText := !slices.ContainsFunc(value.Items, isNotText)
		isList := value.Kind == jsontree.Array
		return Reading{OK: (isList && allText) || (fromText && (isList || isText))}
	case catalog.List:
		return Reading{OK: value.Kind == jsontree.Array}
	case catalog.Map, catalog.Hooks:
		return Reading{OK: value.Kind == jsontree.Object}
	}
	return Reading{OK: true}
}

func readText(form *catalog.Field, loose catalog.Loose, value *jsontree.Value) Reading {
	isScalar := value.Kind == jsontree.Number || value.Kind == jsontree.Bool
	if loose&catalog.FromScalar != 0 && isScalar {
		return Reading{OK: true, Text: value.AsText()}
	}
	refused := form.Refuses
	if loose&catalog.DropsBlank != 0 {
		refused |= catalog.Blank
	}
	ok := value.Kind == jsontree.String && TextFault(value.Text, refused) == 0 && hasForm(value.Text, form)
	return Reading{OK: ok, Text: value.Text}
}

func readBoolean(loose catalog.Loose, value *jsontree.Value) Reading {
	if loose&catalog.YesOrNo != 0 && len(value.Items) == 0 {
		word := strings.ToLower(js.Trim(value.AsText()))
		on := slices.Contains([]string{"true", "yes", "on", "1"}, word)
		off := slices.Contains([]string{"false", "no", "off", "0"}, word)
		return Reading{OK: on || off, Text: strconv.FormatBool(on)}
	}
	spelled := loose&catalog.FromText != 0 && (value.Text == "true" || value.Text == "false")
	return Reading{OK: value.Kind == jsontree.Bool || spelled, Text: value.AsText()}
}

func hasForm(text string, form *catalog.Field) bool {
	endsWith := func(end string) bool { return strings.HasSuffix(text, end) }
	endsWell := form.Ends == nil || slices.ContainsFunc(form.Ends, endsWith)
	return endsWell && strings.HasPrefix(text, form.Starts) && !strings.ContainsAny(text, form.Forbids)
}

func isInBounds(n float64, form *catalog.Field) bool {
	least := form.Min
	most := form.Max
	fitsLeast := least == nil || n > least.At || (n == least.At && !least.Open)
	fitsMost := most == nil || n < most.At || (n == most.At && !most.Open)
	return fitsLeast && fitsMost
}

func wholeNumber(value *jsontree.Value, loose catalog.Loose) (n float64, unread string, ok bool) {
	switch {
	case loose&catalog.FromText == 0:
		return value.Number, "", value.Kind == jsontree.Number && js.IsSafeInteger(value.Number)
	case value.Kind == jsontree.Number:
		return value.Number, "", js.IsInteger(value.Number)
	}
	thousands, suffix, _ := js.Decimal(js.Trim(value.Text))
	if loose&catalog.Thousands != 0 && (suffix == "k" || suffix == "K") {
		return math.Round(thousands * 1000), "", true
	}
	return js.Integer(value.AsText())
}

// Colons are the characters that hold a colon once they are normalised to NFKC, as a name is.
const Colons = ":：﹕︓⩴"

// TextFault returns the first of the refused faults that a text has, or zero.
func TextFault(text string, refused catalog.TextFault) catalog.TextFault {
	switch {
	case refused&catalog.Empty != 0 && text == "":
		return catalog.Empty
	case refused&catalog.Blank != 0 && js.Trim(text) == "":
		return catalog.Blank
	case refused&catalog.LeadingDash != 0 && strings.HasPrefix(text, "-"):
		return catalog.LeadingDash
	case refused&catalog.LongName != 0 && js.Len(text) > catalog.MaxNameUnits:
		return catalog.LongName
	case refused&catalog.Colon != 0 && strings.ContainsAny(text, Colons):
		return catalog.Colon
	case refused&catalog.NotPlainName != 0 && !isMadeOf(text, wordCharacters+"-"):
		return catalog.NotPlainName
	case refused&catalog.NotVariableName != 0 && (!isMadeOf(text, wordCharacters) || isMadeOf(text[:1], digits)):
		return catalog.NotVariableName
	case refused&catalog.NotTimeOfDay != 0 && !isTimeOfDay(text):
		return catalog.NotTimeOfDay
	}
	return 0
}

const (
	digits         = "0123456789"
	wordCharacters = digits + "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func isMadeOf(text, characters string) bool {
	return text != "" && strings.Trim(text, characters) == ""
}

func isTimeOfDay(text string) bool {
	_, err := time.Parse("15:04", text)
	return err == nil
}
