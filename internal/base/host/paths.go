package host

import (
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// PathRules say which spellings of a path are one path. The zero PathRules are this system's.
type PathRules struct {
	ignoresCase bool
	normal      func(path string) string
}

// LinuxPaths returns the rules of Linux, where each spelling is another path.
func LinuxPaths() PathRules {
	return PathRules{normal: func(path string) string { return path }}
}

// WindowsPaths returns the rules of Windows, which ignores case.
func WindowsPaths() PathRules { return PathRules{ignoresCase: true, normal: filepath.FromSlash} }

// MacPaths returns the rules of macOS, which ignores case and how an accent is encoded.
func MacPaths() PathRules { return PathRules{ignoresCase: true, normal: norm.NFC.String} }

func (r PathRules) orNative() PathRules {
	switch {
	case r.normal != nil:
		return r
	case runtime.GOOS == "windows":
		return WindowsPaths()
	case runtime.GOOS == "darwin":
		return MacPaths()
	}
	return LinuxPaths()
}

// Normal returns the usual spelling of a path, in the same case.
func (r PathRules) Normal(path string) string { return r.orNative().normal(path) }

// Key returns a text that is equal for two spellings of one clean path, or of one name. It is for
// comparing, not for opening.
func (r PathRules) Key(path string) string {
	r = r.orNative()
	if r.ignoresCase {
		return strings.ToLower(r.normal(path))
	}
	return r.normal(path)
}

// Same reports whether two clean paths, or two names, are one. It follows no link.
func (r PathRules) Same(a, b string) bool { return a == b || r.Key(a) == r.Key(b) }

// Within reports whether path is dir or lies below it. Both must be clean and absolute.
func (r PathRules) Within(dir, path string) bool {
	_, found := r.Below(dir, path)
	return found
}

// Below returns the part of path that follows dir, with forward slashes: "" for dir itself. It
// reports false when path lies elsewhere. Both must be clean and absolute.
func (r PathRules) Below(dir, path string) (rest string, found bool) {
	if dir == "" {
		return "", false
	}
	dir = strings.TrimSuffix(filepath.ToSlash(dir), "/")
	path = filepath.ToSlash(path)

	// Two spellings can differ in length, but not in their number of folders.
	rest = path
	end := -1
	for range strings.Count(dir, "/") + 1 {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		end += len(name) + 1
	}
	if end > len(path) || !r.Same(path[:end], dir) {
		return "", false
	}
	return rest, true
}

// PathKey is PathRules.Key on this system.
func PathKey(path string) string { return PathRules{}.Key(path) }

// SamePath is PathRules.Same on this system.
func SamePath(a, b string) bool { return PathRules{}.Same(a, b) }

// Within is PathRules.Within on this system.
func Within(dir, path string) bool { return PathRules{}.Within(dir, path) }

// Below is PathRules.Below on this system.
func Below(dir, path string) (rest string, found bool) { return PathRules{}.Below(dir, path) }
