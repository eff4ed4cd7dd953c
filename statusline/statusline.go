// Package statusline draws a status line for Claude Code: how full the context is, how much
// room is left before auto-compaction, and how long until an idle session is compacted.
package statusline

import (
	"context"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// Options say what to show, and describe the machine. The zero Options show the usual parts,
// and find no settings but the project's.
type Options struct {
	// Show picks and orders the parts: "model", "folder", "context", "room", "idle" and "pins".
	// The default is the last four.
	Show []string
	// JSON writes the state as one JSON object, in place of the line.
	JSON bool
	// After is a shell command that is given the same payload. Its output comes before the
	// line. It is not run for JSON.
	After string
	// AfterShadowed takes for After the status line of the next settings file down, which the
	// entry that runs this one keeps from showing.
	AfterShadowed bool
	// Now is the time to count from. The default is the present.
	Now time.Time
	// Env is the environment, as from os.Environ. It locates the user's settings, and holds
	// COLUMNS, NO_COLOR and Claude Code's own variables.
	Env []string
}

// Run reads the payload that Claude Code gives a status line from in, and writes one line to out.
//
// Whatever is wrong with the payload, the settings or the transcript, the line shows what is
// known: Run fails only for an unknown part in Show, or when it can't write. It waits a second
// at most for the payload, and may then leave a Read of in pending. Ending ctx stops the After
// command.
func Run(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	parts, err := findParts(options.Show)
	if err != nil {
		return err
	}
	input, given := readPayload(ctx, in)
	now := options.Now
	if now.IsZero() {
		now = time.Now()
	}
	h := host.Host{Dir: given.projectDir, Env: options.Env}
	if options.AfterShadowed && given.dir == "" {
		given.dir, _ = os.Getwd() // The client runs it in the project's folder.
	}
	s := observe(h, given, now)
	if options.JSON {
		_, err = out.Write(s.JSON())
		return err
	}
	text := othersLines(ctx, h, s.Layers, options, input)
	shownBelow := h.Getenv(shadowedVariable) != "" && len(options.Show) == 0
	if !shownBelow {
		columns, _ := strconv.Atoi(h.Getenv("COLUMNS")) // Without a width, nothing is shortened.
		colour := h.Getenv("NO_COLOR") == ""
		text += draw(s, withSkipped(parts, s), columns, colour) + "\n"
	}
	_, err = io.WriteString(out, text)
	return err
}
