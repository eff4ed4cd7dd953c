package history

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// scope picks the transcripts of one project, or of all when root is empty.
type scope struct {
	root   string
	folder string // The name that the user has given to the project's folder of transcripts.
	paths  host.PathRules
}

// folderKeys returns the keys of the names that the transcripts of a folder can have. The client
// names them after the path as it was typed, and on macOS with its accents composed.
func (s scope) folderKeys(dir string) []string {
	typed := transcript.FolderName(dir)
	normal := transcript.FolderName(s.paths.Normal(dir))
	return []string{s.paths.Key(typed), s.paths.Key(normal)}
}

// mayHold goes by the name alone. A session that starts in a subfolder has a longer one.
func (s scope) mayHold(folder string) bool {
	key := s.paths.Key(folder)
	startsName := func(root string) bool { return strings.HasPrefix(key, root) }
	return s.paths.Same(folder, s.folder) || slices.ContainsFunc(s.folderKeys(s.root), startsName)
}

// holds goes by the folder that the session started in, since different paths can share a name.
// One that doesn't account for the name is from before the project was moved or renamed.
func (s scope) holds(c *conversation) bool {
	key := s.paths.Key(c.folder)
	moved := slices.Contains(s.folderKeys(s.root), key) && !slices.Contains(s.folderKeys(c.dir), key)
	return s.root == "" || s.paths.Within(s.root, c.dir) || s.paths.Same(c.folder, s.folder) || moved
}

// find lists the transcripts below projects that were written to at or after since.
func (s scope) find(projects string, since time.Time) (found []*conversation, problems []error) {
	note := func(err error) {
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // The client deletes old transcripts as it runs.
			problems = append(problems, err)
		}
	}
	folders, err := os.ReadDir(projects)
	note(err)
	for _, folder := range folders {
		if folder.Type().IsRegular() || !s.mayHold(folder.Name()) {
			continue
		}
		top := filepath.Join(projects, folder.Name()) + string(filepath.Separator) // So that a link is followed.
		note(filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			note(err)
			c := identify(path, strings.TrimPrefix(path, top))
			if c == nil || entry.IsDir() {
				return nil
			}
			info, err := os.Stat(path)
			note(err)
			if err == nil && !info.ModTime().Before(since) {
				c.folder = folder.Name()
				c.size = info.Size()
				found = append(found, c)
			}
			return nil
		}))
	}
	return found, problems
}

// identify returns the conversation that a file holds, by its place in the project's folder, or nil.
func identify(path, place string) *conversation {
	name, isTranscript := strings.CutSuffix(filepath.Base(place), transcript.Suffix)
	id, isAgent := strings.CutPrefix(name, "agent-")
	session, _, nested := strings.Cut(filepath.ToSlash(place), "/")
	switch {
	case isTranscript && isAgent && nested:
		return &conversation{path: path, session: session, agentID: id}
	case isTranscript && !isAgent && !nested:
		return &conversation{path: path, session: name}
	}
	return nil
}

// agentName reads the note that the client keeps beside a subagent's transcript.
func agentName(path string) string {
	const limit = 1 << 20
	text, _ := host.ReadFile(strings.TrimSuffix(path, transcript.Suffix)+".meta.json", limit)
	meta, _ := jsontree.Parse(text)
	return meta.TextAt("agentType")
}
