package host

import (
	"path/filepath"
	"runtime"
	"strings"
)

// PathKey returns a text that is equal for two spellings of one clean path, or of one name: Windows
// and macOS ignore case, and macOS also how an accent is encoded. It is for comparing, not for opening.
func PathKey(path string) string {
	switch runtime.GOOS {
	case "windows":
		return strings.ToLower(filepath.FromSlash(path))
	case "darwin":
		return strings.ToLower(composeAccents(path))
	}
	return path
}

// SamePath reports whether two clean paths, or two names, are one to this system. It follows no link.
func SamePath(a, b string) bool { return a == b || PathKey(a) == PathKey(b) }

// Within reports whether path is dir or lies below it. Both must be clean and absolute.
func Within(dir, path string) bool {
	_, found := Below(dir, path)
	return found
}

// Below returns the part of path that follows dir, with forward slashes: "" for dir itself. It
// reports false when path lies elsewhere. Both must be clean and absolute.
func Below(dir, path string) (rest string, found bool) { return below(SamePath, dir, path) }

func below(same func(a, b string) bool, dir, path string) (string, bool) {
	if dir == "" {
		return "", false
	}
	dir, path = strings.TrimSuffix(filepath.ToSlash(dir), "/"), filepath.ToSlash(path)
	// Two spellings can differ in length, but not in their number of folders.
	rest, end := path, -1
	for range strings.Count(dir, "/") + 1 {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		end += len(name) + 1
	}
	if end > len(path) || !same(path[:end], dir) {
		return "", false
	}
	return rest, true
}
