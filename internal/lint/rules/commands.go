package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/launch"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

// commandPass is one command of a file. The rules on commands share it, so that each is parsed once.
type commandPass struct {
	*lint.Pass
	*project.Command
	runs    []launch.Run
	own     *script.Survey // Of the command's own text. Nil when no shell that we read is given it.
	scripts []surveyed
	found   *repeats
}

// surveyed is a script that a command runs.
type surveyed struct {
	*script.Survey
	run  launch.Run
	path string
}

func checkCommands(p *lint.Pass) {
	var found repeats
	for _, command := range p.Snapshot.Commands(p.File, p.Document) {
		c := &commandPass{Pass: p, Command: &command, found: &found}
		if isRefused(c) {
			continue
		}
		c.follow()
		for _, run := range c.runs {
			checkScript(c, run)
			checkScriptPath(c, run)
		}
		checkWords(c)
		checkOwnPrograms(c)
		checkEmptyVariables(c)
		checkDecisions(c)
	}
	found.report(p)
}

func (c *commandPass) follow() {
	c.runs = c.Runs()
	if text := c.ForShell(); text != nil {
		c.own = script.OfCommand(text.Text)
	}
	if c.Event == nil {
		return
	}
	for _, run := range c.runs {
		path := c.Target(run.Path)
		if path == "" {
			continue
		}
		if survey := c.Snapshot.Survey(path); survey != nil {
			c.scripts = append(c.scripts, surveyed{survey, run, path})
		}
	}
}

// at returns where a part of a value's text stands in the file.
func (c *commandPass) at(value *jsontree.Value, part source.Span) source.Span {
	span, _ := value.Locate(c.Text, part)
	return span
}

// atRun returns the word that names a script.
func (c *commandPass) atRun(run launch.Run) source.Span { return c.at(run.In, run.Span) }

// showPath quotes a path for a message. Of a long one it keeps the end, which has the file's name.
func showPath(p *lint.Pass, path string) string {
	const longest = 58
	shown := []rune(p.Snapshot.Show(path))
	if len(shown) > longest {
		return source.Quote("…" + string(shown[len(shown)-longest:]))
	}
	return source.Quote(string(shown))
}

// inScript points from a diagnostic into a script.
func inScript(s surveyed, span source.Span, note string) []lint.Related {
	return []lint.Related{{Path: s.path, Span: span, Message: note}}
}

// rewrite returns the fix that edits a value's text. It is never certain, since it switches something on.
func (c *commandPass) rewrite(title string, value *jsontree.Value, edits ...source.Edit) []lint.Fix {
	text := source.Apply(value.Text, edits)
	written := jsontree.Quote(text)
	if c.File.IsMarkdown() && !strings.ContainsAny(text, "'\n") {
		written = "'" + text + "'"
	}
	return edit(title, value.Span, written, false)
}
