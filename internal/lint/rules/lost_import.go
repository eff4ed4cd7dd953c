package rules

import (
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/imports"
	"github.com/cc-ls/cc-ls/internal/claude/pattern"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var lostImport = &Rule{
	Name:    "lost-import",
	Summary: "An `@path` in `CLAUDE.md` or a rule brings in nothing.",
	Help: "Claude Code drops such an import without a word. A path starts in the folder of the file that has it, " +
		"stands between spaces, takes no quotes, and has `\\ ` for a space. Imports go four files deep, take " +
		"only known kinds of text file, and are not seen in code or directly below an HTML tag.\n\n" +
		"`@team`, `@types/node` and a file that git ignores are not reported. To name a file without " +
		"importing it, put it in backticks.",
	Example: Example{
		Path:       ".claude/CLAUDE.md",
		Wrong:      "@docs/style.md\n",
		Right:      "@../docs/style.md\n",
		BesidePath: "docs/style.md",
		BesideText: "Use tabs.\n",
	},
	kinds: kindsWhere(func(kind *catalog.Kind) bool { return kind.Imports }),
	run:   checkImports,
}

// lostFile is a mention that was meant as an import, and brings in nothing.
type lostFile struct {
	from     *project.Instruction
	span     source.Span // In that file, from the @.
	name     string      // As it is written.
	cause    string      // With its cure. Those with one cause are one mistake.
	severity lint.Severity
	edit     *source.Edit
}

func checkImports(p *lint.Pass) {
	if !hasOwnImports(p) {
		return
	}
	reached := p.Snapshot.Imports(p.File, p.Version)
	judge := newImportJudge(p, reached)
	var lost []lostFile
	for _, file := range reached {
		if file.Fate == project.Sent {
			lost = append(lost, judge.lostFrom(file)...)
		}
	}
	checkImportedRules(p, reached)
	// A folder that has moved loses many files at once.
	for len(lost) > 0 {
		first := lost[0]
		isSame := func(other lostFile) bool { return other.from == first.from && other.cause == first.cause }
		same := slices.DeleteFunc(slices.Clone(lost), func(other lostFile) bool { return !isSame(other) })
		reportLostFiles(p, same)
		lost = slices.DeleteFunc(lost, isSame)
	}
}

// hasOwnImports is false for a file that is not read, and for a link to a file that is checked by its own name.
func hasOwnImports(p *lint.Pass) bool {
	if p.File.Err != nil || !p.File.Opened(p.Version) || p.Snapshot.IsDisplaced(p.File.Path, p.Version) {
		return false
	}
	real := filepath.Join(p.Snapshot.ImportBase(p.File.Path), filepath.Base(p.Snapshot.Real(p.File.Path)))
	return host.SamePath(real, p.File.Path) || !isCheckedForImports(p, real)
}

func isCheckedForImports(p *lint.Pass, path string) bool {
	file := p.Snapshot.Classify(path)
	return file.Kind != nil && file.Kind.Imports && file.Opened(p.Version) && host.Within(p.Snapshot.Root, path)
}

const mostRelatedImports = 20

func reportLostFiles(p *lint.Pass, same []lostFile) {
	slices.SortStableFunc(same, func(a, b lostFile) int { return int(b.severity) - int(a.severity) })
	first := same[0]
	d := lint.Diagnostic{Span: first.span, Severity: first.severity, Effect: lint.Ignored}
	var names []string
	fix := lint.Fix{Title: "Make each an import"}
	for _, each := range same {
		if each.edit != nil {
			fix.Edits = append(fix.Edits, *each.edit)
		}
		if !slices.Contains(names, each.name) {
			names = append(names, each.name)
		}
	}
	d.Message = "Claude Code doesn't import " + fewOf(names)
	if len(fix.Edits) == 1 {
		fix.Title = "Change to " + source.Quote(fix.Edits[0].New)
	}
	elsewhere := same[1:]
	switch {
	case first.from.From != nil:
		d.Span = firstHop(first.from)
		d.Message += " from " + p.Snapshot.Show(first.from.Path)
		elsewhere = same
	case fix.Edits != nil:
		d.Fixes = []lint.Fix{fix}
	}
	for _, each := range elsewhere[:min(len(elsewhere), mostRelatedImports)] {
		d.Related = append(d.Related, lint.Related{Path: each.from.Path, Span: each.span, Message: "a lost import"})
	}
	d.Message += ": " + first.cause
	p.Report(d)
}

// firstHop returns the import, in the checked file, that leads to another.
func firstHop(file *project.Instruction) source.Span {
	for file.From.From != nil {
		file = file.From
	}
	mentions := file.From.Mentions
	at := slices.IndexFunc(mentions, func(m imports.Mention) bool { return m.At == file.At })
	return source.Span{Start: file.At, End: mentions[at].Paths[0].Span.End}
}

var tooFar = "it follows imports only " + strconv.Itoa(catalog.MaxImportHops) + " files deep; import it from here"

// checkImportedRules finds the rules that are meant for some files, and that every session gets by an import.
func checkImportedRules(p *lint.Pass, reached []*project.Instruction) {
	dir := filepath.Dir(p.File.Path)
	isAtRoot := dir == p.Snapshot.Root || dir == filepath.Join(p.Snapshot.Root, ".claude")
	if p.Kind != catalog.Instructions || !isAtRoot {
		return
	}
	var found repeats
	for _, each := range reached {
		if each.From == nil || each.Fate != project.Sent {
			continue
		}
		file := p.Snapshot.Classify(each.Path)
		if file.Kind != catalog.Rule || !pattern.Waits(file.With(each.Text).Parse(p.Version).Document) {
			continue
		}
		found.add(invalidPaths.Name, "imported", lint.Diagnostic{
			Span:     firstHop(each),
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message: "this import sends " + showPath(p, each.Path) + ` in every session, whatever its "paths" say; ` +
				"remove it, or put it in backticks",
		})
	}
	found.report(p)
}
