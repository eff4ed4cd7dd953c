package holds

import (
	"bytes"
	"errors"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// formatVersion must rise with any member that an older release may not drop when it rewrites a file.
const formatVersion = 1

var (
	errDamaged = errors.New("is damaged, so the session has no hold and no pins; delete it to start again")
	errNewer   = errors.New("was written by a newer cc-ls, so this one can't use the session's hold or pins; upgrade cc-ls")
)

func decode(text string) (Entry, error) {
	root, err := jsontree.Parse(strings.TrimPrefix(text, source.BOM))
	if err != nil {
		return Entry{}, errDamaged
	}
	version := root.Get("version")
	switch {
	case !version.Is(jsontree.Number) || version.Number < 1:
		return Entry{}, errDamaged
	case version.Number > formatVersion:
		return Entry{}, errNewer
	}

	var r reader
	entry := Entry{Transcript: r.get(root.Get("transcript"), jsontree.String).Text}
	hold := r.get(root.Get("hold"), jsontree.Object)
	entry.Hold.Since, entry.Hold.Until = r.time(hold.Get("since")), r.time(hold.Get("until"))
	for _, pin := range r.get(root.Get("pins"), jsontree.Array).Items {
		entry.Pins = append(entry.Pins, r.get(pin, jsontree.String).Text)
	}
	return entry, r.err
}

// reader reads members that may be absent, and remembers if one had the wrong type.
type reader struct{ err error }

func (r *reader) get(value *jsontree.Value, kind jsontree.Kind) *jsontree.Value {
	if value.Is(kind) {
		return value
	}
	if value != nil {
		r.err = errDamaged
	}
	return &jsontree.Value{}
}

func (r *reader) time(value *jsontree.Value) time.Time {
	if value == nil {
		return time.Time{}
	}
	at, err := time.Parse(time.RFC3339, r.get(value, jsontree.String).Text)
	if err != nil {
		r.err = errDamaged
	}
	return at
}

// encode writes tokens, since the status line links this package and no reflective encoder.
func encode(entry Entry) ([]byte, error) {
	text := jsontext.String
	stamp := func(at time.Time) jsontext.Token { return text(at.UTC().Format(time.RFC3339)) }
	tokens := []jsontext.Token{text("version"), jsontext.Int(formatVersion), text("transcript"), text(entry.Transcript)}
	if hold := entry.Hold; !hold.Since.IsZero() {
		tokens = append(tokens, text("hold"), jsontext.BeginObject, text("since"), stamp(hold.Since))
		if !hold.Until.IsZero() {
			tokens = append(tokens, text("until"), stamp(hold.Until))
		}
		tokens = append(tokens, jsontext.EndObject)
	}
	tokens = append(tokens, text("pins"), jsontext.BeginArray)
	for _, pin := range entry.Pins {
		tokens = append(tokens, text(pin))
	}

	var out bytes.Buffer
	err := jsontree.WriteObject(&out, append(tokens, jsontext.EndArray), jsontext.WithIndent("  "))
	return out.Bytes(), err
}
