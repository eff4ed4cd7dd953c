package keytable

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// History is what each release does with each path.
type History struct {
	Last    catalog.Version // The newest release that was asked.
	changes map[string][]change
	// Of the newest release: the files that ignore a key, and the keys that its schema leaves out.
	ignoredIn map[string][]string
	unlisted  map[string]bool
}

// change is a fact that holds until the path's next change. A zero from is the first release that was asked.
type change struct {
	from catalog.Version
	fact
}

// line is one line of the saved history. The first has only Last, and each other is a change.
type line struct {
	Last string `json:"last,omitempty"`
	Path string `json:"path,omitempty"`
	From string `json:"from,omitempty"`
	fact
	IgnoredIn []string `json:"ignoredIn,omitempty"`
	Unlisted  bool     `json:"unlisted,omitempty"`
}

// ReadHistory reads what Bytes wrote. Empty data is an empty history.
func ReadHistory(data []byte) (*History, error) {
	h := &History{changes: map[string][]change{}, ignoredIn: map[string][]string{}, unlisted: map[string]bool{}}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	for {
		var l line
		if err := decoder.Decode(&l); errors.Is(err, io.EOF) {
			return h, nil
		} else if err != nil {
			return nil, err
		}
		version, ok := catalog.ParseVersion(l.Last + l.From)
		switch {
		case !ok && l.Last+l.From != "":
			return nil, fmt.Errorf("%q is not a version", l.Last+l.From)
		case l.Last != "":
			h.Last = version
		default:
			h.changes[l.Path] = append(h.changes[l.Path], change{version, l.fact})
			h.ignoredIn[l.Path] = l.IgnoredIn
			h.unlisted[l.Path] = l.Unlisted
		}
	}
}

// Bytes returns the history as JSON lines, sorted by path and then by release.
func (h *History) Bytes() []byte {
	lines := []line{{Last: h.Last.String()}}
	for _, path := range slices.Sorted(maps.Keys(h.changes)) {
		for _, each := range h.changes[path] {
			l := line{Path: path, fact: each.fact}
			if each.from != 0 {
				l.From = each.from.String()
			}
			lines = append(lines, l)
		}
		last := &lines[len(lines)-1]
		last.IgnoredIn = h.ignoredIn[path]
		last.Unlisted = h.unlisted[path]
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, l := range lines {
		_ = encoder.Encode(l) // Plain values, into memory.
	}
	return out.Bytes()
}

// on returns the fact for a path on a release.
func (h *History) on(path string, v catalog.Version) (f fact) {
	for _, each := range h.changes[path] {
		if each.from <= v {
			f = each.fact
		}
	}
	return f
}

// set records a fact from a release on. Call it in the order of the releases.
func (h *History) set(path string, from catalog.Version, f fact) {
	if !h.on(path, from).equal(f) {
		h.changes[path] = append(h.changes[path], change{from, f})
	}
}
