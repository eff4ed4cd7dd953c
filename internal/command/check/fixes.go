package check

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/base/userfile"
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

// change is the new text of one file, with the paths that lead to it.
type change struct {
	paths        []string
	before, text string
	stays        string // Why the file is left as it is after all.
}

// changesByStart finds a change by how its file starts, since hashing every prompt whole takes long.
type changesByStart map[string][]*change

func startOf(text string) string { return text[:min(len(text), 512)] }

// fixAll counts, prints or makes the fixes, once for each file however many links lead to it.
// It returns, by path, why a file with fixes was left as it is.
func (r *run) fixAll(checker *lint.Checker, paths []string) map[string]string {
	found, realRoot := make([]*change, len(paths)), checker.Project.Real(checker.Project.Root)
	host.InParallel(len(paths), func(i int) {
		if before, fixed := checker.Text(paths[i]), r.fixedText(checker, paths[i]); fixed != before {
			found[i] = &change{[]string{paths[i]}, before, fixed, r.linksElsewhere(checker, realRoot, paths[i])}
		}
	})
	var changes []*change
	byStart := changesByStart{}
	for _, c := range slices.DeleteFunc(found, func(c *change) bool { return c == nil }) {
		alike := byStart[startOf(c.before)]
		at := slices.IndexFunc(alike, func(other *change) bool {
			return other.text == c.text && checker.Project.SameFile(other.paths[0], c.paths[0])
		})
		if at >= 0 {
			alike[at].paths = append(alike[at].paths, c.paths[0])
		} else {
			changes, byStart[startOf(c.before)] = append(changes, c), append(alike, c)
		}
	}
	if len(changes) > 0 {
		r.askOtherPaths(checker, byStart)
	}
	left, byFolder := map[string]string{}, map[string]string{}
	for _, c := range changes {
		folder := filepath.Dir(c.paths[0])
		if _, asked := byFolder[folder]; !asked {
			byFolder[folder] = r.belongsElsewhere(checker, folder)
		}
		if c.stays = cmp.Or(c.stays, byFolder[folder]); c.stays == "" {
			r.fixFile(checker, c)
		}
		for _, path := range c.paths {
			left[path] = c.stays
		}
	}
	return left
}

func (r *run) onlyCounts() bool { return !r.Fix && r.Diff == nil }

func (r *run) fixedText(checker *lint.Checker, path string) string {
	if r.onlyCounts() {
		return checker.FixFirst(path)
	}
	return checker.FixAll(path)
}

// askOtherPaths holds back a change that doesn't suit every path to its file, checked or not.
// Each may have another loader or other namesakes.
func (r *run) askOtherPaths(checker *lint.Checker, byStart changesByStart) {
	snapshot := checker.Project
	var files []project.File
	if len(r.Paths) > 0 && !r.onlyCounts() { // A mere count is not worth a walk of the project.
		files = snapshot.ScanProject(snapshot.Root)
	}
	if user := r.ConfigDir(); user != "" && !r.onlyCounts() && host.Exists(user) {
		files = append(files, snapshot.ScanProject(user)...)
	}
	for _, path := range checker.Paths() {
		file, _, _ := checker.File(path)
		files = append(files, file)
	}
	other := lint.New(snapshot, checker.Config, checker.Target)
	for _, file := range files {
		for _, c := range byStart[startOf(file.Text)] {
			if c.before != file.Text || slices.Contains(c.paths, file.Path) || !snapshot.SameFile(c.paths[0], file.Path) {
				continue
			}
			if other.Update(file); r.fixedText(other, file.Path) != c.text {
				c.stays = "it is the same file as " + source.Printable(r.Rel(file.Path)) + ", where the fix is not safe"
			}
		}
	}
}

// linksElsewhere says why not to write through a link: its target is ignored, another's, or another kind of file.
func (r *run) linksElsewhere(checker *lint.Checker, realRoot, path string) string {
	snapshot := checker.Project
	real := snapshot.Real(path)
	// The root itself may be reached through a link.
	if below, within := host.Below(realRoot, real); within {
		real = filepath.Join(snapshot.Root, below)
	}
	if real == path {
		return ""
	}
	file, _, _ := checker.File(path)
	target, err := snapshot.ClassifyNamed(real)
	isAnother := target.Kind != nil && target.Kind.IsAgent() != file.Kind.IsAgent()
	var why string
	switch {
	case project.IsInPackage(real) && !project.IsInPackage(path):
		why = "which a package manager owns"
	case checker.Ignores(real), errors.Is(err, project.ErrOtherKind), isAnother && snapshot.Classify(real).Kind != nil:
		why = "which is ignored or is another kind of file"
	case r.leavesProject(snapshot, path, real):
		why = "outside this project; name the file to fix it"
	default:
		return ""
	}
	return "it is a link to " + source.Printable(r.Rel(real)) + ", " + why
}

// leavesProject reports whether a link leads a fix to a file that nobody asked about. The user's own
// files may lie anywhere, as among dotfiles.
func (r *run) leavesProject(snapshot *project.Project, path, real string) bool {
	if !host.Within(snapshot.Root, path) || host.Within(snapshot.Root, real) {
		return false
	}
	isNamed := slices.ContainsFunc(r.Paths, func(named string) bool { return host.SamePath(r.Abs(named), path) })
	return !isNamed && (r.ConfigDir() == "" || !host.Within(r.ConfigDir(), path))
}

// belongsElsewhere says why not to write in a repository inside this one, whose configuration we have not applied.
func (r *run) belongsElsewhere(checker *lint.Checker, folder string) string {
	inner := project.Open(r.Host, project.Root(r.Host, folder))
	if host.SamePath(inner.Root, checker.Project.Root) || !inner.Exists(inner.ConfigPath()) {
		return ""
	}
	return source.Printable(r.Rel(inner.ConfigPath())) + " applies to this file; run cc-ls in that folder"
}

func (r *run) fixFile(checker *lint.Checker, c *change) {
	name := r.Rel(c.paths[0])
	if !r.Fix {
		r.report.Fixable++
		if r.Diff != nil {
			fmt.Fprint(r.Diff, userfile.Diff(source.Printable(name), c.before, c.text))
		}
		return
	}
	if err := userfile.Write(c.paths[0], c.before, c.text); err != nil {
		r.failures, c.stays = append(r.failures, fmt.Errorf("can't fix %s: %w", name, err)), "the file could not be written"
		return
	}
	r.report.Fixed++
	for _, path := range c.paths {
		file, _, _ := checker.File(path)
		checker.Update(file.With(c.text))
	}
}

// explainLeftovers says, for each of the findings that has a fix, why --fix has not made it.
func explainLeftovers(checker *lint.Checker, path string, findings []report.Finding, fileStays string) {
	for i := range findings {
		if f := &findings[i]; len(f.Fixes) > 0 && f.Severity >= lint.Warning {
			f.NotFixed = cmp.Or(checker.WhyNotFixed(path, f.Diagnostic), fileStays, "the file has too many mistakes to fix in one run")
		}
	}
}
