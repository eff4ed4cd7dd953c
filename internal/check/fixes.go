package check

import (
	"fmt"

	"github.com/cc-ls/cc-ls/internal/fix"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/source"
)

// fixAll counts, prints or makes the fixes, once for each file however many links lead to it.
// Each path may have another loader or other namesakes, so a fix must suit them all.
func (r *run) fixAll(checker *lint.Checker, paths []string) {
	fixed := make([]string, len(paths))
	host.InParallel(len(paths), func(i int) { fixed[i] = checker.FixAll(paths[i]) })
	// Following links is slow, and only a text of the same size can be the same file.
	sizes := map[int]bool{}
	for i, path := range paths {
		if text := checker.Text(path); fixed[i] != text {
			sizes[len(text)] = true
		}
	}
	var changes []*change
	byPlace := map[string]*change{}
	for i, path := range paths {
		if !sizes[len(checker.Text(path))] {
			continue
		}
		place := checker.Project.Real(path)
		if byPlace[place] == nil {
			byPlace[place] = &change{text: fixed[i]}
			changes = append(changes, byPlace[place])
		}
		c := byPlace[place]
		if c.paths = append(c.paths, path); c.text != fixed[i] {
			c.text = checker.Text(path)
		}
	}
	for _, c := range changes {
		if c.text != checker.Text(c.paths[0]) {
			r.fixFile(checker, c.paths, c.text)
		}
	}
}

// change is the new text of one file, with the paths that lead to it.
type change struct {
	paths []string
	text  string
}

func (r *run) fixFile(checker *lint.Checker, paths []string, fixed string) {
	name := r.Rel(paths[0])
	if !r.Fix {
		r.report.Fixable++
		if r.Diff != nil {
			fmt.Fprint(r.Diff, fix.Diff(source.Printable(name), checker.Text(paths[0]), fixed))
		}
		return
	}
	if err := fix.Write(paths[0], checker.Text(paths[0]), fixed); err != nil {
		r.failures = append(r.failures, fmt.Errorf("can't fix %s: %w", name, err))
		return
	}
	r.report.Fixed++
	for _, path := range paths {
		file, _, _ := checker.File(path)
		file.Text = fixed
		checker.Update(file)
	}
}
