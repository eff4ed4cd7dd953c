package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/command/sessions"
	"github.com/cc-ls/cc-ls/internal/session/hook"
)

// runHook is `cc-ls hook`, which the hooks and the plugin run. It never fails, since exit status 2 would
// block the compaction. It goes without the parser of the other commands, which is slow to build.
func runHook(args []string) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintln(os.Stderr, "cc-ls hook:", cause)
		}
	}()
	flags := flag.NewFlagSet("cc-ls hook", flag.ContinueOnError)
	flags.Usage = func() {}
	seconds := flags.Int64("now", 0, "")
	if flags.Parse(args) != nil || flags.NArg() > 0 || isTerminal(os.Stdin) {
		const purpose = "cc-ls hook is for Claude Code to run, with an event on stdin."
		fmt.Fprintln(os.Stderr, purpose, "To set that up, run: cc-ls install")
		return
	}
	now := time.Now()
	if *seconds != 0 {
		now = time.Unix(*seconds, 0)
	}
	dir, _ := os.Getwd() // Only a relative CLAUDE_CONFIG_DIR needs it.
	const limit = 16 << 20
	input, _ := io.ReadAll(io.LimitReader(os.Stdin, limit)) // Part of an event gets no answer.
	_, _ = os.Stdout.WriteString(answerEvent(host.Host{Dir: dir, Env: os.Environ()}, string(input), now))
}

func answerEvent(h host.Host, input string, now time.Time) string {
	event, isPlugin := sessions.ParsePluginEvent(input)
	if !isPlugin {
		return hook.Answer(h, input, now)
	}
	answer, err := event.Answer(h, now, runSlash)
	if err != nil {
		printError(os.Stderr, err)
		return ""
	}
	return answer
}
