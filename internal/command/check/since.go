package check

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// past is what a commit had: each file with its diagnostics, by the path that the file has now.
type past map[string]checked

// checkPast checks the commit that NewSince names, as far as it bears on these results.
func (r *run) checkPast(now *lint.Checker, paths []string, results []checked) (past, error) {
	if r.NewSince == "" {
		return nil, nil
	}
	then, done, err := project.OpenCommit(r.Host, now.Snapshot.Root, r.NewSince)
	if err != nil {
		return nil, fmt.Errorf("--new-since: %w", err)
	}
	defer done()

	faulty := filesOf(slices.DeleteFunc(slices.Clone(results), func(result checked) bool {
		return len(result.found) == 0 || result.Kind == catalog.Config
	}))
	for _, file := range faulty {
		if then.NotInClone(file.Path) {
			return nil, fmt.Errorf("--new-since: this partial clone lacks %s as it was; git diff --stat %s fetches it",
				r.Rel(file.Path), r.NewSince)
		}
	}
	if len(faulty) == 0 {
		return nil, nil
	}

	// Today's configuration says what to report, so that a file which is no longer ignored keeps its old
	// findings. But the commit keeps its own version: a change of that can break a file.
	target := then.Config().Choose(r.Target, func() config.Target { return now.Target })
	files := r.pastFiles(then, paths)
	checker := rules.NewChecker(then.WithLoose(files), now.Config, target)

	earlier := earlierSelves(faulty, files, now.Snapshot)
	had := past{}
	for _, file := range faulty {
		if self := earlier[file.Path]; self != nil {
			had[file.Path] = checked{File: self, found: checker.Check(self)}
		}
	}
	return had, nil
}

// pastFiles returns the whole project of a commit, since a named file may have come from anywhere in it.
func (r *run) pastFiles(then *project.Snapshot, paths []string) []project.File {
	var files []project.File
	for _, path := range paths {
		named, _ := then.Scan(r.place(path)) // What the commit lacks has no past.
		files = append(files, named...)
	}
	files = append(files, then.LoadAll(then.Discover(then.Root))...)
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file project.File) bool {
		key := host.PathKey(file.Path)
		isRepeated := seen[key]
		seen[key] = true
		return isRepeated
	})
}

// earlierSelves returns, by each file's path, the file that it was: at that path, or under another name.
func earlierSelves(files, pastFiles []project.File, now *project.Snapshot) map[string]*project.File {
	selves := map[string]*project.File{}
	var gone, added []*project.File
	for i := range pastFiles {
		file := &pastFiles[i]
		selves[file.Path] = file
		if _, err := now.Read(file.Path); err != nil {
			gone = append(gone, file)
		}
	}
	for i := range files {
		if selves[files[i].Path] == nil {
			added = append(added, &files[i])
		}
	}
	for file, before := range renames(added, gone) {
		selves[file.Path] = before
	}
	return selves
}

// newIn returns the diagnostics that a file did not have before.
func (p past) newIn(file checked) []lint.Diagnostic {
	before, existed := p[file.Path]
	if !existed {
		return file.found
	}
	return unmatched(file, before)
}
