package undo

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

// draftSuffix follows the name of a transcript that is not yet whole.
const draftSuffix = ".cc-ls-draft"

// sideFolders returns what a session keeps beside its transcript: tool results and subagents,
// backups of files, and tasks.
func sideFolders(configDir, path string) []string {
	id := transcript.SessionOf(path)
	return []string{
		filepath.Join(filepath.Dir(path), id),
		filepath.Join(configDir, "file-history", id),
		filepath.Join(configDir, "tasks", id),
	}
}

// discard removes what was written for a transcript that never appeared. What it can't, the next undo may.
func discard(configDir, path string) {
	for _, folder := range sideFolders(configDir, path) {
		_ = os.RemoveAll(folder)
	}
	_ = os.Remove(path + draftSuffix)
}

// discardAbandoned clears up after an undo that was killed. The client would keep its draft for ever.
func discardAbandoned(configDir, project string) {
	const longestUndo = time.Hour
	files, _ := os.ReadDir(project)
	for _, file := range files {
		id, isDraft := strings.CutSuffix(file.Name(), transcript.Suffix+draftSuffix)
		if !isDraft || !registry.IsSessionID(id) {
			continue
		}
		path := filepath.Join(project, id+transcript.Suffix)
		info, err := file.Info()
		if err == nil && time.Since(info.ModTime()) > longestUndo && !host.Exists(path) {
			discard(configDir, path)
		}
	}
}
