package project

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// errNotInClone is content that a partial clone has left on its server.
var errNotInClone = fmt.Errorf("%w: this is a partial clone", errNotFetched)

// objects reads the contents that git keeps, through one process.
type objects struct {
	missing map[string]bool

	mutex    sync.Mutex
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// openObjects prepares to read the contents of a tree, or with "--indexed-objects" those of the index.
func (g git) openObjects(within string) (*objects, error) {
	missing, err := g.missingObjects(within)
	if err != nil {
		return nil, err
	}
	process, err := g.command("cat-file", "--batch")
	if err != nil {
		return nil, err
	}
	requests, inErr := process.StdinPipe()
	replies, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return nil, err
	}
	return &objects{missing: missing, process: process, requests: requests, replies: bufio.NewReader(replies)}, nil
}

// missingObjects lists what a partial clone lacks. Asked for one of them, some releases of cat-file die.
func (g git) missingObjects(within string) (map[string]bool, error) {
	remotes, _ := g.output("config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`)
	if remotes == "" {
		return nil, nil
	}
	listing, err := g.output("rev-list", "--objects", "--no-object-names", "--missing=print", within)
	missing := map[string]bool{}
	for line := range strings.FieldsSeq(listing) {
		if id, isMissing := strings.CutPrefix(line, "?"); isMissing {
			missing[id] = true
		}
	}
	return missing, err
}

func (o *objects) close() {
	_ = o.requests.Close()
	_ = o.process.Wait() // A failure has already shown in a read.
}

func (o *objects) content(id string) (string, error) {
	if o.missing[id] {
		return "", errNotInClone
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	fmt.Fprintln(o.requests, id)
	header, _ := o.replies.ReadString('\n') // A failure leaves it unreadable below.
	var size int64
	if _, err := fmt.Sscanf(header, id+" blob %d", &size); err != nil {
		return "", fmt.Errorf("git has no content for it: %w", err)
	}
	if size > MaxFileBytes {
		_, err := io.CopyN(io.Discard, o.replies, size+1)
		return "", errors.Join(host.ErrTooLarge, err)
	}
	text := make([]byte, size+1) // A line feed ends each reply.
	_, err := io.ReadFull(o.replies, text)
	return string(text[:size]), err
}

// NotInClone reports whether a file is in git, but a partial clone has not fetched its content.
func (s *Snapshot) NotInClone(path string) bool {
	_, err := s.Read(path)
	return errors.Is(err, errNotInClone)
}
