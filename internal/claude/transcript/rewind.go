package transcript

import (
	"bytes"
	"io"
)

// chain follows the parents of the records after the last reply. They lead to that reply, unless
// the user has rewound past it.
type chain struct {
	wanted string // The UUID that the records so far hang on.
	stated bool   // A record says that the conversation was rewound.
}

// take is given lines from the last to the first.
func (c *chain) take(line []byte, record Record) {
	started := c.wanted != "" || c.stated
	switch {
	case !started:
		c.wanted = record.Parent
		c.stated = record.Kind == Rewind
	case c.isAt(line):
		c.wanted = record.Parent
	}
}

// isAt searches the line, since an attachment is not decoded as far as its UUID.
func (c *chain) isAt(line []byte) bool {
	return c.wanted != "" && bytes.Contains(line, []byte(`"uuid":"`+c.wanted+`"`))
}

// rewoundPast reports whether the conversation has left its last reply behind, and returns the
// reply that it has gone back to, if that can be found.
func (c *chain) rewoundPast(last Record, file io.ReaderAt, size int64) (kept Record, rewound bool) {
	if c.wanted == last.UUID || (c.wanted == "" && !c.stated) {
		return Record{}, false
	}
	decoder := Decoder{types: []string{"assistant", "system"}}
	found := false
	for line := range linesBackward(file, size) {
		found = found || c.isAt(line)
		if !found {
			continue
		}
		record, _ := decoder.Decode(line)
		switch {
		case record.Kind == Boundary:
			return Record{}, true
		case record.Kind == Reply && !record.Sidechain:
			return record, record.ID != last.ID
		}
	}
	// The client sometimes names a parent that it never wrote, so one that is missing shows nothing.
	return Record{}, found || c.stated
}
