// Package shell reads and writes the commands that Claude Code hands to a shell: sh, or on
// Windows Git Bash or else PowerShell.
package shell

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Word is one word of a command.
type Word struct {
	Span  source.Span
	Value string // Without its quoting.
}

// Call is the part of a command that runs one program.
type Call struct {
	Program Word
	Args    []Word
	Alone   bool // The command runs nothing else.
}

// Calls reads a command as a POSIX shell does, but expands nothing.
func Calls(command string) []Call {
	var calls []Call
	simpleCommands := split(command)
	for _, words := range simpleCommands {
		for len(words) > 0 && isPrefix(words[0].Value) {
			words = words[1:]
		}
		if len(words) > 0 {
			calls = append(calls, Call{words[0], words[1:], len(simpleCommands) == 1})
		}
	}
	return calls
}

// Find returns the command's first call of a program with that name, in any folder.
func Find(command, name string) (Call, bool) {
	for _, call := range Calls(command) {
		written := call.Program.Span.In(command) // A Windows path still has its backslashes there.
		base := strings.Trim(written[strings.LastIndexAny(written, `/\`)+1:], `'"`)
		if base == name || strings.EqualFold(base, name+".exe") {
			return call, true
		}
	}
	return Call{}, false
}

// isPrefix reports whether a word can come before the name of the program.
func isPrefix(value string) bool {
	name, _, assigns := strings.Cut(value, "=")
	return value == "env" || value == "exec" || (assigns && !strings.ContainsAny(name, `/\`))
}

// Flag returns the value of a flag, and its span with the space before it.
func (c Call) Flag(name string) (Word, bool) {
	before := c.Program
	for at, arg := range c.Args {
		if value, joined := strings.CutPrefix(arg.Value, name+"="); joined {
			return Word{source.Span{Start: before.Span.End, End: arg.Span.End}, value}, true
		}
		if arg.Value == name && at+1 < len(c.Args) {
			next := c.Args[at+1]
			return Word{source.Span{Start: before.Span.End, End: next.Span.End}, next.Value}, true
		}
		before = arg
	}
	return Word{}, false
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

// isOperator reports whether a byte ends a simple command. The & of 2>&1 or &>file does not.
func isOperator(command string, at int) bool {
	if command[at] == '&' {
		return !strings.HasSuffix(command[:at], ">") && !strings.HasPrefix(command[at:], "&>")
	}
	return strings.IndexByte(";|()`\n", command[at]) >= 0
}

// split cuts a command into simple commands, and those into words.
func split(command string) [][]Word {
	commands := [][]Word{nil}
	for at := 0; at < len(command); at++ {
		last := len(commands) - 1
		switch {
		case isOperator(command, at):
			commands = append(commands, nil)
		case !isBlank(command[at]):
			next := readWord(command, at)
			commands[last] = append(commands[last], next)
			at = next.Span.End - 1
		}
	}
	return commands
}

func readWord(command string, start int) Word {
	var value strings.Builder
	var inside byte // The quote that is open.
	at := start
	for ; at < len(command); at++ {
		c := command[at]
		if inside == 0 && (isBlank(c) || isOperator(command, at)) {
			break
		}
		switch {
		case inside != 0 && c == inside:
			inside = 0
		case inside == 0 && (c == '\'' || c == '"'):
			inside = c
		case c == '\\' && at+1 < len(command) && escapes(inside, command[at+1]):
			at++
			value.WriteByte(command[at])
		default:
			value.WriteByte(c)
		}
	}
	return Word{source.Span{Start: start, End: at}, value.String()}
}

// escapes reports whether a backslash before next is an escape, inside that quote.
func escapes(inside, next byte) bool {
	return inside == 0 || (inside == '"' && strings.IndexByte("$`\"\\", next) >= 0)
}
