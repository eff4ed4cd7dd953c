package lint

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/project"
)

// Reconcile refuses the changes that pass the judge one by one, but not together, or not under
// another path to their file. Others are the rest of the files that the client reads, with their text.
func (c *Checker) Reconcile(changes []*Change, others []project.File) {
	safe := slices.DeleteFunc(slices.Clone(changes), func(change *Change) bool { return change.Refusal != "" })
	byFile := map[string][]*Change{}
	sizes := map[int]bool{}
	for _, change := range safe {
		key := c.fileKey(change.File)
		change.Repeats = len(byFile[key]) > 0
		byFile[key] = append(byFile[key], change)
		sizes[len(change.File.Text)] = true
	}
	for i := range others {
		if other := &others[i]; sizes[len(other.Text)] {
			c.askOtherPath(other, byFile[c.fileKey(other)])
		}
	}
	c.refuseContestedNames(safe)
}

// fileKey is the same for all paths to one file. The judge has refused any that has a hard link.
func (c *Checker) fileKey(file *project.File) string { return host.PathKey(c.Snapshot.Real(file.Path)) }

// askOtherPath holds back the change to a file if another path leads to it, which may have another
// loader or other neighbours, and the fixes are not the same there.
func (c *Checker) askOtherPath(other *project.File, alike []*Change) {
	for _, change := range alike {
		if change.File.Path == other.Path {
			continue
		}
		there := c.Fix(other, c.Check(other))
		if there == nil || there.Refusal != "" || there.Text != change.Text {
			otherPath := source.Printable(c.Snapshot.Host.Rel(other.Path))
			change.Refusal = "it is the same file as " + otherPath + ", where the fix is not safe"
		}
	}
}

// refuseContestedNames keeps two files from starting to load under one name in one session.
func (c *Checker) refuseContestedNames(changes []*Change) {
	byName := map[string][]*Change{}
	for _, change := range changes {
		if change.gains != nil {
			name := spelling.Fold(change.gains.Name)
			byName[name] = append(byName[name], change)
		}
	}
	for _, alike := range byName {
		for _, change := range alike {
			if slices.ContainsFunc(alike, func(other *Change) bool { return c.compete(change.File, other.File) }) {
				change.Refusal = nameIsTaken(change.File.Kind, change.gains.Name)
			}
		}
	}
}

func (c *Checker) compete(a, b *project.File) bool {
	dirA := c.Snapshot.SessionOf(a, c.Target.High).Dir
	dirB := c.Snapshot.SessionOf(b, c.Target.High).Dir
	inOneSession := host.Within(dirA, dirB) || host.Within(dirB, dirA)
	return inOneSession && a.Kind.Defines == b.Kind.Defines && !c.Snapshot.SameFile(a.Path, b.Path)
}
