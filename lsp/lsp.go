// Package lsp is a language server for Claude Code's agents, skills, settings and other files.
// It reports what "cc-ls check" reports, as the text is typed.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// Options describe where a server runs.
type Options struct {
	// Dir is the working folder. Empty means the process's own.
	Dir string
	// Env gives the home folder, the PATH on which Claude Code is looked for, and the variables that
	// move compaction, in the form of os.Environ. Nil means the process's own.
	Env []string
	// Log receives one line for each event worth noting. Nil means no log.
	Log io.Writer
}

// ErrNoShutdown means that the editor sent "exit" without "shutdown" before it.
// The protocol asks for exit code 1 in that case.
var ErrNoShutdown = errors.New("the editor sent exit without shutdown")

// Serve talks to one editor until it sends "exit", closes in or goes away, or until ctx is done.
// It closes neither in nor out, and a read of in may still be pending when it returns.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return err
	}
	if options.Env == nil {
		options.Env = os.Environ()
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	s := newServer(ctx, host.Host{Dir: dir, Env: options.Env}, newLogger(options.Log))
	s.connect(newConn(in, out, s.refuseMessage))

	select {
	case err := <-s.ended:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-s.conn.Done():
		err := s.conn.Err()
		if err != nil {
			err = fmt.Errorf("talking to the editor: %w", err)
		}
		s.end(err)
		return <-s.ended // An "exit" just before the end of the input still counts.
	}
}

func newLogger(w io.Writer) *zap.Logger {
	if w == nil {
		return zap.NewNop()
	}
	encoder := zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig())
	return zap.New(zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(w)), zap.InfoLevel))
}
