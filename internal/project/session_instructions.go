package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/pattern"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// Instructions returns each file of instructions that the session comes to as it starts, in the order of sending.
func (s Session) Instructions() []*Instruction {
	if compaction.IsOn(s.Getenv(catalog.EnvNoInstructions)) {
		return nil
	}
	w := &importWalk{Snapshot: s.snapshot, version: s.Version, seen: map[string]bool{}}
	within := s.Dir
	if settings.AllowsOutsideImports(s.statePath(), s.stateKey()) {
		within = ""
	}

	w.within = within
	w.takeFile(filepath.Join(host.ManagedDir(), catalog.MainFile))
	w.takeRules(managedFolder())
	mode := s.instructionMode()
	if mode == catalog.OnlyManagedFiles {
		return w.found
	}

	w.excludes = s.excludes
	if user := s.snapshot.userFolder; user != "" {
		w.within = ""
		w.takeFile(filepath.Join(user, catalog.MainFile))
		w.takeRules(user)
	}

	w.within = within
	hasOwn := s.takeProjectFiles(w)
	readsAgentsFile := mode == catalog.AlwaysAgentsFile || (!hasOwn && mode != catalog.NeverAgentsFile)
	s.takeAgentsFiles(w, readsAgentsFile && s.Version >= catalog.AgentsFileRead)
	return w.found
}

// takeProjectFiles reports whether any folder has a CLAUDE.md or a CLAUDE.local.md that is sent.
func (s Session) takeProjectFiles(w *importWalk) (hasOwn bool) {
	for _, dir := range s.foldersDown() {
		if !s.isInOuterCheckout(dir) {
			hasOwn = w.takeFile(filepath.Join(dir, catalog.MainFile)) || hasOwn
			hasOwn = w.takeFile(filepath.Join(dir, claudeFolder, catalog.MainFile)) || hasOwn
			w.takeRules(filepath.Join(dir, claudeFolder))
		}
		hasOwn = w.takeFile(filepath.Join(dir, catalog.LocalFile)) || hasOwn
	}
	return hasOwn
}

func (s Session) takeAgentsFiles(w *importWalk, areRead bool) {
	for _, dir := range slices.DeleteFunc(s.foldersDown(), s.isInOuterCheckout) {
		for _, folder := range []string{dir, filepath.Join(dir, claudeFolder)} {
			path := filepath.Join(folder, catalog.AgentsFile)
			switch {
			case areRead:
				w.takeFile(path)
			case w.IsFile(path) && !w.seen[w.Real(path)]:
				w.found = append(w.found, &Instruction{Path: path, Fate: Displaced})
			}
		}
	}
}

func (s Session) foldersDown() []string {
	folders := slices.Collect(upward(s.Dir))
	slices.Reverse(folders)
	return folders
}

// isInOuterCheckout reports whether a folder is of the main checkout that holds the session's worktree,
// whose shared files would be sent twice.
func (s Session) isInOuterCheckout(dir string) bool {
	root := host.GitRoot(s.Dir)
	main := host.MainCheckout(root)
	return main != root && host.Within(main, root) && host.Within(main, dir) && !host.Within(root, dir)
}

// takeFile reports whether there is a file at a path, and it is sent.
func (w *importWalk) takeFile(path string) bool {
	if !w.IsFile(path) {
		return false
	}
	file := &Instruction{Path: path}
	w.visit(file)
	return file.Fate == Sent
}

// takeRules holds back each file that has paths, whether it is a rule or a rule's import.
// What such a file imports is sent.
func (w *importWalk) takeRules(owner string) {
	start := len(w.found)
	for _, rule := range w.opened(treeOf(catalog.Rule, owner), w.version) {
		if rule.Outside && w.within != "" && w.version >= catalog.LinkedRuleNeedsApproval {
			w.found = append(w.found, &Instruction{Path: rule.Path, Fate: Unapproved})
			continue
		}
		w.takeFile(rule.Path)
	}
	for _, each := range w.found[start:] {
		asRule := File{Path: each.Path, Kind: catalog.Rule, Text: each.Text}
		if each.Fate == Sent && pattern.Waits(asRule.Parse(w.version).Document) {
			each.Fate = Waiting
		}
	}
}

// excludes goes by the patterns of every settings file.
func (s Session) excludes(path string) bool {
	for _, layer := range s.Settings().Files {
		for _, each := range items(layer.Member(catalog.KeyExcludes).Value) {
			if pattern.Excludes(each.Text, path) || pattern.Excludes(each.Text, s.snapshot.Real(path)) {
				return true
			}
		}
	}
	return false
}

func (s Session) instructionMode() string {
	for _, layer := range s.Settings().Files {
		mode := layer.Member(catalog.InstructionModeKeys...).Value
		if mode != nil && (layer.Scope == settings.Managed || layer.Scope == settings.User) {
			return mode.Text
		}
	}
	return ""
}

// Memory returns the path of the index of the notes that Claude keeps by itself, or "" when it keeps none.
func (s Session) Memory() string {
	enabled, _ := s.Settings().Lookup(catalog.KeyMemoryEnabled)
	isOff := compaction.IsOn(s.Getenv(catalog.EnvNoMemory)) || (enabled.Value != nil && !enabled.Value.Bool)
	if isOff || s.snapshot.userFolder == "" {
		return ""
	}
	chosen, _ := s.Settings().Lookup(catalog.KeyMemoryFolder)
	folder := s.snapshot.fromHome(textOf(chosen.Value))
	if !filepath.IsAbs(folder) || !IsMemoryFolder(textOf(chosen.Value)) {
		projects := transcript.ProjectsDir(s.snapshot.userFolder)
		folder = filepath.Join(projects, transcript.FolderName(s.stateKey()), "memory")
	}
	return filepath.Join(folder, catalog.MemoryFile)
}

// IsMemoryFolder reports whether the client takes a text as its autoMemoryDirectory, on some system.
func IsMemoryFolder(text string) bool {
	text = strings.ReplaceAll(text, `\`, "/")
	hasDrive := strings.Index(text, ":/") == 1
	return hasDrive || strings.HasPrefix(text, "/") || (strings.HasPrefix(text, "~/") && text != "~/")
}
