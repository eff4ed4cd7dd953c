package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint/fix"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Each attempt at a fix reads the file again, so a large file gets few of them.
const (
	fewestAttempts = 4
	mostAttempts   = 2 * maxDiagnostics
	bytesToReread  = 2 << 20
	mostFollowUps  = 3
)

func attemptsFor(text string) int {
	return min(max(bytesToReread/(len(text)+1), fewestAttempts), mostAttempts)
}

// FixAll returns the text of a file with every certain fix made that the guard allows. It checks
// again after each round, so no fix meets a stale position. A file that would take too many
// attempts stays as it is, so that a second run changes nothing either. It may be called for
// several files at once.
func (c *Checker) FixAll(path string) string { return c.fix(path, true) }

// FixFirst is FixAll up to its first change. That is enough to tell whether FixAll has one, and far quicker.
func (c *Checker) FixFirst(path string) string { return c.fix(path, false) }

func (c *Checker) fix(path string, all bool) string {
	original := c.files[path]
	if len(original.own) == 0 || c.Ignores(path) || c.ConfigHasMistake() {
		return original.Text
	}
	attempts := attemptsFor(original.Text)
	current := original
	for pending := changesToTry(current.own); len(pending) > 0; attempts-- {
		if attempts == 0 {
			return original.Text
		}
		switch fixed, refusal := c.try(current, pending[0]); {
		case refusal != nil:
			pending = pending[1:]
		case !all:
			return fixed
		default:
			current = c.check(current.With(fixed))
			pending = changesToTry(current.own)
		}
	}
	return current.Text
}

// ConfigHasMistake reports whether the configuration can't be relied on, so that even which files to leave alone is in doubt.
func (c *Checker) ConfigHasMistake() bool {
	if file := c.files[c.Project.ConfigPath()]; file != nil && file.Err != nil {
		return true
	}
	return len(c.Config.Mistakes) > 0 || slices.ContainsFunc(c.Config.Rules, func(set config.RuleLevel) bool {
		_, err := FindRule(set.Rule)
		return err != nil
	})
}

// try makes edits, and while the guard refuses the result, the fixes that those bring to light:
// a key that is respelled may have a value that needs a fix too.
func (c *Checker) try(file *checked, edits []source.Edit) (string, *fix.Refusal) {
	change := fix.Change{File: file.File, Fixed: file.Text, Target: c.Target, Siblings: func() []project.File { return c.siblings(file.File) }}
	var refusal *fix.Refusal
	for range 1 + mostFollowUps {
		change.Fixed, change.Edited = source.Apply(change.Fixed, edits), moved(change.Edited, edits)
		if change.Fixed == file.Text {
			return "", &fix.Refusal{Cause: fix.ChangesNothing}
		}
		if refusal = fix.Judge(change); refusal == nil {
			return change.Fixed, nil
		}
		revealed := slices.DeleteFunc(c.check(file.With(change.Fixed)).own, func(d Diagnostic) bool {
			return slices.ContainsFunc(file.own, func(old Diagnostic) bool { return old.Message == d.Message })
		})
		followUps := changesToTry(revealed)
		if followUps == nil {
			break
		}
		edits = followUps[0]
	}
	return "", refusal
}

// moved returns where some offsets, and the new text of some edits, are once those are made.
func moved(offsets []int, edits []source.Edit) []int {
	offsets = slices.Clone(offsets)
	for _, e := range edits {
		if e.New != "" {
			offsets = append(offsets, e.Span.Start)
		}
	}
	for i, at := range offsets {
		for _, e := range edits {
			if e.Span.Start < at {
				offsets[i] += len(e.New) - (min(e.Span.End, at) - e.Span.Start)
			}
		}
	}
	return offsets
}

// changesToTry returns all the certain fixes that don't touch each other, and then each alone.
func changesToTry(found []Diagnostic) [][]source.Edit {
	var together []source.Edit
	var alone [][]source.Edit
	for _, d := range found {
		if edits := d.certainEdits(); edits != nil {
			alone = append(alone, edits)
			if !slices.ContainsFunc(edits, func(e source.Edit) bool { return touchesAny(e, together) }) {
				together = append(together, edits...)
			}
		}
	}
	if len(alone) < 2 {
		return alone
	}
	return slices.Insert(alone, 0, together)
}

func (d *Diagnostic) certainEdits() []source.Edit {
	if at := slices.IndexFunc(d.Fixes, func(fix Fix) bool { return fix.Certain }); at >= 0 {
		return d.Fixes[at].Edits
	}
	return nil
}

func touchesAny(e source.Edit, others []source.Edit) bool {
	return slices.ContainsFunc(others, func(other source.Edit) bool {
		return e.Span.Start <= other.Span.End && other.Span.Start <= e.Span.End
	})
}

var refusalPhrases = map[fix.Cause]string{
	fix.HasConflict:    "the file has a merge conflict",
	fix.StopsLoading:   "the file would stop loading",
	fix.StopsStarting:  "the result might not start",
	fix.SwitchesOn:     "that would switch on NAME, which is for you to decide",
	fix.SwitchesOff:    "that would switch off NAME, which is for you to decide",
	fix.GivesTool:      "the agent would gain the tool NAME",
	fix.GivesEveryTool: "the agent would gain every tool",
	fix.LoadsWithout:   "the file would then load without the NAME that it seems meant to have",
	fix.ChangesNothing: "Claude Code would still drop it",
	fix.TakesName:      "another agent has the name NAME",
	fix.NobodyCanRun:   "then nobody could run it",
	fix.Renames:        "the name NAME would no longer choose this style",
	fix.NeedsRelease:   "Claude Code reads that key only from release NAME",
	fix.ReadsAsProse:   "Claude Code would give the agent every tool that the line names, even one that it rules out",
}

// WhyNotFixed says why FixAll leaves a mistake that has a fix. It is empty when the guard has nothing against the fix.
func (c *Checker) WhyNotFixed(path string, d Diagnostic) string {
	edits := d.certainEdits()
	if edits == nil {
		return "cc-ls can't be sure that you meant this: " + strings.ToLower(d.Fixes[0].Title[:1]) + d.Fixes[0].Title[1:]
	}
	if _, refusal := c.try(c.files[path], edits); refusal != nil {
		return strings.Replace(refusalPhrases[refusal.Cause], "NAME", source.Quote(refusal.Name), 1)
	}
	return ""
}
