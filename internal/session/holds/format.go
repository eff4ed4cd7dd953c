package holds

import (
	"errors"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// formatVersion must rise with any member that an older release may not drop when it rewrites a file.
const formatVersion = 1

var (
	errDamaged = errors.New("is damaged, so the session has no hold and no pins; delete it to start again")
	errNewer   = errors.New("was written by a newer cc-ls, so this one can't use its hold or pins; upgrade cc-ls")
)

// decode reads a tree, since the status line calls it, and would start later with a reflective decoder.
func decode(text string) (Entry, error) {
	root, err := jsontree.Parse(text)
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
	hold := r.get(root.Get("hold"), jsontree.Object)
	entry := Entry{
		Transcript: r.get(root.Get("transcript"), jsontree.String).Text,
		From:       r.get(root.Get("from"), jsontree.String).Text,
		Hold:       compaction.Hold{Since: r.time(hold.Get("since")), Until: r.time(hold.Get("until"))},
	}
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

func encode(entry Entry) ([]byte, error) {
	type hold struct {
		Since time.Time `json:"since"`
		Until time.Time `json:"until,omitzero"`
	}
	stamp := func(at time.Time) time.Time { return at.UTC().Truncate(time.Second) }
	stored := struct {
		Version    int      `json:"version"`
		Transcript string   `json:"transcript"`
		From       string   `json:"from,omitempty"`
		Hold       hold     `json:"hold,omitzero"`
		Pins       []string `json:"pins"`
	}{formatVersion, entry.Transcript, entry.From, hold{stamp(entry.Hold.Since), stamp(entry.Hold.Until)}, entry.Pins}
	text, err := json.Marshal(stored, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return append(text, '\n'), err
}
