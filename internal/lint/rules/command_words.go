package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// commandWord is a word of a call, as it is written.
type commandWord struct {
	text string
	in   *jsontree.Value
	span source.Span
}

// plainCalls returns the calls of a command in which each must work, and else none.
func (c *commandPass) plainCalls() [][]commandWord {
	text := c.ForShell()
	var call []commandWord
	if text == nil {
		if !c.NoShell() {
			return nil
		}
		for _, word := range c.Words() {
			call = append(call, commandWord{word.Text, word, source.Span{End: len(word.Text)}})
		}
		return [][]commandWord{call}
	}
	outline := script.OutlineOf(text.Text)
	if !outline.IsChain {
		return nil
	}
	calls := make([][]commandWord, len(outline.Calls))
	for i, spans := range outline.Calls {
		for _, span := range spans {
			calls[i] = append(calls[i], commandWord{span.In(text.Text), text, span})
		}
	}
	return calls
}

// checkWords judges the paths of a command that lead to no script that we can follow.
func checkWords(c *commandPass) {
	for _, call := range c.plainCalls() {
		texts := make([]string, len(call))
		for i, word := range call {
			texts[i] = word.text
		}
		target, runsFile := script.FindTarget(texts)
		if runsFile {
			checkStart(c, call[target.Index])
		}
		for i, word := range call {
			isPlace := i > 0 && slices.Contains([]string{"cd", "--directory", "--project"}, texts[i-1])
			if isPlace || (i == 0 && script.IsInterpreter(word.text)) {
				checkMachinePath(c, strings.Trim(word.text, `"'`), c.at(word.in, word.span))
			}
			if len(c.runs) == 0 && !slices.Contains([]string{"echo", "printf"}, texts[0]) {
				checkSplit(c, word)
			}
		}
	}
}

const folderVariable = `(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)`

var (
	// The variable is in single quotes, is written for cmd.exe, or has no slash after it. Or a ~ is in quotes.
	wrongForShell = lazy.Regexp(`^'\$` + folderVariable + `\b|^"?%` + folderVariable + `%|` +
		`^"?\$\{?` + folderVariable + `\}?"?\.claude/|^["']~/`)
	wrongForArgs   = lazy.Regexp(`^\$` + folderVariable + `/|^["']\$\{?` + folderVariable + `\b`)
	unquotedFolder = lazy.Regexp(`^\$(?:` + folderVariable + `\b|\{` + folderVariable + `\})`)
)

// checkStart is for a script's path that starts with a variable, written so that it leads to no folder.
func checkStart(c *commandPass, word commandWord) {
	hasShell := c.ForShell() != nil
	wrong := wrongForArgs
	if hasShell {
		wrong = wrongForShell
	}
	match := wrong().FindStringSubmatch(word.text)
	if match == nil || c.Runner == catalog.ServerRunner || !c.Follows {
		return
	}
	c.broken("start", lint.Diagnostic{
		Span:     c.at(word.in, word.span),
		Severity: lint.Error,
		Message: c.fails("") + ": written like this, the path leads nowhere; start it with " +
			anchor(cmp.Or(strings.Join(match[1:], ""), script.Home), !hasShell),
	})
}

func checkSplit(c *commandPass, word commandWord) {
	match := unquotedFolder().FindStringSubmatch(word.text)
	if match == nil || c.ForShell() == nil {
		return
	}
	variable := source.Span{Start: word.span.Start, End: word.span.Start + len(match[0])}
	reportUnquoted(c, match[1]+match[2], word.in, quoteEdit(word.in, variable, `"`))
}
