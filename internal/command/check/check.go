// Package check is the check command: paths in, a report out.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/command/report"
	"github.com/cc-ls/cc-ls/internal/lint"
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
	OnlyProblems  bool // Leave out info and hints.
	ForCodeHost   bool // Find each file's real place in its repository.
	Fix           bool
	Diff          io.Writer // When set, the fixes are printed here.
}

// Run checks all that it can. The error says what it couldn't do; the report holds the rest.
func Run(h host.Host, options Options) (*report.Report, error) {
	r := run{Host: h, Options: options, installed: sync.OnceValue(func() config.Target { return config.Detect(h) })}
	r.report.Kinds, r.done, r.located = map[*catalog.Kind]int{}, map[string]bool{}, map[lint.Related]report.Location{}
	if len(options.Paths) == 0 && !options.User {
		r.snapshot(project.Root(h, h.Dir), nil)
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
		r.snapshot(root, byRoot[host.PathKey(root)])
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
	return r.Abs(argument)
}

func (r *run) snapshot(root string, paths []string) {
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
	cfg, configPath := snapshot.Config(), snapshot.ConfigPath()
	checker := lint.New(snapshot, cfg, cfg.Choose(r.Target, r.installed))
	if !slices.Contains(r.report.Targets, checker.Target) {
		r.report.Targets = append(r.report.Targets, checker.Target)
	}
	if file, found := snapshot.Load(configPath); found {
		checker.Update(file)
	}
	if checker.ConfigHasMistake() {
		r.failures = append(r.failures, r.configFailure(snapshot))
	}
	checked := checker.Update(r.files(snapshot, paths)...)
	checked = slices.DeleteFunc(checked, func(path string) bool { return checker.Ignores(path) || path == configPath })
	checked = slices.DeleteFunc(checked, func(path string) bool { return r.done[host.PathKey(path)] })
	r.report.Files += len(checked)
	for _, path := range checked {
		r.done[host.PathKey(path)] = true
		file, _, _ := checker.File(path)
		r.report.Kinds[file.Kind]++
	}

	left := r.fixAll(checker, checked)
	for _, path := range append([]string{configPath}, checked...) {
		first := len(r.report.Findings)
		if r.collect(checker, path); r.Fix && !checker.ConfigHasMistake() {
			explainLeftovers(checker, path, r.report.Findings[first:], left[path])
		}
	}
}

func (r *run) configFailure(snapshot *project.Project) error {
	consequence := "this check may be wrong"
	if r.Fix {
		consequence += ", and nothing was fixed"
	}
	return fmt.Errorf("%s has a mistake, so %s", r.Rel(snapshot.ConfigPath()), consequence)
}

func (r *run) files(snapshot *project.Project, paths []string) []project.File {
	if paths == nil {
		return snapshot.ScanProject(cmp.Or(host.GitRoot(r.Dir), r.Dir))
	}
	var files []project.File
	for _, path := range paths {
		scan := snapshot.Scan
		if path == stdinArgument {
			scan = func(place string) ([]project.File, error) { return r.readStdin(snapshot, place) }
		}
		found, err := scan(r.place(path))
		if errors.Is(err, project.ErrOtherKind) {
			r.report.PassedOver, err = append(r.report.PassedOver, r.Rel(r.place(path))), nil
		}
		files, r.failures = append(files, found...), append(r.failures, err)
	}
	spelled := map[string]string{} // Arguments may spell one file in two ways.
	return slices.DeleteFunc(files, func(file project.File) bool {
		key := host.PathKey(file.Path)
		spelled[key] = cmp.Or(spelled[key], file.Path)
		return spelled[key] != file.Path
	})
}

const (
	stdinArgument = "-"
	stdinName     = "stdin"
)

// readStdin reads the file that would be at place. With no name that says otherwise, it is an
// agent: definitions for --agents if it starts like JSON, and else Markdown.
func (r *run) readStdin(snapshot *project.Project, place string) ([]project.File, error) {
	file, err := snapshot.ClassifyNamed(place)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(r.Stdin, project.MaxFileBytes+1))
	if file.Text = string(text); len(text) > project.MaxFileBytes {
		file.Text, file.Err = "", host.ErrTooLarge
	}
	if file.Kind == nil {
		file.Kind = catalog.Agent
		if strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(file.Text, source.BOM)), "{") {
			file.Kind = catalog.AgentsJSON
		}
	}
	return []project.File{file}, err
}

func (r *run) collect(checker *lint.Checker, path string) {
	found := slices.DeleteFunc(checker.Diagnostics(path), func(d lint.Diagnostic) bool { return r.OnlyProblems && d.Severity < lint.Warning })
	if len(found) == 0 {
		return
	}
	file, _, _ := checker.File(path)
	// A prompt can be long, and mistakes are seldom in it.
	last := slices.MaxFunc(found, func(a, b lint.Diagnostic) int { return cmp.Compare(a.Span.End, b.Span.End) })
	lines := source.NewLines(file.Text[:source.NextLine(file.Text, last.Span.End)])
	name, inRepository := r.name(path), r.inRepository(checker.Project, path)
	for _, d := range found {
		finding := report.Finding{Diagnostic: d, Location: report.Locate(name, file.Text, lines, d.Span)}
		finding.InRepository = inRepository
		for _, related := range d.Related {
			if at, found := r.locate(checker, related); found {
				finding.Others = append(finding.Others, report.Note{Location: at, Message: related.Message})
			}
		}
		r.report.Findings = append(r.report.Findings, finding)
	}
}

// locate finds a related place once. Every agent may point at one setting, in a state file of megabytes.
func (r *run) locate(checker *lint.Checker, related lint.Related) (report.Location, bool) {
	at, known := r.located[related]
	if !known {
		text := checker.Text(related.Path)
		if related.Span.End > len(text) {
			return at, false
		}
		at = report.Locate(r.name(related.Path), text, source.NewLines(text[:source.NextLine(text, related.Span.End)]), related.Span)
		at.InRepository = r.inRepository(checker.Project, related.Path)
		r.located[related] = at
	}
	return at, true
}
