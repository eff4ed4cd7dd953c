package lint

import (
	"slices"
	"sync"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/workspace"
)

// neighbours are the files that fixes must consider, until any file changes. FixAll may run for
// several files at once.
type neighbours struct {
	sync.Mutex
	byFolder map[string][]workspace.File
	sessions *workspace.Sessions
}

// siblings returns the other files of a file's folder, and those that it could replace in a session, whether or not they are being checked.
func (c *Checker) siblings(file workspace.File) []workspace.File {
	n := c.neighbours
	n.Lock()
	defer n.Unlock()
	if n.sessions == nil {
		n.byFolder, n.sessions = map[string][]workspace.File{}, c.Project.Sessions()
	}
	if _, known := n.byFolder[file.Folder]; !known {
		n.byFolder[file.Folder] = c.filesIn(file.Folder)
	}
	lists := [][]workspace.File{n.byFolder[file.Folder]}
	if file.Kind == catalog.Agent && c.Project.Classify(file.Path).Kind != nil {
		for _, from := range n.sessions.Sources(c.Project.SessionDir(file.Path), &settings.Layers{}, file.Kind) {
			lists = append(lists, from.Files)
		}
	}
	return slices.DeleteFunc(slices.Concat(lists...), func(other workspace.File) bool {
		return other.Path == file.Path || (other.Text == file.Text && c.Project.SameFile(other.Path, file.Path))
	})
}

// filesIn returns a folder's files, both as they are saved and as they were checked.
func (c *Checker) filesIn(folder string) []workspace.File {
	files, _ := c.Project.Scan(folder) // A folder that is not there yet has none.
	files = slices.DeleteFunc(files, func(file workspace.File) bool { return file.Folder != folder })
	for _, file := range c.files {
		if file.Folder == folder {
			files = append(files, file.File)
		}
	}
	return files
}
