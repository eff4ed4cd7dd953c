package holds

import (
	"errors"
	"io/fs"
	"strconv"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// A session's warmth has a file of its own, so that older releases still read its entry, and no
// copy of the session inherits leave to spend.
const (
	warmSuffix  = ".warm"
	warmVersion = 1
)

// Warm is the leave to keep a session's prompt cache warm, and what has been done with it.
type Warm struct {
	For       compaction.Hold // The one hold that it is given for.
	Ordered   time.Time       // When a refresh was ordered whose outcome is not yet known.
	Refreshed time.Time       // When the last one was ordered that reached the cache.
	Stopped   string          // Why no more is sent, as a clause.
}

// Covers reports whether the leave was given for that hold.
func (w Warm) Covers(hold compaction.Hold) bool {
	sameTimes := w.For.Since.Unix() == hold.Since.Unix() && w.For.Until.Unix() == hold.Until.Unix()
	return sameTimes && !hold.Until.IsZero()
}

// ReadWarm returns a session's warmth, which is zero when nothing is stored or there is an error.
func (s Store) ReadWarm(sessionID string) (Warm, error) {
	const limit = 1 << 20
	if !s.Accepts(sessionID) {
		return Warm{}, nil
	}
	path := s.path(sessionID, warmSuffix)
	text, err := host.ReadFile(path, limit)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Warm{}, nil
	case err != nil:
		return Warm{}, err
	}
	root, _ := jsontree.Parse(text) // What doesn't parse has no version.
	var r reader
	warm := Warm{
		For:       compaction.Hold{Since: r.time(root.Get("since")), Until: r.time(root.Get("until"))},
		Ordered:   r.time(root.Get("ordered")),
		Refreshed: r.time(root.Get("refreshed")),
		Stopped:   r.get(root.Get("stopped"), jsontree.String).Text,
	}
	if r.get(root.Get("version"), jsontree.Number).Number != warmVersion || r.err != nil {
		return Warm{}, errors.New(path + " is damaged, or was written by a newer cc-ls; delete it, or upgrade cc-ls")
	}
	return warm, nil
}

// UpdateWarm changes a session's warmth, given its hold at that moment. Nothing is written if the
// file can't be read or nothing changes.
func (s Store) UpdateWarm(session Session, change func(*Warm, compaction.Hold)) error {
	return s.locked(session, func() error {
		entry, err := s.Read(session)
		if err != nil {
			return err
		}
		before, err := s.ReadWarm(session.ID)
		if err != nil {
			return err
		}
		after := before
		change(&after, entry.Hold)
		if after == before {
			return nil
		}
		return replace(s.path(session.ID, warmSuffix), encodeWarm(after))
	})
}

func encodeWarm(warm Warm) []byte {
	text := `{"version": ` + strconv.Itoa(warmVersion)
	addTime := func(key string, at time.Time) {
		if !at.IsZero() {
			text += `, "` + key + `": "` + at.UTC().Format(time.RFC3339) + `"`
		}
	}
	addTime("since", warm.For.Since)
	addTime("until", warm.For.Until)
	addTime("ordered", warm.Ordered)
	addTime("refreshed", warm.Refreshed)
	if warm.Stopped != "" {
		text += `, "stopped": ` + jsontree.Quote(warm.Stopped)
	}
	return []byte(text + "}\n")
}
