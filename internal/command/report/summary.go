package report

import (
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Summary says in a few lines what was checked and found, and for which client.
func (r *Report) Summary() string {
	lines := []string{r.verdict()}
	kinds := r.kinds()
	if len(kinds) > 0 {
		lines = append(lines, "Checked "+source.All(kinds))
	}
	if len(r.PassedOver) > 0 {
		lines = append(lines, "Passed over "+someOf(r.PassedOver)+": not a kind of file that cc-ls checks")
	}
	if len(r.Displaced) > 0 {
		cause := "with a " + catalog.MainFile + " that doesn't import it, Claude Code never loads such a file"
		lines = append(lines, "Passed over "+someOf(r.Displaced)+": "+cause)
	}
	if len(r.Loose) > 0 {
		lines = append(lines, "Claude Code doesn't load "+someOf(r.Loose)+" from there, but from .claude or a plugin")
	}
	if r.Old > 0 {
		old := source.Count(r.Old, "old problem")
		holder := source.Printable(r.NewSince)
		if r.Merging {
			holder += " or the merged branch"
		}
		lines = append(lines, "Left out "+old+" that "+holder+" has too")
	}
	if r.Ignored > 0 {
		lines = append(lines, "Ignored "+source.Count(r.Ignored, "file")+", as "+config.FileName+" says")
	}
	if r.Unfetched > 0 {
		lines = append(lines, "Could not read "+source.Count(r.Unfetched, "file")+" that this partial clone lacks")
	}
	if len(r.Fixed) > 0 {
		lines = append(lines, "Fixed "+source.Count(len(r.Fixed), "file"))
	}
	if r.Fixable > 0 {
		files := source.Count(r.Fixable, "file")
		if r.MoreFixable {
			files = "at least " + files
		}
		lines = append(lines, "cc-ls check --fix has fixes for "+files)
	}
	return strings.Join(lines, ".\n") + "."
}

func (r *Report) verdict() string {
	var counts, targets []string
	novelty := ""
	if r.NewSince != "" {
		novelty = "new "
	}
	for _, severity := range []lint.Severity{lint.Error, lint.Warning} {
		n := r.Count(severity)
		if n > 0 {
			counts = append(counts, source.Count(n, novelty+severity.String()))
		}
	}
	for _, target := range r.Targets {
		targets = append(targets, fmt.Sprintf("%v (%s)", target, target.Source))
	}
	verdict := "No " + novelty + "problems in " + source.Count(r.Files, "file")
	switch {
	case r.Files == 0 && r.Ignored+r.Unfetched > 0:
		verdict = "No files checked"
	case r.Files == 0:
		verdict = "No Claude Code files found"
	case len(counts) > 0:
		verdict = source.All(counts) + " in " + source.Count(r.Files, "file")
	case len(r.Loose) > 0:
		verdict = source.Count(len(r.Loose), "file") + " never loaded, and no other " + novelty + "problem in " +
			source.Count(r.Files, "file")
	}
	if len(targets) > 0 {
		verdict += ", for Claude Code " + source.All(targets)
	}
	return verdict
}

// kinds counts the files under each noun, in the catalog's order.
func (r *Report) kinds() []string {
	var nouns, counts []string
	byNoun := map[string]int{}
	for _, kind := range catalog.Kinds {
		if r.Kinds[kind] > 0 && byNoun[kind.Noun] == 0 {
			nouns = append(nouns, kind.Noun)
		}
		byNoun[kind.Noun] += r.Kinds[kind]
	}
	for _, noun := range nouns {
		head, use, hasUse := strings.Cut(noun, " for ") // "2 files for --agents"
		head = source.Count(byNoun[noun], head)
		if hasUse {
			head += " for " + use
		}
		counts = append(counts, head)
	}
	return counts
}

func someOf(paths []string) string {
	const most = 3
	if len(paths) > most+1 {
		paths = append(paths[:most:most], source.Thousands(len(paths)-most)+" more")
	}
	return source.Printable(source.All(paths))
}
