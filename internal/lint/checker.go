package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Checker runs checks on the files of one snapshot. It keeps nothing, and may be used concurrently.
type Checker struct {
	Checks   []Check
	Snapshot *project.Snapshot
	Config   *config.Config
	Target   config.Target
	// Alongside are the other projects of the run, in which the user's own files load too.
	Alongside []*project.Snapshot

	showsAll bool // No comment silences a diagnostic.
}

// Ignores reports whether the configuration leaves a path unchecked.
func (c *Checker) Ignores(path string) bool {
	below, inProject := host.Below(c.Snapshot.Root, path)
	return inProject && c.Config.Ignores(below)
}

// BrokenConfig returns the configuration file that has a mistake, or "". With one, even which files
// to leave alone is in doubt.
func (c *Checker) BrokenConfig() string {
	for _, file := range c.Snapshot.ConfigFiles() {
		if len(c.diagnose(&file)) > 0 {
			return file.Path
		}
	}
	return ""
}

// Check returns what is wrong with a file, in the order of the text.
func (c *Checker) Check(file *project.File) []Diagnostic {
	if c.Ignores(file.Path) && file.Kind != catalog.Config {
		return nil
	}
	found := c.diagnose(file)
	if len(found) > 0 {
		present(file, found, file.Parse(c.Target.High).Document)
	}
	return found
}

// diagnose checks a file on each version of the target.
func (c *Checker) diagnose(file *project.File) []Diagnostic {
	on := func(v catalog.Version) []Diagnostic { return c.runPass(file, v) }
	runs := []versionRun{{c.Target.High, c.Target.High, on(c.Target.High)}}
	if low := c.Target.Low; low != c.Target.High {
		runs = splitVersions(versionRun{low, low, on(low)}, runs[0], on)
	}
	found := mergeVersions(runs, c.Target)
	slices.SortStableFunc(found, byPlace)
	return found
}

func (c *Checker) runPass(file *project.File, v catalog.Version) []Diagnostic {
	parsed := file.Parse(v)
	if file.Err != nil || !file.Opened(v) {
		unread := &document.Problem{Cause: document.Unread}
		parsed = &project.Parsed{Document: &document.Document{
			Kind:    file.Kind,
			Version: v,
			Text:    file.Text,
			Problem: unread,
		}}
	}
	p := &Pass{
		Document: parsed.Document,
		File:     file,
		Parsed:   parsed,
		Snapshot: c.Snapshot,
		Config:   c.Config,
		Known:    c.Target.Known(),
		showsAll: c.showsAll,
	}
	for _, check := range c.Checks {
		if slices.Contains(check.Kinds, file.Kind) {
			p.rule = check.Rule
			check.Run(p)
		}
	}
	return p.settled()
}

func byPlace(a, b Diagnostic) int {
	return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Rule, b.Rule))
}

// present readies diagnostics for people. Their spans point into the document's text, which for a
// UTF-16 file is not what was saved.
func present(file *project.File, found []Diagnostic, read *document.Document) {
	text := read.Text
	secrets := secret.In(text[:quotableEnd(read, found)])
	for i := range found {
		d := &found[i]
		d.Message = secrets.Scrub(d.Message)
		for j := range d.Fixes {
			d.Fixes[j].Title = secrets.Scrub(d.Fixes[j].Title)
		}
		for j := range d.Related {
			d.Related[j].Message = secrets.Scrub(d.Related[j].Message)
		}
		if text != file.Text {
			placeByLine(d, text)
		}
	}
}

// quotableEnd returns how far into a file its messages may quote. A prompt can be long, and mistakes are seldom in it.
func quotableEnd(read *document.Document, found []Diagnostic) int {
	if read.Header.End == 0 {
		return len(read.Text)
	}
	end := read.Header.End
	for i := range found {
		end = max(end, source.NextLine(read.Text, found[i].Span.End))
	}
	return end
}

// placeByLine gives the line in the message, since spans and edits would miss in what was saved.
func placeByLine(d *Diagnostic, text string) {
	line := 1 + strings.Count(text[:d.Span.Start], "\n")
	d.Message = fmt.Sprintf("line %d of this UTF-16 file: %s", line, d.Message)
	d.Span = source.Span{}
	d.Fixes = nil
	d.Related = nil
}
