package script

import (
	"path"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
)

var (
	// After most flags, or a space, the CR is no part of a name. A shell takes it for one more flag.
	brokenFirstLine = lazy.Regexp(`^#! ?((\S*/env +)?[^\s-]\S*|\S*/(ba|da|z)?sh +-[a-z]+)\r\n`)
	brokenKeyword   = lazy.Regexp(`(?m)^[ \t]*(fi|done|esac)\r$`)
	shellFirstLine  = lazy.Regexp(`^#!.*\b(ba|da|z)?sh\b`)
)

// LacksFirstLine reports whether a script is in another language than the shell's, and doesn't start
// by naming it. Run by its path, it is given to the shell.
func LacksFirstLine(name, text string) bool {
	if strings.HasPrefix(text, "#!") || strings.TrimSpace(text) == "" {
		return false
	}
	return slices.Contains([]string{".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb"}, path.Ext(name))
}

// BreaksOnCRLF reports whether its line endings keep a script from running on Linux and macOS.
// Via is the program that reads it, or "" when it is run by its path.
func BreaksOnCRLF(text, via string) bool {
	if !strings.Contains(text, "\r\n") {
		return false
	}
	if via == "" && brokenFirstLine().MatchString(text) {
		return true
	}
	isForShell := IsShell(via) || (via == "" && shellFirstLine().MatchString(text))
	return isForShell && brokenKeyword().MatchString(text)
}
