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
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

// Find returns the open session that has that name, or whose ID starts so. Without a name, it is
// the one that this program runs in, else the only one in the project.
func Find(h host.Host, name string, now time.Time) (*Session, error) {
	records, err := readRegistry(h)
	if err != nil {
		return nil, err
	}
	found := choose(h, name, records)
	switch {
	case len(found) == 1:
		return open(h, found, now)[0], nil
	case len(found) > 1 && name != "":
		return nil, fmt.Errorf("%s fits %d sessions; give the ID of one: %s", source.Quote(name), len(found), choices(found))
	case len(found) > 1:
		return nil, fmt.Errorf("%d sessions are open in this project; name one: %s", len(found), choices(found))
	case len(records.Open) == 0:
		return nil, errors.New("no Claude Code session is open")
	case name != "":
		return nil, fmt.Errorf("no open session is called %s; name one of these: %s", source.Quote(name), choices(records.Open))
	}
	return nil, fmt.Errorf("no session is open in this project; name one of these: %s", choices(records.Open))
}

type test = func(registry.Record) bool

// choose returns the sessions that pass the first test that any passes.
func choose(h host.Host, name string, records registry.Registry) []registry.Record {
	tests := []test{
		func(r registry.Record) bool { return r.Name == name },
		func(r registry.Record) bool { return strings.HasPrefix(r.SessionID, name) },
		func(r registry.Record) bool { return strings.EqualFold(r.Name, name) },
	}
	if name == "" {
		// A session may run its commands in a sandbox, from which its process can't be seen.
		own := func(r registry.Record) bool { return r.SessionID == h.Getenv("CLAUDE_CODE_SESSION_ID") }
		if found := passing(slices.Concat(records.Open, records.Elsewhere), own); len(found) > 0 {
			return found
		}
		tests = []test{func(r registry.Record) bool { return strconv.Itoa(r.PID) == h.Getenv("CLAUDE_PID") }, inProject(h)}
	}
	for _, passes := range tests {
		if found := passing(records.Open, passes); len(found) > 0 {
			return found
		}
	}
	return nil
}

// passing takes a conversation once, though two clients have it open.
func passing(records []registry.Record, passes test) []registry.Record {
	var found []registry.Record
	for _, record := range records {
		if passes(record) && !slices.ContainsFunc(found, func(r registry.Record) bool { return r.SessionID == record.SessionID }) {
			found = append(found, record)
		}
	}
	return found
}

// inProject passes a session of the same checkout. Outside git, it passes one in or above the working
// folder, though not one in the home folder, which is above everything.
func inProject(h host.Host) test {
	dir := realPath(h.Dir)
	root, home := host.GitRoot(dir), realPath(h.Home())
	return func(r registry.Record) bool {
		folder := realPath(r.Folder)
		switch {
		case r.Folder == "":
			return false
		case root != "" && !host.SamePath(root, home):
			return host.SamePath(host.GitRoot(folder), root)
		}
		return host.SamePath(folder, dir) || (host.Within(folder, dir) && !host.Within(folder, home))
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
		if names[i] = shortID(record.SessionID); record.Name != "" {
			names[i] = record.Name + " (" + names[i] + ")"
		}
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}
