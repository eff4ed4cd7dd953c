package sessions

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

// findAny is Find for a session that may be closed. Such a one has a PID of zero.
func findAny(h host.Host, name string, now time.Time) (*Session, error) {
	records, err := readRegistry(h, now)
	if err != nil {
		return nil, err
	}
	found := choose(h, name, records)
	if len(found) == 0 {
		found = chooseClosed(h, name)
	}
	switch {
	case len(found) == 0 && name == "":
		return nil, errors.New("this project has no session; name one, as cc-ls history --all lists them")
	case len(found) == 0:
		return nil, fmt.Errorf("no session is called %s; cc-ls history --all lists them", source.Quote(name))
	case len(found) > 1:
		return nil, cantChoose(name, found, records)
	}
	return open(h, found, now)[0], nil
}

// chooseClosed returns the sessions that a name can mean, going by their transcripts. Without a
// name, it is the one that was used last in this project.
func chooseClosed(h host.Host, name string) []registry.Record {
	paths := transcript.InAll(transcript.ProjectsDir(h.ConfigDir()))
	if name == "" {
		return usedLast(h, paths)
	}
	var records []registry.Record
	for _, path := range paths {
		records = append(records, registry.Record{SessionID: transcript.SessionOf(path)})
	}
	found := named(name, records)
	if len(found) > 0 && len(name) >= shortIDLength { // No name need be read.
		return withLatestIDs(h, found)
	}
	host.InParallel(len(paths), func(i int) { records[i].Name = transcript.ReadName(paths[i]) })
	return withLatestIDs(h, named(name, records))
}

// withLatestIDs follows each conversation to where ← has moved it.
func withLatestIDs(h host.Host, records []registry.Record) []registry.Record {
	for i := range records {
		passed := map[string]bool{}
		for id := records[i].SessionID; registry.IsSessionID(id) && !passed[id]; {
			passed[id] = true
			path, _ := transcript.Find(h.ConfigDir(), id, "")
			if path == "" { // It has said nothing since it moved.
				break
			}
			records[i].SessionID = id
			id = transcript.ReadTail(path).MovedTo
		}
	}
	return passing(records, func(registry.Record) bool { return true })
}

// usedLast passes over a copy in which nothing has been said, such as an earlier undo made.
func usedLast(h host.Host, paths []string) []registry.Record {
	modified := map[string]time.Time{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			modified[path] = info.ModTime()
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return modified[b].Compare(modified[a]) })
	isHere := inProject(h)
	for _, path := range paths {
		record := registry.Record{SessionID: transcript.SessionOf(path), Folder: transcript.ReadFirst(path).Dir}
		if !isHere(record) {
			continue
		}
		tail := transcript.ReadTail(path)
		if tail.Reply.CopiedFrom == "" || tail.JustCompacted() {
			return []registry.Record{record}
		}
	}
	return nil
}
