package main

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/alecthomas/kong"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// sessionCommand is one that a session has as a slash command too.
type sessionCommand interface {
	lines(h host.Host, now time.Time) ([]string, error)
}

// runSlash is /hold and /pin. It returns their output, their help or their error as lines.
func runSlash(h host.Host, name, typed string, now time.Time) []string {
	var command sessionCommand = &holdCommand{}
	args := words(typed)
	if name == "pin" {
		command = &pinCommand{}
		args = pinArguments(typed)
	}
	var said strings.Builder
	parser := kong.Must(command, kong.Name("/"+name), helpTexts(), kong.Writers(&said, &said), kong.Exit(func(int) {}))
	_, err := parser.Parse(args)
	if said.Len() > 0 {
		return strings.Split(strings.TrimSpace(said.String()), "\n")
	}
	var lines []string
	if err == nil {
		lines, err = command.lines(h, now)
	}
	for _, problem := range problemsOf(err) {
		lines = append(lines, "Error: "+problem.Error())
	}
	return lines
}

// pinArguments takes all that follows the flags for the note, exactly as it was typed. A note may
// start with a dash, unless it is one word: that is a mistyped flag.
func pinArguments(typed string) []string {
	var args []string
	rest := strings.TrimSpace(typed)
	for strings.HasPrefix(rest, "-") {
		word, after := cutWord(rest)
		flag, _, hasValue := strings.Cut(word, "=")
		takesValue := flag == "--session" || flag == "--remove"
		isFlag := takesValue || slices.Contains([]string{"--clear", "--help", "-h"}, flag)
		if word == "--" {
			rest = after
			break
		}
		if !isFlag && after != "" {
			break
		}
		args = append(args, word)
		rest = after
		if takesValue && !hasValue && rest != "" {
			word, rest = cutWord(rest)
			args = append(args, word)
		}
	}
	if rest == "" {
		return args
	}
	return append(args, "--", rest)
}

func words(typed string) []string {
	var all []string
	for rest := strings.TrimSpace(typed); rest != ""; {
		var word string
		word, rest = cutWord(rest)
		all = append(all, word)
	}
	return all
}

// cutWord returns the first word, in which quotes may keep spaces, and the text from the next word on.
func cutWord(text string) (word, rest string) {
	var letters strings.Builder
	var quote rune
	for at, letter := range text {
		switch {
		case quote == 0 && unicode.IsSpace(letter):
			return letters.String(), strings.TrimLeftFunc(text[at:], unicode.IsSpace)
		case letter == quote:
			quote = 0
		case quote == 0 && (letter == '"' || letter == '\''):
			quote = letter
		default:
			letters.WriteRune(letter)
		}
	}
	return letters.String(), ""
}
