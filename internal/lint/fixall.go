package lint

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/source"
)

// Each attempt at a fix reads the file again, so a large file gets few of them.
const (
	fewestAttempts = 4
	mostAttempts   = 2 * maxDiagnostics
	bytesToReread  = 2 << 20
)

// FixAll returns the text of a file with every certain fix made that gives the client nothing new to
// run or allow. It checks again after each round, so no fix meets a stale position. A file that would
// take too many attempts stays as it is, so that a second run changes nothing either.
func (c *Checker) FixAll(path string) string {
	original := c.files[path]
	if len(original.own) == 0 || c.Ignores(path) {
		return original.Text
	}
	attempts := min(max(bytesToReread/(len(original.Text)+1), fewestAttempts), mostAttempts)
	current := original
	for pending := c.certainEdits(current); len(pending) > 0; attempts-- {
		if attempts == 0 {
			return original.Text
		}
		changed := current.File
		changed.Text, pending = source.Apply(current.Text, pending[0]), pending[1:]
		if changed.Text == current.Text || !c.isSafe(current, changed.Text) {
			continue
		}
		next := c.check(changed)
		if c.takesName(next) {
			break
		}
		current, pending = next, c.certainEdits(next)
	}
	return current.Text
}

// certainEdits returns the changes to try, in order: all the fixes that don't touch each other, and then each alone.
func (c *Checker) certainEdits(file *checked) [][]source.Edit {
	var together []source.Edit
	var alone [][]source.Edit
	for _, d := range c.finish(file.File, slices.Clone(file.own)) {
		if at := slices.IndexFunc(d.Fixes, func(fix Fix) bool { return fix.Certain }); at >= 0 {
			edits := d.Fixes[at].Edits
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

func touchesAny(e source.Edit, others []source.Edit) bool {
	return slices.ContainsFunc(others, func(other source.Edit) bool {
		return e.Span.Start <= other.Span.End && other.Span.Start <= e.Span.End
	})
}

// isSafe judges a change at both ends of the target, and on the client that its users will update to.
func (c *Checker) isSafe(file *checked, fixed string) bool {
	versions := slices.Compact([]catalog.Version{c.Target.Low, c.Target.High, max(c.Target.High, catalog.Newest)})
	return !slices.ContainsFunc(versions, func(v catalog.Version) bool { return !isSafeChange(file.File, fixed, v) })
}

// takesName reports whether a fixed file now competes for a name that another file had to itself.
func (c *Checker) takesName(fixed *checked) bool {
	key, _ := fixed.nameKey()
	_, hadIt := slices.BinarySearch(c.byName[key], fixed.Path)
	return len(c.byName[key]) > 0 && !hadIt
}
