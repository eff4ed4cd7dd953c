package sessions

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

// Find returns the open session that has that name, or whose ID starts so. Without a name, it is
// the one that this program runs in, else the only one in the project.
func Find(h host.Host, name string, now time.Time) (*Session, error) {
	records, err := readRegistry(h, now)
	if err != nil {
		return nil, err
	}
	found := choose(h, name, records)
	if len(found) != 1 {
		return nil, cantChoose(name, found, records)
	}
	// Where two clients have the conversation open, the one that the list shows speaks for it.
	isAnother := func(r registry.Record) bool { return r.SessionID != found[0].SessionID }
	return slices.MinFunc(open(h, slices.DeleteFunc(records.All(), isAnother), now), byUrgency), nil
}

func cantChoose(name string, found []registry.Record, records registry.Registry) error {
	quoted := source.Quote(name)
	switch {
	case len(found) > 1 && name != "":
		return fmt.Errorf("%s fits %d sessions; give the ID of one: %s", quoted, len(found), choices(found))
	case len(found) > 1:
		return fmt.Errorf("%d sessions are open in this project; name one: %s", len(found), choices(found))
	case len(records.Open) == 0:
		return errors.New("no Claude Code session is open")
	case name != "":
		return fmt.Errorf("no open session is called %s; name one of these: %s", quoted, choices(records.Open))
	}
	return fmt.Errorf("no session is open in this project; name one of these: %s", choices(records.Open))
}

type test = func(registry.Record) bool

// choose returns the open sessions that the name can mean.
func choose(h host.Host, name string, records registry.Registry) []registry.Record {
	if name != "" {
		return named(name, records.Open)
	}
	// A session may run its commands in a sandbox, from which its process can't be seen.
	hasOwnID := func(r registry.Record) bool { return r.SessionID == h.Getenv("CLAUDE_CODE_SESSION_ID") }
	own := passing(records.All(), hasOwnID)
	if len(own) > 0 {
		return own
	}
	runsThis := func(r registry.Record) bool { return strconv.Itoa(r.PID) == h.Getenv("CLAUDE_PID") }
	return firstPassed(records.Open, runsThis, inProject(h))
}

func named(name string, records []registry.Record) []registry.Record {
	return firstPassed(records,
		func(r registry.Record) bool { return r.Name == name },
		func(r registry.Record) bool { return strings.HasPrefix(r.SessionID, name) },
		func(r registry.Record) bool { return strings.EqualFold(r.Name, name) },
	)
}

// firstPassed returns the sessions that pass the first test that any passes.
func firstPassed(records []registry.Record, tests ...test) []registry.Record {
	for _, passes := range tests {
		found := passing(records, passes)
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// passing takes a conversation once, though two clients have it open. One that has moved to the
// background still answers to its old name and ID.
func passing(records []registry.Record, passes test) []registry.Record {
	var found []registry.Record
	taken := map[string]bool{}
	for _, record := range records {
		passed := passes(record) || (record.MovedFrom != nil && passes(*record.MovedFrom))
		if passed && !taken[record.SessionID] {
			taken[record.SessionID] = true
			found = append(found, record)
		}
	}
	return found
}

// inProject passes a session of the same checkout. Outside git, it passes one in or above the working
// folder, though not one in the home folder, which is above everything.
func inProject(h host.Host) test {
	paths := h.PathRules
	dir := realPath(h.Dir)
	root := host.GitRoot(dir)
	home := realPath(h.Home())
	return func(r registry.Record) bool {
		folder := realPath(r.Folder)
		switch {
		case r.Folder == "":
			return false
		case root != "" && !paths.Same(root, home):
			return paths.Same(host.GitRoot(folder), root)
		}
		return paths.Same(folder, dir) || (paths.Within(folder, dir) && !paths.Within(folder, home))
	}
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func choices(records []registry.Record) string {
	names := make([]string, len(records))
	for i, record := range records {
		names[i] = shortID(record.SessionID)
		if record.Name != "" {
			names[i] = record.Name + " (" + names[i] + ")"
		}
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// asArgument returns a name or a note as a word of a command that the user can copy.
func asArgument(text string) string {
	word, _ := shell.POSIX.Quote(text)
	return word
}
