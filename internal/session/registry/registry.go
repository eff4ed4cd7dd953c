// Package registry lists the Claude Code sessions that are open, from the record that each client
// keeps of itself. The same folder holds the sessions' keys, so nothing but PID.json is opened.
package registry

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Record is what a client says of itself. What it leaves out is zero.
type Record struct {
	PID        int
	SessionID  string
	Name       string
	Folder     string
	Version    string
	Started    time.Time
	Entrypoint string
	Background bool
	Status     string // "idle", "busy" or "waiting".
	WaitingFor string
	Tmux       string // Session, window and pane.

	procStart, pidDomain string
}

// Registry is the records of one configuration folder, less those whose process has ended.
type Registry struct {
	Open []Record
	// Elsewhere holds those of other containers and machines, whose processes can't be seen from here.
	Elsewhere []Record
}

// Dir returns the folder of the records.
func Dir(configDir string) string { return filepath.Join(configDir, "sessions") }

// Read reads the registry. It passes over a record that it can't read, as one being written is.
func Read(configDir string) (Registry, error) {
	entries, err := os.ReadDir(Dir(configDir))
	if errors.Is(err, fs.ErrNotExist) {
		return Registry{}, nil
	}
	var registry Registry
	here := ownDomain()
	records, lists := make([]Record, len(entries)), make([]*[]Record, len(entries))
	host.InParallel(len(entries), func(i int) {
		var ok bool
		switch records[i], ok = readRecord(Dir(configDir), entries[i].Name()); {
		case !ok:
		case records[i].pidDomain != "" && !here(records[i].pidDomain):
			lists[i] = &registry.Elsewhere
		case records[i].running():
			lists[i] = &registry.Open
		}
	})
	for i, list := range lists {
		if list != nil {
			*list = append(*list, records[i])
		}
	}
	return registry, err
}

func readRecord(dir, name string) (Record, bool) {
	const limit = 1 << 20
	digits, isJSON := strings.CutSuffix(name, ".json")
	pid, err := strconv.ParseUint(digits, 10, 31)
	if !isJSON || err != nil || pid == 0 {
		return Record{}, false
	}
	text, err := host.ReadFile(filepath.Join(dir, name), limit)
	if err != nil {
		return Record{}, false
	}
	root, broken := jsontree.Parse(strings.TrimPrefix(text, source.BOM))
	if broken != nil {
		return Record{}, false
	}
	field := func(key string) string {
		if value := root.Get(key); value.Is(jsontree.String) || value.Is(jsontree.Number) {
			return value.AsText()
		}
		return ""
	}
	record := Record{
		PID: int(pid), SessionID: field("sessionId"), Name: field("name"), Folder: field("cwd"), Version: field("version"),
		Entrypoint: field("entrypoint"), Background: field("kind") == "bg", Status: field("status"),
		WaitingFor: field("waitingFor"), Tmux: field("tmux"), procStart: field("procStart"), pidDomain: field("pidDomain"),
	}
	if started := root.Get("startedAt"); started.Is(jsontree.Number) {
		record.Started = time.UnixMilli(int64(started.Number))
	}
	return record, IsSessionID(record.SessionID) && field("kind") != "daemon"
}

// IsSessionID reports whether text can be a session's ID. Such an ID is safe as a file's name.
func IsSessionID(text string) bool {
	const longest, allowed = 128, "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_"
	return text != "" && len(text) <= longest && strings.Trim(text, allowed) == ""
}

// couldHaveWritten reports whether a process that began at that time can be the record's own.
// One that has taken over its ID began after the record was written.
func (r Record) couldHaveWritten(began time.Time) bool {
	const rounding = 2 * time.Second
	return r.Started.IsZero() || began.Before(r.Started.Add(rounding))
}
