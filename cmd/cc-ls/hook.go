package main

import (
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/session/hook"
)

// runHook is `cc-ls hook`, which the installed hooks run. It never fails, since exit status 2 would
// block the compaction. It goes without the parser of the other commands, which is slow to build.
func runHook(args []string) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintln(os.Stderr, "cc-ls hook:", cause)
		}
	}()
	flags := flag.NewFlagSet("cc-ls hook", flag.ContinueOnError)
	seconds := flags.Int64("now", 0, "count from this Unix time, not from the present")
	if flags.Parse(args) != nil || flags.NArg() > 0 || isTerminal(os.Stdin) {
		const purpose = "cc-ls hook is for Claude Code to run, with an event on stdin."
		fmt.Fprintln(os.Stderr, purpose, "To set that up, run: cc-ls hooks install")
		return
	}
	now := time.Now()
	if *seconds != 0 {
		now = time.Unix(*seconds, 0)
	}
	dir, _ := os.Getwd() // Only a relative CLAUDE_CONFIG_DIR needs it.
	_, _ = os.Stdout.WriteString(hook.Answer(host.Host{Dir: dir, Env: os.Environ()}, os.Stdin, now))
}
