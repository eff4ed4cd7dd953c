package main

import (
	"context"
	"errors"
	"runtime/debug"

	"github.com/cc-ls/cc-ls/lsp"
)

// serveCommand's flags are those that editors add unasked. They change nothing: stdio is the only
// transport, and the editor names its process again when it initializes the server.
type serveCommand struct {
	Stdio           bool `help:"Use stdin and stdout, as is done anyway."`
	ClientProcessID int  `name:"clientProcessId" hidden:""`
}

func (serveCommand) Run(p *process) error {
	// The heap is mostly the text of files, so collecting early is cheap and keeps it from doubling.
	debug.SetGCPercent(40)
	err := lsp.Serve(context.Background(), p.stdin, p.stdout, lsp.Options{Dir: p.Dir, Env: p.Env, Log: p.stderr})
	if errors.Is(err, lsp.ErrNoShutdown) {
		printError(p.stderr, err)
		return errFindings // For its exit code, which is the protocol's.
	}
	return err
}
