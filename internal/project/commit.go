package project

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// OpenCommit returns a project as it is in a commit. Before the first commit it is empty.
// Call done after the last read.
func OpenCommit(now *Snapshot, revision string) (snapshot *Snapshot, done func(), err error) {
	committed := newIndex(now.Host, now.Root)
	tree, err := committed.treeOf(revision)
	if err != nil {
		return nil, nil, err
	}
	if err := committed.enterTree(now, committed.git, tree); err != nil {
		committed.close()
		return nil, nil, err
	}
	return committed.snapshot(), committed.close, nil
}

// enterTree takes in a tree of a repository, with those of its submodules that now has too.
func (x *index) enterTree(now *Snapshot, repository git, tree string) error {
	listing, err := repository.output("ls-tree", "-r", "-z", "--full-tree", tree)
	if err != nil {
		return err
	}
	contents, err := x.openContents(repository, tree)
	if err != nil {
		return err
	}
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about) // A mode, a type and an ID.
		if len(fields) != 3 {
			continue
		}
		path := filepath.Join(repository.root, name)
		content := blob{id: fields[2], mode: fields[0], in: contents}
		x.enter(path, content)
		if content.mode != submoduleMode || !now.hasSubmodule(path) {
			continue
		}
		submodule := now.gitIn(path)
		inner := submodule.objectID(content.id + "^{tree}")
		if inner == "" {
			continue // It has not fetched that commit, so all in it is new.
		}
		if err := x.enterTree(now, submodule, inner); err != nil {
			return err
		}
	}
	return nil
}

// hasSubmodule reports whether a submodule is checked out. Git's index has none of its files.
func (s *Snapshot) hasSubmodule(dir string) bool {
	_, isIndex := s.saved.store.(*index)
	return !isIndex && host.Exists(filepath.Join(dir, ".git"))
}

// MergingInto returns the commits that a merge, which is under way, brings into a revision.
func MergingInto(h host.Host, root, revision string) []string {
	folder, _ := host.GitFolders(root)
	heads, _ := disk{}.read(filepath.Join(folder, "MERGE_HEAD")) // Mostly there is no merge.
	merged := strings.Fields(heads)
	// The pre-merge-commit hook runs before git has written that file.
	for _, variable := range h.Env {
		name, _, _ := strings.Cut(variable, "=")
		if id, isHead := strings.CutPrefix(name, "GITHEAD_"); isHead {
			merged = append(merged, id)
		}
	}
	if len(merged) == 0 {
		return nil
	}
	repository := git{h, root}
	if repository.objectID(revision+"^{commit}") != repository.objectID("HEAD") {
		return nil
	}
	return merged
}

// treeOf returns the ID of a revision's tree.
func (g git) treeOf(revision string) (string, error) {
	isShallow, err := g.output("rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", err
	}
	tree := g.objectID(revision + "^{tree}")
	switch {
	case tree != "":
		return tree, nil
	case isNoCommit(revision):
		return g.emptyTree()
	case strings.TrimSpace(isShallow) == "true":
		return "", fmt.Errorf("this shallow clone lacks %s; run git fetch --unshallow, "+
			"or give actions/checkout fetch-depth: 0", source.Quote(revision))
	case g.liesBeforeHistory(revision):
		return g.emptyTree()
	}
	return "", errors.New("git knows no commit " + source.Quote(revision))
}

// objectID returns the ID that a name stands for, or "".
func (g git) objectID(name string) string {
	id, err := g.output("rev-parse", "--verify", "--quiet", "--end-of-options", name)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(id)
}

// isNoCommit reports whether an ID is the one of zeros, which hooks and CI give for a first push.
func isNoCommit(revision string) bool {
	const shortestID = 40
	return len(revision) >= shortestID && strings.Trim(revision, "0") == ""
}

// liesBeforeHistory reports whether a revision that git can't find is a branch that has no commit
// yet, or an ancestor of a first commit.
func (g git) liesBeforeHistory(revision string) bool {
	at := strings.IndexAny(revision+"~", "~^")
	start := revision[:at]
	if strings.Trim(revision[at:], "~^0123456789") != "" {
		return false
	}
	if g.objectID(start+"^{commit}") != "" {
		return true
	}
	branch, _ := g.output("symbolic-ref", "--quiet", "--short", "HEAD") // A detached HEAD has a commit.
	return start == "HEAD" || start == "@" || start == strings.TrimSpace(branch)
}

func (g git) emptyTree() (string, error) {
	id, err := g.output("hash-object", "-t", "tree", "--stdin")
	return strings.TrimSpace(id), err
}
