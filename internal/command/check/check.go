// Package check is the check command: paths in, a report out.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// Options says what to check, and what to do with the fixes.
type Options struct {
	Paths         []string // None means the project, unless User is set. "-" is Stdin.
	User          bool     // Check the user's own folder too.
	Stdin         io.Reader
	StdinFilename string
	Target        *config.Target // Nil unless the user names one.
	Staged        bool
	NewSince      string // When set, what this commit has too is left out.
	OnlyProblems  bool   // Leave out info and hints.
	ForCodeHost   bool   // Find each file's real place in its repository.
	Fix           bool
	Diff          io.Writer // When set, the fixes are printed here.
}

// Run checks all that it can. The error says what it couldn't do; the report holds the rest.
func Run(h host.Host, options Options) (*report.Report, error) {
	r := run{
		Host:      h,
		Options:   options,
		installed: sync.OnceValue(func() config.Target { return config.Detect(h) }),
		report:    report.Report{Kinds: map[*catalog.Kind]int{}, NewSince: options.NewSince},
		done:      map[string]bool{},
		located:   map[lint.Related]report.Location{},
	}
	if len(options.Paths) == 0 && !options.User {
		r.project(project.Root(h, h.Dir), nil, nil)
	}

	var roots []string
	byRoot := map[string][]string{}
	for _, path := range r.arguments() {
		root := project.Root(h, r.place(path))
		key := host.PathKey(root)
		if byRoot[key] == nil {
			roots = append(roots, root)
		}
		byRoot[key] = append(byRoot[key], path)
	}
	for _, root := range roots {
		r.project(root, byRoot[host.PathKey(root)], roots)
	}
	return &r.report, errors.Join(r.failures...)
}

type run struct {
	host.Host
	Options
	installed func() config.Target
	report    report.Report
	failures  []error
	done      map[string]bool // One project may lie within another, as the user's folder does in the home folder.
	located   map[lint.Related]report.Location
}

// place returns the absolute path that an argument stands for.
func (r *run) place(argument string) string {
	if argument == stdinArgument {
		argument = cmp.Or(r.StdinFilename, stdinName)
	}
	// The shell may have come to the working folder through a link.
	spelled := r.Getenv("PWD")
	below, isBelow := host.Below(spelled, r.Abs(argument))
	if isBelow && filepath.IsAbs(argument) && host.SameFile(spelled, r.Dir) {
		return r.Abs(below)
	}
	return r.Abs(argument)
}

// checked is a file with its diagnostics.
type checked struct {
	*project.File
	found []lint.Diagnostic
	// stays says why --fix leaves the file as it is, though it has certain fixes.
	stays string
}

// project checks the paths that lie in one project. Roots are those of all the projects that were named.
func (r *run) project(root string, paths, roots []string) {
	snapshot := project.Open(r.Host, root)
	if r.Staged {
		staged, done, err := project.OpenStaged(r.Host, root)
		if err != nil {
			r.failures = append(r.failures, err)
			return
		}
		defer done()
		snapshot = staged
	}
	cfg := snapshot.Config()
	target := cfg.Choose(r.Target, r.installed)
	if !slices.Contains(r.report.Targets, target) {
		r.report.Targets = append(r.report.Targets, target)
	}

	checker := rules.NewChecker(snapshot, cfg, target)
	checker.Alongside = r.openOthers(root, roots)
	brokenConfig := checker.BrokenConfig()
	if brokenConfig != "" {
		r.failures = append(r.failures, r.configFailure(brokenConfig))
	}
	files := r.count(checker, r.files(snapshot, paths))
	checker.Snapshot = snapshot.WithLoose(files)
	results := checkAll(checker, append(snapshot.ConfigFiles(), files...))
	before, err := r.checkPast(checker, paths, results)
	if err != nil {
		r.failures = append(r.failures, err)
		r.report.Files -= len(files) // With no verdict on them, there must be no "No problems".
		return
	}
	if brokenConfig == "" {
		results = r.fixAll(checker, results, before)
	}
	for _, result := range results {
		fresh := before.newIn(checker.Snapshot, result)
		r.report.Old += countProblems(result.found) - countProblems(fresh)
		result.found = fresh
		r.collect(checker.Snapshot, result, r.Fix && brokenConfig == "")
	}
}

