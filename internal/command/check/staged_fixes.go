package check

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

// fixWorkTree fixes the work tree's copies of staged files, and notes in the results what became of
// each. The index is the user's to change, so it still has the mistakes.
func (r *run) fixWorkTree(staged *lint.Checker, candidates, results []checked) {
	onDisk := *staged
	onDisk.Snapshot = project.Open(r.Host, staged.Snapshot.Root)
	onDisk.Config = onDisk.Snapshot.Config() // What is written is the work tree, so its configuration has a say too.
	onDisk.Target = onDisk.Config.Choose(r.Target, r.installed)
	brokenConfig := onDisk.BrokenConfig()
	stays := map[string]string{}
	var copies []project.File
	for _, candidate := range candidates {
		file, found := onDisk.Snapshot.Load(*candidate.File)
		switch {
		case brokenConfig != "":
			stays[candidate.Path] = r.Rel(brokenConfig) + " has a mistake in the work tree"
		case onDisk.Ignores(candidate.Path):
			stays[candidate.Path] = "it is ignored in the work tree"
		case !found || withLineFeeds(file.Text) != withLineFeeds(candidate.Text):
			stays[candidate.Path] = "the file has changes that are not staged"
		default: // The fix is meant for the commit, so it must be safe among the staged files too.
			stays[candidate.Path] = refusalOf(staged.Fix(candidate.File, candidate.found))
		}
		if stays[candidate.Path] == "" {
			copies = append(copies, file)
		}
	}
	onDisk.Snapshot = onDisk.Snapshot.WithLoose(copies)
	before := checkAll(&onDisk, copies)
	for _, after := range r.fix(&onDisk, before, before) {
		isUnchanged := slices.ContainsFunc(copies, func(file project.File) bool {
			return file.Path == after.Path && file.Text == after.Text
		})
		stays[after.Path] = after.stays
		if !isUnchanged {
			stays[after.Path] = "the fix is in the work tree, but not staged; git add the file"
		}
	}
	for i := range results {
		results[i].stays = stays[results[i].Path]
	}
}

func refusalOf(change *lint.Change) string {
	if change == nil {
		return ""
	}
	return change.Refusal
}

// withLineFeeds undoes what core.autocrlf does to a file that is checked out.
func withLineFeeds(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
