package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Change is what making every certain fix does to a file.
type Change struct {
	File *project.File
	Text string // After the fixes.
	Made []Made
	// Refusal says why the change is not made unasked. It is empty when it may be.
	Refusal string

	// Repeats says that an earlier change is the same one, by another path to the file.
	Repeats bool

	gains *project.Definition // What starts to load, if anything does.
}

// Made is one fix of a Change.
type Made struct {
	Line  int
	Rule  string
	Title string
}

// Rounds returns how often a text is worth reading again, to fix it.
func Rounds(text string) int {
	const fewest, most, bytesToReread = 4, 2 * MaxDiagnostics, 2 << 20
	return min(max(bytesToReread/(len(text)+1), fewest), most)
}

// Fix makes all the certain fixes of a file, and judges the result once. It returns nil when there
// is none. Found is the file's diagnostics. Pass changes through Reconcile before they are made.
func (c *Checker) Fix(file *project.File, found []Diagnostic) *Change {
	change := &Change{File: file, Text: file.Text}
	// A fix can bring another mistake to light, as a key that is respelled has its value read.
	for rounds := Rounds(file.Text); change.apply(found); rounds-- {
		if rounds == 0 {
			change.Refusal = "the file has too many mistakes to fix in one run"
			return change
		}
		found = c.Check(file.With(change.Text))
	}
	if change.Text == file.Text {
		return nil
	}
	if refusal := c.judge(change); refusal != "" {
		change.Refusal = secret.In(file.Text).Scrub(refusal)
	}
	return change
}

// apply makes the certain fixes that don't touch each other, and reports whether that changes the text.
func (change *Change) apply(found []Diagnostic) bool {
	var edits []source.Edit
	for i := range found {
		d := &found[i]
		fix := d.CertainFix()
		if fix == nil || touch(fix.Edits, edits) {
			continue
		}
		edits = append(edits, fix.Edits...)
		line := 1 + strings.Count(change.Text[:d.Span.Start], "\n")
		change.Made = append(change.Made, Made{line, d.Rule, fix.Title})
	}
	if edits == nil {
		return false
	}
	before := change.Text
	change.Text = source.Apply(before, edits)
	return change.Text != before
}

func touch(some, others []source.Edit) bool {
	for _, a := range some {
		for _, b := range others {
			if a.Span.Start <= b.Span.End && b.Span.Start <= a.Span.End {
				return true
			}
		}
	}
	return false
}

// judge returns why a change must not be made unasked, or "". It has three clauses, and no others.
// The first two must hold at both ends of the target, and on the release that its users will update to.
func (c *Checker) judge(change *Change) string {
	fixed := change.File.With(change.Text)
	versions := []catalog.Version{c.Target.High, c.Target.Low, max(c.Target.High, catalog.Newest)}
	for _, v := range slices.Compact(versions) {
		trial := c.newTrial(change.File, fixed, v)
		if refusal := trial.whyHarmful(); refusal != "" {
			return refusal
		}
		if refusal := trial.whyNotClean(); refusal != "" {
			return refusal
		}
		if trial.before.Name == "" {
			change.gains = c.Snapshot.Define(fixed, v)
		}
	}
	return c.whyNotOurs(change.File)
}

// trial is a file before and after its fixes, as a client of one version reads them.
type trial struct {
	// checker has none of the author's configuration: a mistake that is silenced still has its effect.
	checker       *Checker
	file, fixed   *project.File
	before, after *project.Parsed
}

func (c *Checker) newTrial(file, fixed *project.File, v catalog.Version) *trial {
	bare := *c
	bare.Config = &config.Config{}
	bare.Target = config.Target{Low: v, High: v, Source: c.Target.Source}
	bare.showsAll = true
	return &trial{&bare, file, fixed, file.Parse(v), fixed.Parse(v)}
}
