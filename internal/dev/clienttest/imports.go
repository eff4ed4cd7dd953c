package clienttest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/imports"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

const filesPerImport = 4 // So that the usual run has 500.

// compareImports checks that we and the client agree on which generated imports are sent, and
// that check calls none of those lost.
func (s *suite) compareImports() error {
	importers, files := importProject(generate.New(s.Seed), max(s.Files/filesPerImport, 1))
	theirs, err := s.Release.Sent(files)
	if err != nil {
		return err
	}
	snapshot, remove, err := writeProject(files)
	if err != nil {
		return err
	}
	defer remove()
	v := s.Release.Version
	ours := sentAtStart(snapshot, v)
	checker := rules.NewChecker(snapshot, snapshot.Config(), config.Target{Low: v, High: v})

	var sent, reported, misses int
	for serial, path := range importers {
		mark := withSerial(generate.ImportMark, serial)
		isSent := strings.Contains(theirs, mark)
		isPredicted := strings.Contains(ours, mark)
		isReported := isCalledLost(checker, filepath.Join(snapshot.Root, path))
		if isSent {
			sent++
		}
		if isReported {
			reported++
		}
		isFalseAlarm := isSent && isReported
		if isSent == isPredicted && !isFalseAlarm {
			continue
		}
		misses++
		if misses <= mostShown {
			s.printf("%q: sent %v, predicted %v, called lost %v", files[path], isSent, isPredicted, isReported)
		}
	}
	total := len(importers)
	s.printf("%d of %d imports agree; %d are sent, and check reports %d of the others (seed %d)",
		total-misses, total, sent, reported, s.Seed)
	switch {
	case misses > 0:
		return fmt.Errorf("%d imports disagree", misses)
	case sent*4 < total || sent*4 > total*3:
		return fmt.Errorf("%d of %d imports are sent; the figure needs between a quarter and three", sent, total)
	}
	return nil
}

// importProject returns a project whose CLAUDE.md leads to each of the importers.
func importProject(generator *generate.Generator, count int) (importers []string, files map[string]string) {
	files = map[string]string{}
	for serial := range count {
		each := generator.Import()
		for path, text := range each.Files {
			files[withSerial(path, serial)] = withSerial(text, serial)
		}
		files[catalog.MainFile] += "@" + withSerial(each.Entry, serial) + "\n"
		importers = append(importers, withSerial(each.Importer, serial))
	}
	return importers, files
}

// writeProject lays files out as a sandbox does.
func writeProject(files map[string]string) (snapshot *project.Snapshot, remove func(), err error) {
	root, err := os.MkdirTemp("", "instructions")
	if err != nil {
		return nil, nil, err
	}
	remove = func() { _ = os.RemoveAll(root) } // A leftover changes no verdict.
	box := client.Sandbox{Home: filepath.Join(root, "home"), Project: filepath.Join(root, "project")}
	if err := box.Write(files); err != nil {
		remove()
		return nil, nil, err
	}
	h := host.Host{Dir: box.Project, Env: []string{"HOME=" + box.Home}}
	return project.Open(h, box.Project), remove, nil
}

func sentAtStart(snapshot *project.Snapshot, v catalog.Version) string {
	var sent strings.Builder
	for _, file := range snapshot.Session(snapshot.Root, v).Instructions() {
		if file.Fate == project.Sent {
			sent.WriteString(imports.Sent(file.Text, v) + "\n")
		}
	}
	return sent.String()
}

func isCalledLost(checker *lint.Checker, path string) bool {
	file, _ := checker.Snapshot.Load(checker.Snapshot.Classify(path))
	return slices.ContainsFunc(checker.Check(&file), func(d lint.Diagnostic) bool { return d.Rule == "lost-import" })
}
