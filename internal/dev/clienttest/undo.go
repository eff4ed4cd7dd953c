package clienttest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// undo undoes each kind of compaction, and resumes the copy by the command that it prints.
func (s *suite) undo() error {
	scenes := []func(*desk){undoManual, undoPartial, undoAutomatic, undoAtTheCeiling}
	if s.Release.Version >= catalog.FirstIdleCompaction {
		scenes = append(scenes, undoIdle)
	}
	if s.Release.Version >= catalog.FirstDeferredIdleCompaction {
		scenes = append(scenes, undoDeferred)
	}
	var faults []error
	for _, scene := range scenes {
		faults = append(faults, s.atDesk(callTool, scene))
	}
	return errors.Join(faults...)
}

const toolPrompt = "Count far. "

// callTool asks for a result so long that the client stores it in a file.
func callTool(request client.Request, reply *client.Reply) {
	if strings.Contains(request.LastText(), toolPrompt) && len(request.Tools) > 0 {
		reply.Tool = "Bash"
		reply.Input = map[string]any{"command": "seq 1 30000"}
	}
}

// lastTurnRequest returns the last request of the last turn.
func (d *desk) lastTurnRequest() request {
	turns, _ := d.sent(0, "")
	if len(turns) == 0 {
		return request{}
	}
	return turns[len(turns)-1]
}

// resumesUndone undoes the session's last compaction. The copy's first request must begin with the
// messages of want, and must not follow another compaction.
func (c *openClient) resumesUndone(want request, what string) {
	d := c.desk
	var undone struct{ ID, Resume string }
	d.check(json.Unmarshal([]byte(d.ccls("undo", c.id, "--format", "json")), &undone))
	if d.failed() {
		return
	}
	var args []string
	for _, word := range shell.Calls(undone.Resume)[0].Args {
		args = append(args, word.Value)
	}
	open := d.openTerminal
	if c.panel != nil {
		open = d.openPanel
	}
	from := d.nextRequest()
	resumed := open(args...)
	got := resumed.turn(firstReplyTokens).Blocks()
	_, summaries := d.sent(from, "")
	d.require(resumed.id == undone.ID && len(summaries) == 0, "%s: the copy compacted again", what)
	for i, block := range want.Blocks() {
		if i >= len(got) || got[i] != block {
			instead := got[min(i, len(got)):]
			d.check(fmt.Errorf("%s: block %d was\n%.600s\nand the copy sends\n%.600q", what, i, block, instead))
		}
	}
	resumed.Close()
	d.report("%s: the copy's first request begins with the same %d blocks", what, len(want.Blocks()))
}

func undoManual(d *desk) {
	c := d.openTerminal()
	c.turn(firstReplyTokens)
	c.turnWith(toolPrompt, 100_000)
	c.turnWith("This one is rewound. ", 110_000)
	c.rewind()
	want := c.turn(120_000)
	d.require(strings.Contains(fmt.Sprint(want.Blocks()), "tool-results"), "no tool result was stored")
	c.compact()
	c.turn(firstReplyTokens)
	c.resumesUndone(want, "/compact, after a rewind")

	want = c.turn(130_000)
	c.compact()
	c.resumesUndone(want, "the second of two")
	c.branch()
	c.resumesUndone(want, "the same from a branch")

	d.closeAll()
	c = d.openTerminal("--resume", c.id, "--fork-session")
	c.turn(firstReplyTokens)
	d.closeAll()
	c.resumesUndone(want, "the same from a closed fork of that")
}

// undoPartial takes the two summaries that /rewind offers, which keep one end of the conversation.
func undoPartial(d *desk) {
	c := d.openTerminal()
	for i, choice := range []string{"Summarize from here", "Summarize up to here"} {
		c.turn(firstReplyTokens)
		c.turn(50_000)
		want := c.turn(60_000)
		c.send("/rewind")
		c.sees("(current)")
		c.press("Up", "Up", "Enter")
		c.sees(choice)
		c.press(slices.Repeat([]string{"Down"}, i+1)...)
		c.sees(choice + ": add context")
		c.compactsAfter(func() { c.press("Enter") })
		c.press("C-u")
		c.turn(firstReplyTokens)
		c.resumesUndone(want, choice)
		c.branch()
		c.resumesUndone(want, "the same from a branch")
	}
}

