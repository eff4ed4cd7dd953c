package report

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

// formatVersion is of a file such as
//
//	{"version": 1, "started": "1798673565225", "variables": {…}, "facts": {…}}
//
// One of another version counts as none, and the next report replaces it.
const formatVersion = 1

// life is how long a report counts. The plugin sends three a minute.
const life = 2 * time.Minute

// idleVariables are the only ones that are stored, since others may hold a secret.
var idleVariables = []string{catalog.EnvDisableCompact, catalog.EnvDisableAutoCompact, catalog.EnvIdleMinimum}

func dirOf(h host.Host) string { return filepath.Join(h.ConfigDir(), "cc-ls", "reports") }

func nameOf(process registry.Record) string {
	return process.SessionID + "." + strconv.Itoa(process.PID) + ".json"
}

// startOf tells a process from a later one that has its ID.
func startOf(process registry.Record) string {
	return strconv.FormatInt(process.Started.UnixMilli(), 10)
}

// Read returns the report of that very process, if it has one that is current, or else nil.
func Read(h host.Host, process registry.Record, now time.Time) *Report {
	const limit = 1 << 20
	if process.PID == 0 {
		return nil
	}
	text, err := host.ReadFile(filepath.Join(dirOf(h), nameOf(process)), limit)
	if err != nil {
		return nil
	}
	root, _ := jsontree.Parse(text) // What doesn't parse has no version.
	if Count(root, "version") != formatVersion || root.TextAt("started") != startOf(process) {
		return nil
	}
	r := parse(root.Get("facts"), root.Get("variables"))
	if now.Sub(r.At).Abs() > life || r.Model == "" || r.Window == 0 {
		return nil
	}
	return r
}

// Write stores the facts that a process has sent, which are JSON text. h has that process's environment.
func Write(h host.Host, process registry.Record, facts string) error {
	var variables []string
	for _, name := range idleVariables {
		value, set := h.Lookup(name)
		if set {
			variables = append(variables, jsontree.Quote(name)+":"+jsontree.Quote(value))
		}
	}
	text := `{"version":` + strconv.Itoa(formatVersion) + `,"started":"` + startOf(process) +
		`","variables":{` + strings.Join(variables, ",") + `},"facts":` + facts + "}\n"

	if err := os.MkdirAll(dirOf(h), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(dirOf(h), "new-")
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	err = errors.Join(err, file.Close())
	if err == nil {
		err = robustio.Rename(file.Name(), filepath.Join(dirOf(h), nameOf(process)))
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

// Sweep removes the files that no process has renewed for long.
func Sweep(h host.Host) {
	const kept = time.Hour
	files, _ := os.ReadDir(dirOf(h)) // There may be none.
	for _, file := range files {
		info, err := file.Info()
		if err == nil && time.Since(info.ModTime()) > kept {
			_ = os.Remove(filepath.Join(dirOf(h), file.Name()))
		}
	}
}
