package registry

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func mustRead(t *testing.T, configDir string) Registry {
	t.Helper()
	registry, err := Read(configDir)
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

// readOne reads a registry of one record, which is a plain one with these changes.
func readOne(t *testing.T, pid int, changes map[string]any) Registry {
	t.Helper()
	record := map[string]any{"pid": pid, "sessionId": "a-1", "startedAt": time.Now().UnixMilli()}
	maps.Copy(record, changes)
	text, _ := json.Marshal(record)
	dir := t.TempDir()
	write(t, filepath.Join(Dir(dir), fmt.Sprint(pid, ".json")), string(text))
	return mustRead(t, dir)
}

// briefProcess is this test binary, told to run no test.
func briefProcess() *exec.Cmd { return exec.Command(os.Args[0], "-test.run=^$") }

func TestOnlyTheRecordsOwnProcessIsOpen(t *testing.T) {
	ended := briefProcess()
	if err := ended.Run(); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		pid             int
		changes         map[string]any
		open, elsewhere int
	}{
		"running":             {os.Getpid(), nil, 1, 0},
		"ended":               {ended.Process.Pid, nil, 0, 0},
		"a reused ID":         {os.Getpid(), map[string]any{"startedAt": time.Now().AddDate(0, 0, -1).UnixMilli()}, 0, 0},
		"in a container":      {os.Getpid(), map[string]any{"pidDomain": "linux:other:pid:[1]"}, 0, 1},
		"a path as its ID":    {os.Getpid(), map[string]any{"sessionId": "a/../../b"}, 0, 0},
		"no ID":               {os.Getpid(), map[string]any{"sessionId": nil}, 0, 0},
		"odd types":           {os.Getpid(), map[string]any{"name": []int{1}, "startedAt": "soon"}, 1, 0},
		"the client's daemon": {os.Getpid(), map[string]any{"kind": "daemon"}, 0, 0},
	} {
		if got := readOne(t, c.pid, c.changes); len(got.Open) != c.open || len(got.Elsewhere) != c.elsewhere {
			t.Errorf("%s: got %+v, want %d open and %d elsewhere", name, got, c.open, c.elsewhere)
		}
	}
}

func TestOtherFilesAreNoRecords(t *testing.T) {
	dir, pid, record := t.TempDir(), fmt.Sprint(os.Getpid()), `{"sessionId": "a-1"}`
	for name, text := range map[string]string{
		pid + ".0123.key": record, pid + ".json.tmp": record, "+" + pid + ".json": record, "0.json": record, pid + ".json": record[:9],
	} {
		write(t, filepath.Join(Dir(dir), name), text)
	}
	if got := mustRead(t, dir); len(got.Open)+len(got.Elsewhere) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyConversationsAreListed(t *testing.T) {
	terminal := Record{SessionID: "old", Tmux: "work:@1.%1", parkedJob: "job"}
	got := conversations([]Record{
		terminal,
		{SessionID: "new", job: "job"},
		{SessionID: "ready", job: "other", spare: true},
		{SessionID: "stopped", parkedJob: "ended"},
		{SessionID: "plain"},
	})
	if len(got) != 2 || got[0].MovedFrom == nil || *got[0].MovedFrom != terminal || got[1].MovedFrom != nil {
		t.Errorf("got %+v", got)
	}
}