// openOthers opens the projects that have a say in a fix of the user's own folder.
func (r *run) openOthers(root string, roots []string) (others []*project.Snapshot) {
	if !r.User {
		return nil
	}
	for _, other := range roots {
		if other != root {
			others = append(others, project.Open(r.Host, other))
		}
	}
	return others
}

func countProblems(found []lint.Diagnostic) (count int) {
	for _, d := range found {
		if d.Severity >= lint.Warning {
			count++
		}
	}
	return count
}

func checkAll(checker *lint.Checker, files []project.File) []checked {
	results := make([]checked, len(files))
	host.InParallel(len(files), func(i int) {
		results[i] = checked{File: &files[i], found: checker.Check(&files[i])}
	})
	return results
}

func (r *run) configFailure(path string) error {
	consequence := "this check may be wrong"
	if r.Fix {
		consequence += ", and nothing was fixed"
	}
	return fmt.Errorf("%s has a mistake, so %s", r.Rel(path), consequence)
}

// count counts the files that are yet to be checked, and returns those.
func (r *run) count(checker *lint.Checker, files []project.File) []project.File {
	fresh := files[:0]
	for _, file := range files {
		key := host.PathKey(file.Path) // Arguments may spell one file in two ways.
		if file.Kind == catalog.Config || r.done[key] {
			continue
		}
		r.done[key] = true
		if checker.Ignores(file.Path) {
			r.report.Ignored++
			continue
		}
		r.report.Files++
		r.report.Kinds[file.Kind]++
		isUnnamed := file.Path == r.Abs(stdinName)
		if file.Loose && file.IsMarkdown() && !isUnnamed {
			r.report.Loose = append(r.report.Loose, r.name(file.Path))
		}
		fresh = append(fresh, file)
	}
	return fresh
}

// files returns the files at the paths, or with none the project's, in order.
func (r *run) files(snapshot *project.Snapshot, paths []string) []project.File {
	if paths == nil {
		found := snapshot.Discover(cmp.Or(host.GitRoot(r.Dir), r.Dir))
		r.countUnfetched(snapshot, found)
		return snapshot.LoadAll(found)
	}
	var files []project.File
	for _, path := range paths {
		found, err := r.scan(snapshot, path)
		if errors.Is(err, project.ErrOtherKind) {
			r.report.PassedOver = append(r.report.PassedOver, r.Rel(r.place(path)))
			continue
		}
		if errors.Is(err, project.ErrDisplaced) {
			r.report.Displaced = append(r.report.Displaced, r.Rel(r.place(path)))
			continue
		}
		files = append(files, found...)
		r.failures = append(r.failures, err)
	}
	if len(paths) > 1 {
		slices.SortStableFunc(files, func(a, b project.File) int { return cmp.Compare(a.Path, b.Path) })
	}
	return files
}

// countUnfetched counts the staged files whose content a partial clone lacks.
func (r *run) countUnfetched(snapshot *project.Snapshot, files []project.File) {
	for _, file := range files {
		if r.Staged && snapshot.NotInClone(file.Path) {
			r.report.Unfetched++
		}
	}
}

func (r *run) scan(snapshot *project.Snapshot, argument string) ([]project.File, error) {
	if argument == stdinArgument {
		return r.readStdin(snapshot, r.place(argument))
	}
	return snapshot.Scan(r.place(argument))
}

const (
	stdinArgument = "-"
	stdinName     = "stdin"
)

// readStdin reads the file that would be at place. With no name that says otherwise, it is an
// agent: definitions for --agents if it starts like JSON, and else Markdown.
func (r *run) readStdin(snapshot *project.Snapshot, place string) ([]project.File, error) {
	file, err := snapshot.ClassifyNamed(place)
	if err != nil {
		return nil, err
	}
	read, err := io.ReadAll(io.LimitReader(r.Stdin, project.MaxFileBytes+1))
	text := string(read)
	if len(text) > project.MaxFileBytes {
		text = ""
		file.Err = host.ErrTooLarge
	}
	if file.Kind == nil {
		file.Kind = catalog.Agent
		if strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(text, source.BOM)), "{") {
			file.Kind = catalog.AgentsJSON
		}
	}
	return []project.File{*file.With(text)}, err
}
