package transcript

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unicode/utf16"
)

// Suffix ends the name of a transcript, after the session's ID.
const Suffix = ".jsonl"

// ProjectsDir returns the folder that has a folder of transcripts for each project.
func ProjectsDir(configDir string) string { return filepath.Join(configDir, "projects") }

// FolderName is the client's name for the transcripts of a folder, less the hash that ends a long one.
func FolderName(dir string) string {
	const longest = 200
	units := utf16.Encode([]rune(dir))
	name := make([]byte, min(len(units), longest))
	for i := range name {
		name[i] = '-'
		u := units[i]
		if ('0' <= u && u <= '9') || ('A' <= u && u <= 'Z') || ('a' <= u && u <= 'z') {
			name[i] = byte(u)
		}
	}
	return string(name)
}

// SessionOf returns the ID of the session whose transcript is at path.
func SessionOf(path string) string { return strings.TrimSuffix(filepath.Base(path), Suffix) }

// In returns the paths of the sessions' transcripts in one project's folder, as far as it can be read.
func In(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), Suffix) && !strings.HasPrefix(entry.Name(), "agent-") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// InAll is In for the folder of every project.
func InAll(projectsDir string) []string {
	projects, _ := os.ReadDir(projectsDir)
	var paths []string
	for _, project := range projects {
		paths = append(paths, In(filepath.Join(projectsDir, project.Name()))...)
	}
	return paths
}

// Find returns the path of a session's transcript, or "" when it has none, as before its first
// prompt. The session's folder, which may be "", only says where to look first.
func Find(configDir, sessionID, folder string) (string, error) {
	lookIn := func(project string) (string, error) {
		path := filepath.Join(ProjectsDir(configDir), project, sessionID+Suffix)
		if _, err := os.Lstat(path); err != nil {
			return "", unlessAbsent(err)
		}
		return path, nil
	}
	usual, _ := lookIn(FolderName(folder))
	if usual != "" {
		return usual, nil
	}
	projects, err := os.ReadDir(ProjectsDir(configDir))
	failure := unlessAbsent(err)
	for _, project := range projects {
		path, err := lookIn(project.Name())
		if path != "" {
			return path, nil
		}
		if err != nil {
			failure = err
		}
	}
	return "", failure
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return err
}
