package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// beClient is the script command "be-client NAME". The test's own process takes over that open
// session, so that a cc-ls which the script runs has been started by its client.
func beClient(ts *testscript.TestScript, _ bool, args []string) {
	dir := filepath.Join(ts.Getenv("HOME"), ".claude", "sessions")
	paths, err := filepath.Glob(filepath.Join(dir, "*.json"))
	ts.Check(err)
	for _, path := range paths {
		var record struct{ Name, SessionID string }
		ts.Check(json.Unmarshal([]byte(ts.ReadFile(path)), &record))
		if record.Name == args[0] {
			ts.Check(os.Rename(path, filepath.Join(dir, strconv.Itoa(os.Getpid())+".json")))
			ts.Setenv("SESSION", record.SessionID)
			return
		}
	}
	ts.Fatalf("no session is called %s", args[0])
}

// sendReport is the script command "report HH:MM [JSON]", which does as the plugin does at that time
// of the examples' day. The JSON adds to an event with the facts of facts.json. It sets $NOW to that time.
func sendReport(ts *testscript.TestScript, _ bool, args []string) {
	now, err := time.Parse("2006-01-02 15:04", "2026-12-26 "+args[0])
	ts.Check(err)
	ts.Setenv("NOW", strconv.FormatInt(now.Unix(), 10))
	event := struct {
		Name      string         `json:"hook_event_name"`
		Version   int            `json:"version"`
		SessionID string         `json:"session_id"`
		Facts     map[string]any `json:"facts"`
		Refreshed any            `json:"refreshed,omitempty"`
		Command   any            `json:"command,omitempty"`
	}{Name: "PluginReport", Version: 1, SessionID: ts.Getenv("SESSION")}
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(filepath.Join(ts.Getenv("WORK"), "facts.json"))), &event.Facts))
	event.Facts["at"] = now.UnixMilli()
	if len(args) > 1 {
		ts.Check(json.Unmarshal([]byte(args[1]), &event))
	}
	text, err := json.Marshal(event)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs("event.json"), text, 0o600))
	ts.Check(ts.Exec("sh", "-c", "cc-ls hook --now $NOW <event.json; exit $?"))
}
