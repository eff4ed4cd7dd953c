package rules

import (
	"cmp"
	"slices"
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

// show quotes a path for a message. Of a long one it keeps the end, which has the file's name.
func (c *commandPass) show(path string) string {
	const longest = 58
	shown := []rune(c.Snapshot.Show(path))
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

// repeats gathers the findings of a file, so that a mistake which is repeated is one diagnostic.
type repeats struct {
	causes []string
	groups [][]lint.Diagnostic
}

// add takes a finding. Those of one rule, cause and severity are the same mistake.
func (r *repeats) add(rule *Rule, cause string, d lint.Diagnostic) {
	d.Rule = rule.Name
	cause = rule.Name + " " + cause + " " + d.Severity.String()
	at := slices.Index(r.causes, cause)
	if at < 0 {
		at = len(r.causes)
		r.causes = append(r.causes, cause)
		r.groups = append(r.groups, nil)
	}
	r.groups[at] = append(r.groups[at], d)
}

func (r *repeats) report(p *lint.Pass) {
	for _, group := range r.groups {
		slices.SortStableFunc(group, func(a, b lint.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
		group = slices.CompactFunc(group, func(a, b lint.Diagnostic) bool { return a.Span == b.Span })
		first := group[0]
		for _, other := range group[1:min(len(group), lint.MaxDiagnostics)] {
			note := other.Message
			if note == first.Message {
				note = "here too"
			}
			first.Related = append(first.Related, lint.Related{Path: p.File.Path, Span: other.Span, Message: note})
			joinFixes(first.Fixes, other.Fixes)
		}
		if len(group) > 1 {
			first.Message += " (and " + source.Count(len(group)-1, "more place") + ")"
		}
		p.Report(first)
	}
}

// joinFixes has the first fix make the edits of another too, where they are of other values.
func joinFixes(first, others []lint.Fix) {
	if len(first) == 0 || len(others) == 0 {
		return
	}
	for _, next := range others[0].Edits {
		if !slices.ContainsFunc(first[0].Edits, func(made source.Edit) bool { return made.Span == next.Span }) {
			first[0].Edits = append(first[0].Edits, next)
		}
	}
}
