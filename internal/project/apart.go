package project

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
)

var (
	// packageFolders hold only what a package manager installs, so they count above the root too.
	packageFolders = []string{nodeModules, "site-packages", "dist-packages"}
	// keptFolders hold other people's files, or files that are wrong on purpose.
	keptFolders = lazy.Regexp(`(?i)^(vendor|deps|third.?party)$|test.?data|fixture`)

	asideWords = []string{
		"archive", "backup", "bak", "deprecated", "disabled", "draft", "example", "inactive", "legacy", "old", "retired",
		"template", "unused", "wip",
	}
)

// KeptIn returns the name of a folder over a path whose files are to stay as they are, or "".
func (s *Snapshot) KeptIn(path string) string {
	for name := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		if slices.Contains(packageFolders, name) {
			return name
		}
	}
	owner, _ := host.Below(s.Root, path)
	if at := strings.LastIndex(owner, claudeFolder+"/"); at >= 0 {
		owner = owner[:at] // A skill may be called "vendor".
	}
	for name := range strings.SplitSeq(owner, "/") {
		if keptFolders().MatchString(name) {
			return name
		}
	}
	return ""
}

// IsPutAside reports whether a path starts with a name, such as archive or _drafts, that is not meant to load.
func IsPutAside(path string) bool {
	group, _, _ := strings.Cut(strings.ToLower(path), "/")
	if strings.HasPrefix(group, "_") || strings.HasPrefix(group, ".") {
		return true
	}
	withoutEnding := group[:max(len(group)-1, 0)]
	return slices.Contains(asideWords, group) || slices.Contains(asideWords, withoutEnding)
}

// HasPartPutAside is IsPutAside for each name in a path, and each word of one, as in old-agents or a.old.md.
func HasPartPutAside(path string) bool {
	words := strings.FieldsFunc(path, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(slices.Concat(strings.Split(path, "/"), words), IsPutAside)
}
