package ide

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// stop marks a tab stop in a text. The first one is the cursor.
const stop = "‸"

// author writes one file by completion alone, in an editor that has snippets.
type author struct {
	t *testing.T
	Document
	checker  *lint.Checker
	seen     map[string]bool // The places that have been explored.
	accepted int
}

func TestEveryCompletionLeadsToAValidFile(t *testing.T) {
	project := layOut(t, map[string]string{
		".claude-plugin/plugin.json":      `{"name": "kit"}`,
		".claude/agents/other.md":         "---\nname: other\ndescription: Another.\n---\n",
		".claude/skills/pdf/SKILL.md":     "---\ndescription: Reads PDFs.\n---\n",
		"home/.claude/output-styles/a.md": "---\nname: Terse\n---\n",
		".mcp.json":                       `{"mcpServers": {"db": {"command": "db"}}}`,
	})
	for _, kind := range catalog.Kinds {
		if kind.Syntax == catalog.PlainText {
			continue // It has no keys.
		}
		t.Run(kind.Noun, func(t *testing.T) {
			t.Parallel()
			target := config.Target{Low: testedClient, High: testedClient}
			file := project.Classify(filepath.Join(project.Root, examplePath(kind.Places[0])))
			file.Kind = kind
			a := &author{
				t:        t,
				Document: Document{File: file, Snapshot: project, Target: target},
				checker:  rules.NewChecker(project, project.Config(), target),
				seen:     map[string]bool{},
			}
			start := a.begin()
			a.explore(start)
			// Again from each key that the author has typed, with its colon.
			offered, _ := a.complete(start)
			for _, key := range offered {
				if key.Kind == KeyCompletion {
					key.Edit.New = strings.SplitAfter(key.Edit.New, ":")[0] + " " + stop
					key.Snippet = ""
					a.explore(accept(start, key))
				}
			}
			if kind == catalog.Settings { // On a new line of a list, with no comma yet.
				clear(a.seen)
				a.explore(`{"permissions": {"allow": ["Read"` + "\n" + stop + "\n" + `"Edit"]}}`)
			}
			if a.accepted == 0 {
				t.Error("nothing was offered")
			}
			t.Logf("%d completions", a.accepted)
		})
	}
}

func examplePath(place catalog.Place) string {
	path := map[catalog.Layout]string{
		catalog.OneFile: place.Path, catalog.NameEnding: "a" + place.Path,
		catalog.MarkdownTree: place.Path + "/a.md", catalog.SkillFolders: place.Path + "/a/" + catalog.SkillFile,
	}[place.Layout]
	if place.In == catalog.ClaudeFolder {
		return ".claude/" + path
	}
	return path
}

// begin returns a file with all that is required, and the cursor where a further key can go.
func (a *author) begin() string {
	if a.isMarkdown() {
		a.explore(stop)
		return strings.Replace(a.finish(stop, "text"), "\n---", "\n"+stop+"\n---", 1)
	}
	empty := "{" + stop + "}"
	requiresKey := slices.ContainsFunc(a.Kind.Root.Fields, func(f *catalog.Field) bool { return f.Required })
	if a.Kind.Names == nil && !requiresKey {
		return empty
	}
	a.explore(empty)
	closing := "}"
	if a.Kind.Names != nil {
		closing = "}}"
	}
	return strings.TrimSuffix(a.finish(empty, "./a"), closing) + "\n" + stop + closing
}

// explore accepts each completion at the cursor in turn, and goes on from every place that is new.
func (a *author) explore(text string) {
	completions, c := a.complete(text)
	place := placeOf(c)
	if len(completions) == 0 || a.seen[place] {
		return
	}
	a.seen[place] = true
	for _, completion := range completions {
		a.accepted++
		next := accept(text, completion)
		a.expectValid(next)
		a.expectValidAfterTyping(text, completion)
		for ; strings.Contains(next, stop); next = a.step(next, "text") {
			a.explore(next)
		}
	}
}

