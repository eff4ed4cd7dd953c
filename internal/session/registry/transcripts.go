package registry

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// FindTranscript returns the path of a session's transcript, or "" when it has none, as before its
// first prompt. The session's folder, which may be "", only says where to look first.
func FindTranscript(configDir, sessionID, folder string) (string, error) {
	projects := filepath.Join(configDir, "projects")
	lookIn := func(project string) (string, error) {
		path := filepath.Join(projects, project, sessionID+".jsonl")
		if _, err := os.Lstat(path); err != nil {
			return "", unlessAbsent(err)
		}
		return path, nil
	}
	if path, _ := lookIn(strings.Map(dashUnlessPlain, folder)); path != "" {
		return path, nil
	}
	entries, err := os.ReadDir(projects)
	failure := unlessAbsent(err)
	for _, entry := range entries {
		path, err := lookIn(entry.Name())
		if path != "" {
			return path, nil
		}
		if err != nil {
			failure = err
		}
	}
	return "", failure
}

func dashUnlessPlain(r rune) rune {
	if lower := r | ' '; ('a' <= lower && lower <= 'z') || ('0' <= r && r <= '9') {
		return r
	}
	return '-'
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return err
}
