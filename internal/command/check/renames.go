package check

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/project"
)

// leastShared is the share of their bytes, in whole lines, that two texts need to be one file, as in git.
const leastShared = 0.5

// pair is a file that was added, and one that is gone which it may have been.
type pair struct {
	now, before *project.File
	likeness    float64
}

// renames pairs files that were added with those that are gone, the most alike first. Git can't be
// asked: it sees no file that is moved but not staged.
func renames(added, gone []*project.File) map[*project.File]*project.File {
	pairs := alikePairs(added, gone)
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })

	found := map[*project.File]*project.File{}
	taken := map[*project.File]bool{}
	for _, p := range pairs {
		if found[p.now] == nil && !taken[p.before] {
			found[p.now] = p.before
			taken[p.before] = true
		}
	}
	return found
}

func alikePairs(added, gone []*project.File) []pair {
	holders := map[string][]int{} // By line, the files that are gone and had it.
	sizes := make([]int, len(gone))
	for i, file := range gone {
		lines := distinctLines(file.Text)
		sizes[i] = sizeOf(lines...)
		for _, line := range lines {
			holders[line] = append(holders[line], i)
		}
	}

	var pairs []pair
	for _, file := range added {
		lines := distinctLines(file.Text)
		size := sizeOf(lines...)
		shared := make([]int, len(gone))
		for _, line := range lines {
			for _, i := range holders[line] {
				shared[i] += sizeOf(line)
			}
		}
		for i, before := range gone {
			likeness := float64(shared[i]) / float64(max(size, sizes[i]))
			if likeness < leastShared {
				continue
			}
			if filepath.Base(file.Path) == filepath.Base(before.Path) {
				likeness += 0.001 // Enough to decide between copies.
			}
			pairs = append(pairs, pair{file, before, likeness})
		}
	}
	return pairs
}

func sizeOf(lines ...string) (size int) {
	for _, line := range lines {
		size += len(line) + len("\n")
	}
	return size
}

// distinctLines returns each line of a text once, without its spaces. There is always one.
func distinctLines(text string) []string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
