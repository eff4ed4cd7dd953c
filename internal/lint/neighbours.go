package lint

import (
	"slices"
	"sync"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/project"
)

// neighbours are the files that fixes must consider, until any file changes. FixAll may run for
// several files at once.
type neighbours struct {
	sync.Mutex
	byFolder map[string][]project.File
	sessions *project.Sessions
}

// siblings returns the other files of a file's folder, and those that it could replace in a session, whether or not they are being checked.
func (c *Checker) siblings(file project.File) []project.File {
	n := c.neighbours
	n.Lock()
	defer n.Unlock()
	if n.sessions == nil {
		n.byFolder, n.sessions = map[string][]project.File{}, c.Project.Sessions()
	}
	if _, known := n.byFolder[file.Folder]; !known {
		n.byFolder[file.Folder] = c.filesIn(file.Folder)
	}
	lists := [][]project.File{n.byFolder[file.Folder]}
	if file.Kind == catalog.Agent && c.Project.Classify(file.Path).Kind != nil {
		for _, from := range n.sessions.Sources(c.Project.SessionDir(file.Path), &settings.Layers{}, file.Kind) {
			lists = append(lists, from.Files)
		}
	}
	return slices.DeleteFunc(slices.Concat(lists...), func(other project.File) bool {
		return other.Path == file.Path || (other.Text == file.Text && c.Project.SameFile(other.Path, file.Path))
	})
}

// filesIn returns a folder's files, both as they are saved and as they were checked.
func (c *Checker) filesIn(folder string) []project.File {
	files, _ := c.Project.Scan(folder) // A folder that is not there yet has none.
	files = slices.DeleteFunc(files, func(file project.File) bool { return file.Folder != folder })
	for _, file := range c.files {
		if file.Folder == folder {
			files = append(files, file.File)
		}
	}
	return files
}
