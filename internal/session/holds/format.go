package holds

import (
	"errors"
	"strconv"
	"strings"
	"time"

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

// decode and encode use no reflection: the status line links this package, and the mere presence
// of the reflective codec adds a twentieth to each refresh.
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
	stamp := func(at time.Time) string { return jsontree.Quote(at.UTC().Format(time.RFC3339)) }
	members := []string{`"version":` + strconv.Itoa(formatVersion), `"transcript":` + jsontree.Quote(entry.Transcript)}
	if entry.From != "" {
		members = append(members, `"from":`+jsontree.Quote(entry.From))
	}
	if !entry.Hold.Since.IsZero() {
		hold := `"since":` + stamp(entry.Hold.Since)
		if !entry.Hold.Until.IsZero() {
			hold += `,"until":` + stamp(entry.Hold.Until)
		}
		members = append(members, `"hold":{`+hold+"}")
	}
	pins := make([]string, len(entry.Pins))
	for i, pin := range entry.Pins {
		pins[i] = jsontree.Quote(pin)
	}
	members = append(members, `"pins":[`+strings.Join(pins, ",")+"]")

	text := jsontext.Value("{" + strings.Join(members, ",") + "}")
	err := text.Indent(jsontext.WithIndent("  "))
	return append(text, '\n'), err
}
