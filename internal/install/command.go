package install

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/source"
)

// Program is the name of the status-line program.
const Program = "cc-statusline"

// word is one word of a shell command.
type word struct {
	span  source.Span
	value string // Without its quoting.
}

// invocation is the part of a shell command that runs cc-statusline.
type invocation struct {
	program word
	args    []word
	alone   bool // The command runs nothing else.
}

// Recognise reports whether a statusLine command runs cc-statusline, and returns the program's
// path as it is written there, quotes and all.
func Recognise(command string) (program string, ok bool) {
	found, ok := findInvocation(command)
	return found.program.span.In(command), ok
}

func findInvocation(command string) (invocation, bool) {
	simpleCommands := split(command)
	for _, words := range simpleCommands {
		for len(words) > 0 && isPrefix(words[0].value) {
			words = words[1:]
		}
		if len(words) > 0 && namesProgram(words[0].span.In(command)) {
			return invocation{words[0], words[1:], len(simpleCommands) == 1}, true
		}
	}
	return invocation{}, false
}

// isPrefix reports whether a word can come before the name of the program.
func isPrefix(value string) bool {
	name, _, assigns := strings.Cut(value, "=")
	return value == "env" || value == "exec" || (assigns && !strings.ContainsAny(name, `/\`))
}

// namesProgram looks at the word as written, where a Windows path still has its backslashes.
func namesProgram(written string) bool {
	name := strings.Trim(written[strings.LastIndexAny(written, `/\`)+1:], `'"`)
	return name == Program || strings.EqualFold(name, Program+".exe")
}

// flag returns the value of a flag, and its span with the space before it.
func (i invocation) flag(name string) (word, bool) {
	before := i.program
	for at, arg := range i.args {
		if value, joined := strings.CutPrefix(arg.value, name+"="); joined {
			return word{source.Span{Start: before.span.End, End: arg.span.End}, value}, true
		}
		if arg.value == name && at+1 < len(i.args) {
			next := i.args[at+1]
			return word{source.Span{Start: before.span.End, End: next.span.End}, next.value}, true
		}
		before = arg
	}
	return word{}, false
}

const (
	blanks    = " \t\r"
	operators = ";&|()`\n"
)

// split cuts a POSIX shell command into simple commands, and those into words. It expands nothing.
func split(command string) [][]word {
	commands := [][]word{nil}
	for at := 0; at < len(command); at++ {
		switch last := len(commands) - 1; {
		case strings.IndexByte(operators, command[at]) >= 0:
			commands = append(commands, nil)
		case strings.IndexByte(blanks, command[at]) < 0:
			next := readWord(command, at)
			commands[last] = append(commands[last], next)
			at = next.span.End - 1
		}
	}
	return commands
}

func readWord(command string, start int) word {
	var value strings.Builder
	var inside byte // The quote that is open.
	at := start
	for ; at < len(command) && (inside != 0 || strings.IndexByte(blanks+operators, command[at]) < 0); at++ {
		switch c := command[at]; {
		case inside != 0 && c == inside:
			inside = 0
		case inside == 0 && (c == '\'' || c == '"'):
			inside = c
		case c == '\\' && at+1 < len(command) && (inside == 0 || (inside == '"' && strings.IndexByte("$`\"\\", command[at+1]) >= 0)):
			at++
			value.WriteByte(command[at])
		default:
			value.WriteByte(c)
		}
	}
	return word{source.Span{Start: start, End: at}, value.String()}
}

// quote returns text as one word of a POSIX shell.
func quote(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:"
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
