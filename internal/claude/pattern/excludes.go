package pattern

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/gitignore"
)

// Excludes reports whether a pattern of claudeMdExcludes matches a file. It is held against the whole absolute path.
func Excludes(pattern, path string) bool {
	return slices.ContainsFunc(expand(asExclusion(pattern)), func(glob string) bool {
		return gitignore.Matches(glob, filepath.ToSlash(path))
	})
}

// CanExclude reports whether a pattern of claudeMdExcludes can match the start of an absolute path.
func CanExclude(pattern string) bool {
	return slices.ContainsFunc(expand(asExclusion(pattern)), func(glob string) bool {
		first, _, _ := strings.Cut(glob, "/")
		hasDrive := len(first) == len("C:") && first[1] == ':'
		isBeyondUs := strings.ContainsAny(first, "(!")
		// A lone star matches the nothing before the first slash.
		passesRoot := first == "*" && strings.Contains(glob, "**")
		return first == "" || first == "**" || hasDrive || passesRoot || isBeyondUs
	})
}

func asExclusion(pattern string) string {
	return strings.TrimPrefix(strings.ReplaceAll(pattern, `\`, "/"), "./")
}