// expectValidAfterTyping types the start of an offer first: bare, after a quote, and between the
// two quotes that an editor puts. Where the offer is still made, it must be as good.
func (a *author) expectValidAfterTyping(text string, wanted Completion) {
	start := wanted.Label[:min(2, len(wanted.Label))]
	ways := []string{start + stop}
	before := text[:strings.Index(text, stop)]
	if !a.isMarkdown() && strings.Count(before, `"`)%2 == 0 {
		ways = append(ways, `"`+start+stop, `"`+start+stop+`"`)
	}
	for _, way := range ways {
		typed := strings.Replace(text, stop, way, 1)
		completions, _ := a.complete(typed)
		at := slices.IndexFunc(completions, func(c Completion) bool { return c.Label == wanted.Label })
		switch {
		case at < 0 && way == ways[0] && wanted.Kind != SnippetCompletion:
			a.t.Errorf("%s is no longer offered in %s", wanted.Label, typed)
		case at >= 0 && accept(typed, completions[at]) != accept(text, wanted):
			a.expectValid(accept(typed, completions[at]))
		}
	}
}

// placeOf is equal for two cursors at which the same may be written.
func placeOf(c *cursor) string {
	if c == nil {
		return ""
	}
	variant := ""
	if len(c.field.Variants) > 0 {
		variant = c.holder.valueOf(c.field.Fields[0].Name)
	}
	return fmt.Sprint(*c.field, c.holder.text, c.node.role, variant)
}

func (a *author) complete(text string) ([]Completion, *cursor) {
	a.Text = strings.ReplaceAll(text, stop, "")
	return a.Complete(strings.Index(text, stop)), a.cursorForTyping(strings.Index(text, stop))
}

var (
	suggestion = regexp.MustCompile(`\$\{\d+:([^}]*)\}`)
	tabStop    = regexp.MustCompile(`\$\d+`)
)

// accept inserts a completion as editors do, and keeps its suggestions.
func accept(text string, completion Completion) string {
	text = strings.Replace(text, stop, "", 1)
	edits := []source.Edit{completion.Edit}
	if completion.Snippet != "" {
		line := source.LineAt(text, completion.Edit.Span.Start)
		indent := text[line.Start:min(skipBlanks(text, line.Start), completion.Edit.Span.Start)]
		relative := (&Document{File: project.File{Text: text}}).WithoutIndent(completion)
		expanded := tabStop.ReplaceAllString(suggestion.ReplaceAllString(relative, "$1"), stop)
		edits[0].New = strings.NewReplacer("\n", "\n"+indent, `\$`, "$").Replace(expanded)
	}
	if completion.Comma != nil {
		edits = slices.Insert(edits, 0, *completion.Comma)
	}
	return source.Apply(text, edits)
}

// step fills the first tab stop: with a key that is required, with the first completion, or by typing.
func (a *author) step(text, words string) string {
	completions, c := a.complete(text)
	for _, completion := range completions {
		if c == nil || completion.Kind != KeyCompletion {
			break
		}
		key := catalog.Find(keysOf(c.field, c.holder.valueOf), completion.Label)
		if key != nil && key.Required {
			return accept(text, completion)
		}
	}
	switch {
	case len(completions) > 0:
		return accept(text, completions[0])
	case c == nil:
	case len(c.field.Variants) > 0 && !a.isMarkdown(): // This variant has no further key.
		return strings.Replace(strings.Replace(text, ", "+stop, stop, 1), stop, "", 1)
	case c.field.Forbids != "":
		words = "name"
	case c.field.Type == catalog.URL:
		words = "http://localhost/a"
	case c.field.Type == catalog.Integer, c.field.Type == catalog.Number:
		words = "1"
		if c.field.Min != nil {
			words = fmt.Sprintf("%.0f", max(c.field.Min.At, 1))
		}
	}
	return strings.Replace(text, stop, words, 1)
}

func (a *author) finish(text, words string) string {
	for strings.Contains(text, stop) {
		text = a.step(text, words)
	}
	return text
}

// expectValid fills the tab stops. What free text must say is the author's business, so one sample must do.
func (a *author) expectValid(text string) {
	var failure string
	for _, words := range []string{"text", "200000", "1", "sonnet", "1h", "http://localhost/a", "./a", "Read"} {
		file := a.File
		file.Text = a.finish(text, words)
		found := a.checker.Check(&file)
		at := slices.IndexFunc(found, func(d lint.Diagnostic) bool { return d.Severity == lint.Error })
		failsCheck := func(flaw document.Flaw) bool { return flaw.Cause == document.FailsCheck }
		if at < 0 || slices.ContainsFunc(file.Parse(testedClient).Flaws, failsCheck) {
			return
		}
		failure = cmp.Or(failure, file.Text+"\n"+found[at].Message)
	}
	a.t.Error(failure)
}
