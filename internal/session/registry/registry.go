// Package registry lists the Claude Code sessions that are open, from the record that each client
// keeps of itself. The same folder holds the sessions' keys, so nothing but PID.json is opened.
package registry

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
)

// Record is what a client says of itself. What it leaves out is zero.
type Record struct {
	PID        int
	SessionID  string
	Name       string
	Folder     string
	Version    string
	Started    time.Time
	Switched   time.Time // When the process took up this session, if it began with another.
	Entrypoint string
	Background bool
	Tmux       string // Session, window and pane, by tmux's own IDs.

	Status      string // "idle", "busy", "shell" or "waiting".
	StatusSince time.Time
	WaitingFor  string

	// MovedFrom is the record that the conversation had before ← sent it to the background.
	MovedFrom *Record

	job, parkedJob       string
	spare                bool // A process that is kept ready, and has no conversation yet.
	procStart, pidDomain string
}

// Registry is the conversations that are open in one configuration folder.
type Registry struct {
	Open []Record
	// Elsewhere holds those of other containers and machines, whose processes can't be seen from here.
	Elsewhere []Record
}

// All returns the records of here and elsewhere.
func (r Registry) All() []Record { return slices.Concat(r.Open, r.Elsewhere) }

// Dir returns the folder of the records.
func Dir(configDir string) string { return filepath.Join(configDir, "sessions") }

// Read reads the registry. It passes over a record that it can't read, as one being written is.
func Read(configDir string) (Registry, error) {
	entries, err := os.ReadDir(Dir(configDir))
	if errors.Is(err, fs.ErrNotExist) {
		return Registry{}, nil
	}
	var registry Registry
	isHere := ownDomain()
	records := make([]Record, len(entries))
	lists := make([]*[]Record, len(entries))
	host.InParallel(len(entries), func(i int) {
		record, ok := readRecord(Dir(configDir), entries[i].Name())
		records[i] = record
		switch {
		case !ok:
		case record.pidDomain != "" && !isHere(record.pidDomain):
			lists[i] = &registry.Elsewhere
		case record.running():
			lists[i] = &registry.Open
		}
	})
	for i, list := range lists {
		if list != nil {
			*list = append(*list, records[i])
		}
	}
	return Registry{Open: conversations(registry.Open), Elsewhere: conversations(registry.Elsewhere)}, err
}

// conversations leaves out the processes that hold none, as the client's own list does.
func conversations(records []Record) []Record {
	parked := map[string]*Record{}
	for i, record := range records {
		if record.parkedJob != "" {
			parked[record.parkedJob] = &records[i]
		}
	}
	var kept []Record
	for _, record := range records {
		if record.holdsConversation() {
			record.MovedFrom = parked[record.job]
			kept = append(kept, record)
		}
	}
	return kept
}

func (r Record) holdsConversation() bool { return r.parkedJob == "" && !r.spare }

// Own returns the record of the session for which the client runs this program, or the zero Record.
func Own(h host.Host, sessionID string) Record {
	if h.ConfigDir() == "" || sessionID == "" {
		return Record{}
	}
	record, ok := readRecord(Dir(h.ConfigDir()), h.Getenv("CLAUDE_PID")+".json")
	if ok && record.SessionID == sessionID {
		return record
	}
	records, _ := Read(h.ConfigDir()) // Without it, less is known.
	for _, record := range records.All() {
		if record.SessionID == sessionID {
			return record
		}
	}
	return Record{}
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
	root, _ := jsontree.Parse(text) // What doesn't parse has no ID.
	record := Record{
		PID:         int(pid),
		SessionID:   root.TextAt("sessionId"),
		Name:        root.TextAt("name"),
		Folder:      root.TextAt("cwd"),
		Version:     root.TextAt("version"),
		Started:     timeOf(root.Get("startedAt")),
		Switched:    timeOf(root.Get("sessionSince")),
		Entrypoint:  root.TextAt("entrypoint"),
		Background:  root.TextAt("kind") == "bg",
		Tmux:        root.TextAt("tmux"),
		Status:      root.TextAt("status"),
		StatusSince: timeOf(root.Get("statusUpdatedAt")),
		WaitingFor:  root.TextAt("waitingFor"),
		job:         root.TextAt("jobId"),
		parkedJob:   root.TextAt("parkedJobId"),
		spare:       root.Get("spare").Is(jsontree.Bool) && root.Get("spare").Bool,
		procStart:   root.TextAt("procStart"),
		pidDomain:   root.TextAt("pidDomain"),
	}
	if root.Get("procStart").Is(jsontree.Number) {
		record.procStart = root.Get("procStart").AsText()
	}
	return record, IsSessionID(record.SessionID) && root.TextAt("kind") != "daemon"
}

func timeOf(milliseconds *jsontree.Value) time.Time {
	if !milliseconds.Is(jsontree.Number) {
		return time.Time{}
	}
	return time.UnixMilli(int64(milliseconds.Number))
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
