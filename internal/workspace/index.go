package workspace

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/host"
)

const (
	linkMode      = "120000"
	submoduleMode = "160000"
	maxLinkHops   = 40
)

// index is the store of what is staged in git. Paths outside the repository are read from disk.
type index struct {
	root    string
	blobs   map[string]blob
	folders map[string][]entry

	mutex    sync.Mutex
	requests io.WriteCloser
	replies  *bufio.Reader
}

type blob struct {
	id     string
	isLink bool
}

// OpenStaged returns the project at root as it is in git's index. Call done after the last read.
func OpenStaged(h host.Host, root string) (project *Project, done func(), err error) {
	git := func(args ...string) *exec.Cmd {
		command := exec.Command(h.LookPath("git"), args...)
		command.Dir, command.Env = root, h.Env
		return command
	}
	if h.LookPath("git") == "" {
		return nil, nil, errors.New("reading what is staged needs git on the PATH")
	}
	listing, err := git("ls-files", "--stage", "-z").Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(strings.TrimSpace(string(failure.Stderr)))
	}
	if err != nil {
		return nil, nil, fmt.Errorf("can't read git's index: %w", err)
	}
	staged := &index{root: root, blobs: map[string]blob{}, folders: map[string][]entry{root: nil}}
	for record := range strings.SplitSeq(string(listing), "\x00") {
		about, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) > 1 && fields[0] != submoduleMode {
			staged.add(filepath.Join(root, name), blob{fields[1], fields[0] == linkMode})
		}
	}

	reader := git("cat-file", "--batch")
	requests, inErr := reader.StdinPipe()
	replies, outErr := reader.StdoutPipe()
	if err := errors.Join(inErr, outErr, reader.Start()); err != nil {
		return nil, nil, err
	}
	staged.requests, staged.replies = requests, bufio.NewReader(replies)
	done = func() {
		_ = requests.Close()
		_ = reader.Wait() // A failure has already shown in a read.
	}
	return &Project{Host: h, Root: root, store: staged}, done, nil
}

func (x *index) add(path string, content blob) {
	if _, seen := x.blobs[path]; seen {
		return // A later stage of a merge conflict.
	}
	x.blobs[path] = content
	child := entry{name: filepath.Base(path), isLink: content.isLink}
	for dir := range upward(filepath.Dir(path)) {
		siblings, known := x.folders[dir]
		x.folders[dir] = append(siblings, child)
		if known {
			return
		}
		child = entry{name: filepath.Base(dir), isDir: true}
	}
}

func (x *index) list(dir string) ([]entry, error) {
	real, _, err := x.resolve(dir)
	if err == nil && !host.Within(x.root, real) {
		return disk{}.list(real)
	}
	return x.folders[real], err
}

func (x *index) read(path string) (string, error) {
	real, isDir, err := x.resolve(path)
	switch {
	case err != nil:
		return "", err
	case isDir:
		return "", host.ErrNotRegular
	case !host.Within(x.root, real):
		return disk{}.read(real)
	}
	return x.content(x.blobs[real].id)
}

func (x *index) isLink(path string) bool { return x.blobs[path].isLink }

func (x *index) resolve(path string) (string, bool, error) {
	for range maxLinkHops {
		if !host.Within(x.root, path) {
			return disk{}.resolve(path)
		}
		if _, isDir := x.folders[path]; isDir {
			return path, true, nil
		}
		if content, found := x.blobs[path]; found && !content.isLink {
			return path, false, nil
		}
		var err error
		if path, err = x.followLink(path); err != nil {
			return "", false, err
		}
	}
	return "", false, errors.New("too many levels of symbolic links")
}

// followLink replaces the link in path with its target.
func (x *index) followLink(path string) (string, error) {
	for link := range upward(path) {
		if x.isLink(link) {
			target, err := x.content(x.blobs[link].id)
			return filepath.Join(host.Host{Dir: filepath.Dir(link)}.Abs(target), path[len(link):]), err
		}
	}
	return "", fs.ErrNotExist
}

func (x *index) content(id string) (string, error) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	fmt.Fprintln(x.requests, id)
	header, _ := x.replies.ReadString('\n') // A failure leaves it unreadable below.
	var size int64
	if _, err := fmt.Sscanf(header, id+" blob %d", &size); err != nil {
		return "", fmt.Errorf("git has no content for it: %w", err)
	}
	if size > MaxFileBytes {
		_, err := io.CopyN(io.Discard, x.replies, size+1)
		return "", errors.Join(host.ErrTooLarge, err)
	}
	text := make([]byte, size+1) // A line feed ends each reply.
	_, err := io.ReadFull(x.replies, text)
	return string(text[:size]), err
}
