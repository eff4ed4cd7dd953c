package project

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// OpenCommit returns the project at root as it is in a commit. Before the first commit it is empty.
// Call done after the last read.
func OpenCommit(h host.Host, root, revision string) (snapshot *Snapshot, done func(), err error) {
	committed := newIndex(h, root)
	tree, err := committed.treeOf(revision)
	if err != nil {
		return nil, nil, err
	}
	listing, err := committed.output("ls-tree", "-r", "-z", "--full-tree", tree)
	if err != nil {
		return nil, nil, err
	}
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about) // A mode, a type and an ID.
		if len(fields) == 3 {
			committed.enter(name, fields[0], fields[2])
		}
	}
	return committed.open(tree)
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