func undoAutomatic(d *desk) {
	c := d.openTerminal()
	c.turn(firstReplyTokens)
	want := c.turn(fullTokens)
	c.compactsAfter(func() { c.turn(firstReplyTokens) })
	c.resumesUndone(want, "at the threshold, on a prompt")

	c.turn(100_000)
	from := d.nextRequest()
	c.compactsAfter(func() { c.send(fmt.Sprintf("%sReport %d tokens.", toolPrompt, fullTokens)) })
	turns, _ := d.sent(from, toolPrompt)
	d.require(len(turns) > 0, "the tool was never called")
	if !d.failed() {
		c.resumesUndone(turns[0], "at the threshold, within a turn")
		c.undoesInLittleMemory()
	}
}

// undoAtTheCeiling has sizes on both sides of the one from which the client refuses a prompt.
func undoAtTheCeiling(d *desk) {
	for _, tokens := range []int64{174_000, 178_000} {
		c := d.openTerminal("--model", "claude-sonnet-4-6")
		c.turn(firstReplyTokens)
		want := c.turn(tokens)
		c.compactsAfter(func() { c.turn(firstReplyTokens) })
		c.resumesUndone(want, fmt.Sprintf("at %d tokens of a model's 200,000", tokens))
		d.closeAll()
	}
}

func undoIdle(d *desk) {
	c := d.openTerminal()
	want := c.grow()
	c.compactsIdle()
	c.resumesUndone(want, "idle")
}

func undoDeferred(d *desk) {
	c := d.openPanel()
	want := c.grow()
	c.defersIdle()
	c.resumesUndone(want, "deferred, before the next prompt")
	c.compactsAfter(func() { c.turn(firstReplyTokens) })
	c.resumesUndone(want, "deferred, after it")
}

// undoesInLittleMemory puts 100 MB of short turns, the worst for an index, before the session's own.
func (c *openClient) undoesInLittleMemory() {
	const size, limit = 100 << 20, 100_000 // The limit is in KB.
	d := c.desk
	own, err := transcript.Find(filepath.Join(d.Home, ".claude"), c.id, "")
	d.check(err)
	d.check(writeLongTranscript(filepath.Join(filepath.Dir(own), "a-long-one.jsonl"), size, c.transcript()))
	undo := d.command(d.program(), "undo", "a-long-one")
	d.check(undo.Start())
	if d.failed() {
		return
	}
	peak := peakMemory(undo.Process.Pid)
	d.check(undo.Wait())
	d.require(peak > 0 && peak < limit, "undo took %d KB", peak)
	d.report("on a transcript of 100 MB, undo takes %d MB of memory", peak/1000)
}

func writeLongTranscript(path string, size int, end []byte) error {
	const turn = `{"parentUuid":%s,"type":"user","message":{"role":"user","content":"Go on."},"uuid":"%036d"}
{"parentUuid":"%036[2]d","type":"assistant","message":{"role":"assistant","content":"%0400[3]d"},"uuid":"%036[3]d"}
`
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	parent := "null"
	for id := 0; size > 0; id += 2 {
		written, _ := fmt.Fprintf(out, turn, parent, id, id+1) // Flush has the error.
		size -= max(written, 1)
		parent = fmt.Sprintf(`"%036d"`, id+1)
	}
	_, _ = out.WriteString(strings.Replace(string(end), `{"parentUuid":null`, `{"parentUuid":`+parent, 1))
	return errors.Join(out.Flush(), file.Close())
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMemory follows a process until it ends. What wait reports would include this program's own memory.
func peakMemory(pid int) (kilobytes int) {
	for ; ; time.Sleep(2 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		found := highWaterMark.FindSubmatch(status)
		if found == nil {
			return kilobytes
		}
		kilobytes, _ = strconv.Atoi(string(found[1]))
	}
}
