package check

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/base/userfile"
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

// mostTried is how many files a plain check tries to fix, only to say that --fix would help.
const mostTried = 16

func (r *run) onlyCounts() bool { return !r.Fix && r.Diff == nil }

// fixAll counts, prints or makes the fixes. It returns the results for the files as they then are.
func (r *run) fixAll(checker *lint.Checker, results []checked, before past) []checked {
	candidates := withCertainFixes(checker.Snapshot, results, before)
	if r.Staged && r.Fix {
		r.fixWorkTree(checker, candidates, results)
		return results
	}
	return r.fix(checker, candidates, results)
}

// fix changes those of the results that are candidates.
func (r *run) fix(checker *lint.Checker, candidates, results []checked) []checked {
	if r.onlyCounts() && len(candidates) > mostTried {
		candidates = candidates[:mostTried]
		r.report.MoreFixable = true
	}
	changes := make([]*lint.Change, len(candidates))
	host.InParallel(len(candidates), func(i int) { changes[i] = checker.Fix(candidates[i].File, candidates[i].found) })
	changes = slices.DeleteFunc(changes, func(change *lint.Change) bool { return change == nil })
	if len(changes) == 0 {
		return results
	}
	checker.Reconcile(changes, r.readByClient(checker.Snapshot, results))

	fixedBefore := len(r.report.Fixed)
	stays := map[string]string{}
	for _, change := range changes {
		if change.Refusal == "" && !change.Repeats {
			r.take(change)
		}
		stays[change.File.Path] = change.Refusal
	}
	if len(r.report.Fixed) > fixedBefore {
		results = r.checkAgain(checker, results)
	}
	for i := range results {
		results[i].stays = stays[results[i].Path]
	}
	return results
}

func withCertainFixes(snapshot *project.Snapshot, results []checked, before past) (candidates []checked) {
	isCertain := func(d lint.Diagnostic) bool { return d.CertainFix() != nil }
	for _, result := range results {
		if !slices.ContainsFunc(result.found, isCertain) {
			continue
		}
		if slices.ContainsFunc(before.newIn(snapshot, result), isCertain) {
			candidates = append(candidates, result)
		}
	}
	return candidates
}

// readByClient returns the files through which a fix may reach the client: those that were checked,
// and the rest of the project's and the user's. A mere count is not worth that search.
func (r *run) readByClient(snapshot *project.Snapshot, results []checked) []project.File {
	files := filesOf(results)
	if r.onlyCounts() {
		return files
	}
	others := append(snapshot.Discover(snapshot.Root), snapshot.DiscoverUsers()...)
	return append(files, snapshot.LoadAll(others)...)
}

func filesOf(results []checked) []project.File {
	files := make([]project.File, len(results))
	for i, result := range results {
		files[i] = *result.File
	}
	return files
}

// take makes, prints or counts one change.
func (r *run) take(change *lint.Change) {
	file := change.File
	name := r.Rel(file.Path)
	if !r.Fix {
		r.report.Fixable++
		if r.Diff != nil {
			fmt.Fprint(r.Diff, userfile.Diff(source.Printable(name), file.Text, change.Text))
		}
		return
	}
	if err := userfile.Write(file.Path, file.Text, change.Text); err != nil {
		r.failures = append(r.failures, fmt.Errorf("can't fix %s: %w", name, err))
		change.Refusal = "the file could not be written"
		return
	}
	r.report.Fixed = append(r.report.Fixed, report.FixedFile{Path: r.name(file.Path), Made: change.Made})
}

// checkAgain gives the checker a snapshot of the files as they now are, and checks the same ones.
func (r *run) checkAgain(checker *lint.Checker, results []checked) []checked {
	snapshot := project.Open(r.Host, checker.Snapshot.Root)
	files := snapshot.LoadAll(filesOf(results))
	checker.Snapshot = snapshot.WithLoose(files)
	return checkAll(checker, files)
}
