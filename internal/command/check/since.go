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

// past is what the earlier commits had. By the path that a file has now, it lists its diagnostics in each.
type past map[string][][]*described

// checkPast checks the commit that NewSince names, as far as it bears on these results. During a merge
// into that commit, what the other side had is old too.
func (r *run) checkPast(now *lint.Checker, paths []string, results []checked) (past, error) {
	if r.NewSince == "" {
		return nil, nil
	}
	merged := project.MergingInto(r.Host, now.Snapshot.Root, r.NewSince)
	r.report.Merging = r.report.Merging || len(merged) > 0
	had := past{}
	for _, revision := range append([]string{r.NewSince}, merged...) {
		if err := r.checkCommit(had, revision, now, paths, results); err != nil {
			return nil, fmt.Errorf("--new-since: %w", err)
		}
	}
	return had, nil
}

// checkCommit adds what one commit had.
func (r *run) checkCommit(had past, revision string, now *lint.Checker, paths []string, results []checked) error {
	then, done, err := project.OpenCommit(now.Snapshot, revision)
	if err != nil {
		return err
	}
	defer done()

	faulty := filesOf(slices.DeleteFunc(slices.Clone(results), func(result checked) bool {
		return len(result.found) == 0 || result.Kind == catalog.Config
	}))
	for _, file := range faulty {
		if then.NotInClone(file.Path) {
			return fmt.Errorf("this partial clone lacks %s as it was; git diff --stat %s fetches it",
				r.Rel(file.Path), revision)
		}
	}
	if len(faulty) == 0 {
		return nil
	}

	// Today's configuration says what to report, so that a file which is no longer ignored keeps its old
	// findings. But the commit keeps its own version: a change of that can break a file.
	target := then.Config().Choose(r.Target, func() config.Target { return now.Target })
	files := r.pastFiles(then, paths)
	checker := rules.NewChecker(then.WithLoose(files), now.Config, target)

	earlier := earlierSelves(faulty, files, now.Snapshot)
	for _, file := range faulty {
		if self := earlier[file.Path]; self != nil {
			found := describe(checker.Snapshot, checked{File: self, found: checker.Check(self)})
			had[file.Path] = append(had[file.Path], found)
		}
	}
	return nil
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
func (p past) newIn(snapshot *project.Snapshot, file checked) (fresh []lint.Diagnostic) {
	if p[file.Path] == nil {
		return file.found
	}
	now := describe(snapshot, file)
	for _, before := range p[file.Path] {
		markOld(now, before)
	}
	for _, d := range now {
		if !d.isOld {
			fresh = append(fresh, d.Diagnostic)
		}
	}
	return fresh
}
