package host

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// MainCheckout returns the checkout that the linked worktree at gitRoot was added from, or the
// repository itself when that is bare. Any other gitRoot is its own main checkout: a submodule,
// and a worktree that was moved without telling git.
func MainCheckout(gitRoot string) string {
	if gitRoot == "" {
		return ""
	}
	own := pathIn(gitRoot, ".git", "gitdir:")
	if own == "" {
		return gitRoot
	}
	common := pathIn(own, "commondir", "")
	isListed := filepath.Dir(own) == filepath.Join(common, "worktrees")
	if !isListed || !SameFile(pathIn(own, "gitdir", ""), filepath.Join(gitRoot, ".git")) {
		return gitRoot
	}
	if filepath.Base(common) == ".git" {
		return filepath.Dir(common)
	}
	if Exists(filepath.Join(common, ".git")) {
		return gitRoot
	}
	return common
}

// GitFolders returns where git keeps a checkout's own files, such as its index, and those that its
// worktrees share. A submodule's lie in its parent's .git.
func GitFolders(gitRoot string) (own, shared string) {
	own = cmp.Or(pathIn(gitRoot, ".git", "gitdir:"), filepath.Join(gitRoot, ".git"))
	return own, cmp.Or(pathIn(own, "commondir", ""), own)
}

// pathIn returns the path that one of git's one-line files holds after prefix, or "".
func pathIn(dir, name, prefix string) string {
	const limit = 64 << 10
	text, err := ReadFile(filepath.Join(dir, name), limit)
	path, found := strings.CutPrefix(strings.TrimSpace(text), prefix)
	if err != nil || !found {
		return ""
	}
	return Host{Dir: dir}.Abs(strings.TrimSpace(path))
}

// SameFile reports whether two paths lead to one file or folder that exists.
func SameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
