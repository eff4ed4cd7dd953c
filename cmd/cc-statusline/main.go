// A refresh ends in milliseconds, so the runtime need not find or follow a CPU limit.
//go:debug containermaxprocs=0
//go:debug updatemaxprocs=0

// A Windows junction is a link. Without this, filepath.EvalSymlinks fails on a path through one.
//go:debug winsymlink=0

// Command cc-statusline reads Claude Code's payload on stdin and prints one status line.
package main

import (
	"context"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/statusline"
)

const usage = `Usage: cc-statusline [flags] < payload.json

A status line for Claude Code, which runs it and passes the session's state on stdin:

    ctx 68% (272K) · 95K to auto-compact · idle compact in 38m

Set it up with: cc-ls install

Flags:
  --show PARTS     Pick and order the parts, from model,folder,context,room,idle,pins.
                   The default is context,room,idle,pins.
  --json           Print the state as JSON, with the reason when there is no countdown.
  --after COMMAND  Run another status line on the same input, and print its lines first.
  --after-base64 TEXT
                   The same, for a command in base64url, which needs no quoting.
  --after-shadowed The same, for the status line of the next settings file down.
  --restore DATA   Ignored here: the entry that "cc-ls statusline uninstall" puts back.
  --version        Print the version.
  --help           Print this help.
`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintf(os.Stderr, "cc-statusline: %v (see cc-statusline --help)\n", err)
		os.Exit(2)
	}
}

func run(args []string) error {
	options, version, err := parse(args)
	switch {
	case version:
		_, err = fmt.Println("cc-statusline", host.Version())
		return err
	case errors.Is(err, flag.ErrHelp), err == nil && term.IsTerminal(int(os.Stdin.Fd())):
		_, err = os.Stdout.WriteString(usage)
		return err
	case err != nil:
		return err
	}
	ctx := context.Background()
	if options.After != "" || options.AfterShadowed { // A signal must not leave that command running.
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
	}
	return statusline.Run(ctx, os.Stdin, os.Stdout, options)
}

func parse(args []string) (options statusline.Options, version bool, err error) {
	options.Env = os.Environ()
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&version, "version", false, "")
	flags.BoolVar(&options.JSON, "json", false, "")
	flags.StringVar(&options.After, "after", "", "")
	flags.Func("after-base64", "", func(text string) error {
		command, err := base64.RawURLEncoding.DecodeString(text)
		options.After = string(command)
		return err
	})
	flags.BoolVar(&options.AfterShadowed, "after-shadowed", false, "")
	flags.String("restore", "", "")
	flags.Func("show", "", func(list string) error {
		options.Show = strings.Split(list, ",")
		return nil
	})
	flags.Func("now", "", func(text string) error {
		seconds, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return errors.New("want whole seconds since 1970")
		}
		options.Now = time.Unix(seconds, 0)
		return nil
	})
	err = flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q; the payload goes on stdin", flags.Arg(0))
	}
	return options, version, err
}
