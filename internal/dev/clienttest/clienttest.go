// Package clienttest holds our model of Claude Code against a real release. It is test tooling,
// which no program links. docs/dev/real-client.md says how to run it.
package clienttest

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// Options says what to test, and how much.
type Options struct {
	Release    client.Release
	Parts      []string // Some of PartNames.
	Seed       uint64
	Files      int    // How many files to generate.
	Thresholds int    // How many rows of the threshold table to sample.
	Tables     string // The folder of conformance tables.
	Programs   string // The folder that holds cc-ls and cc-statusline.
	Out        io.Writer
}

type suite struct {
	Options
	load       func(files map[string]string) ([]client.Agent, error)
	loadSkills func(files map[string]string) (client.Skills, error)
	bare       client.Session
}

// NeedsPrograms reports whether a part needs Options.Programs.
func NeedsPrograms(part string) bool {
	needy := []string{"statusline", "holds", "hook", "conversations", "undo", "walk", "plugin", "reports", "warm"}
	return slices.Contains(needy, part)
}

var parts = []struct {
	name string
	run  func(*suite) error
}{
	{"rows", (*suite).replay},
	{"thresholds", (*suite).thresholds},
	{"set-ups", (*suite).setUps},
	{"files", (*suite).compare},
	{"skills", (*suite).compareSkills},
	{"commands", (*suite).compareCommands},
	{"instructions", (*suite).compareInstructions},
	{"imports", (*suite).compareImports},
	{"fixes", (*suite).fixes},
	{"settings", (*suite).compareSettings},
	{"drift", (*suite).drift},
	{"statusline", (*suite).statusLine},
	{"holds", (*suite).idleHolds},
	{"hook", (*suite).neededCompactions},
	{"conversations", (*suite).conversations},
	{"undo", (*suite).undo},
	{"walk", (*suite).walk},
	{"types", (*suite).pluginTypes},
	{"plugin", (*suite).plugin},
	{"reports", (*suite).reports},
	{"warm", (*suite).warm},
}

// PartNames returns the parts of the test, in the order in which they run.
func PartNames() []string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = part.name
	}
	return names
}

// Run runs the chosen parts, all of them even if one fails.
func Run(opts Options) error {
	loader, err := opts.Release.NewLoader()
	if err != nil {
		return err
	}
	s := &suite{opts, loader.Load, loader.LoadSkills, loader.Bare}
	var failed []string
	for _, part := range parts {
		if !slices.Contains(opts.Parts, part.name) {
			continue
		}
		fmt.Fprintf(s.Out, "%s, on %s\n", part.name, opts.Release.Version)
		if err := part.run(s); err != nil {
			s.printf("FAIL: %v", err)
			failed = append(failed, part.name)
		}
	}
	if len(failed) > 0 {
		return errors.New("failed: " + strings.Join(failed, ", "))
	}
	return nil
}

func (s *suite) printf(format string, args ...any) { fmt.Fprintf(s.Out, "  "+format+"\n", args...) }
