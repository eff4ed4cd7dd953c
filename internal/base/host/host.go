// Package host describes the machine that a program runs on: its working folder, its
// environment and its files. Everything above it is handed a Host, and reads no global state.
package host

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Host is a working folder, an environment, and the rules for paths.
type Host struct {
	Dir       string   // Absolute.
	Env       []string // As from os.Environ.
	PathRules PathRules
}

// Lookup returns the value of an environment variable, and whether it is set.
func (h Host) Lookup(name string) (string, bool) {
	for _, entry := range slices.Backward(h.Env) {
		if len(entry) <= len(name) || entry[len(name)] != '=' {
			continue
		}
		if key := entry[:len(name)]; key == name || (runtime.GOOS == "windows" && strings.EqualFold(key, name)) {
			return entry[len(name)+1:], true
		}
	}
	return "", false
}

// Getenv returns the value of an environment variable, or "".
func (h Host) Getenv(name string) string {
	value, _ := h.Lookup(name)
	return value
}

// Home returns the home folder, or "" when the environment names none.
func (h Host) Home() string {
	if runtime.GOOS == "windows" {
		return cmp.Or(h.Getenv("USERPROFILE"), h.Getenv("HOME"))
	}
	return h.Getenv("HOME")
}

// ConfigDir returns Claude Code's folder for the user, or "" when there is no home folder.
func (h Host) ConfigDir() string {
	if dir := h.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return h.Abs(dir)
	}
	if home := h.Home(); home != "" {
		return filepath.Join(home, ".claude")
	}
	return ""
}

// ManagedDir returns the folder in which an administrator configures Claude Code.
func ManagedDir() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	}
	return "/etc/claude-code"
}

// Abs resolves path against the working folder.
func (h Host) Abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(h.Dir, path)
}

// Rel returns an absolute path as seen from the working folder, with forward slashes.
func (h Host) Rel(path string) string {
	if rel, err := filepath.Rel(h.Dir, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

// LookPath returns the executable of that name on the PATH, or "". The standard library's
// searches only the process's own PATH.
func (h Host) LookPath(name string) string {
	endings := []string{""}
	if runtime.GOOS == "windows" {
		endings = []string{".exe", ".cmd"}
	}
	for _, dir := range filepath.SplitList(h.Getenv("PATH")) {
		if !filepath.IsAbs(dir) {
			continue // A relative entry would let a checked project supply the program.
		}
		for _, ending := range endings {
			path := filepath.Join(dir, name+ending)
			if info, err := os.Stat(path); err == nil && !info.IsDir() && (ending != "" || info.Mode()&0o111 != 0) {
				return path
			}
		}
	}
	return ""
}
