package check

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/project"
)

// arguments returns the paths to check.
func (r *run) arguments() []string {
	var paths []string
	for _, argument := range r.Paths {
		if runtime.GOOS == "windows" {
			paths = append(paths, expand(r.Host, argument)...)
		} else {
			paths = append(paths, argument)
		}
	}
	switch user := r.ConfigDir(); {
	case !r.User:
	case user == "":
		r.failures = append(r.failures, errors.New("--user needs a home folder, or CLAUDE_CONFIG_DIR"))
	case host.Exists(user):
		paths = append(paths, user)
	}
	return paths
}

// expand does with * and ? what the shells of Windows leave to the program. A pattern that matches
// nothing stays, to be reported as missing.
func expand(h host.Host, argument string) []string {
	pattern := h.Abs(argument)
	dir := pattern
	for strings.ContainsAny(dir[len(filepath.VolumeName(dir)):], "*?") {
		dir = filepath.Dir(dir)
	}
	if dir == pattern {
		return []string{argument}
	}
	rest, _ := host.Below(dir, pattern)
	found := []string{dir}
	for part := range strings.SplitSeq(rest, "/") {
		found = matching(found, strings.ReplaceAll(host.PathKey(part), "[", "[[]"))
	}
	if len(found) == 0 {
		return []string{argument}
	}
	return found
}

// matching differs from filepath.Glob in comparing names as the system does.
func matching(dirs []string, pattern string) (found []string) {
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir) // A file has none.
		for _, entry := range entries {
			if matches, _ := path.Match(pattern, host.PathKey(entry.Name())); matches {
				found = append(found, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return found
}

// name returns a path as it is printed. The user's own files have nothing to do with the working folder.
func (r *run) name(path string) string {
	if r.User && host.Within(r.ConfigDir(), path) && !host.Within(r.Dir, path) {
		return filepath.ToSlash(path)
	}
	return r.Rel(path)
}

// inRepository returns the path of the real file from the root of the working folder's repository.
// A link to a file outside it stands for itself.
func (r *run) inRepository(snapshot *project.Snapshot, path string) string {
	if !r.ForCodeHost {
		return ""
	}
	root := cmp.Or(host.GitRoot(r.Dir), host.GitRoot(snapshot.Root), r.Dir)
	if real, inside := host.Below(snapshot.Real(root), snapshot.Real(path)); inside {
		return real
	}
	return host.Host{Dir: root}.Rel(path)
}
