package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

const (
	plainMode     = "100644"
	linkMode      = "120000"
	submoduleMode = "160000"
	maxLinkHops   = 40
)

// errNotFetched is a link's target that no commit holds and that this clone has not installed.
var errNotFetched = errors.New("not installed here")

// index is the store of what is staged in git, or of a commit. What no commit can hold is read from
// disk: paths outside the repository, and links' targets in submodules and ignored folders.
type index struct {
	git
	blobs      map[string]blob
	folders    map[string][]entry
	submodules []string

	contents []*objects // One for each repository.
}

type blob struct {
	id, mode string
	in       *objects
}

func (b blob) isLink() bool { return b.mode == linkMode }

func (b blob) text() (string, error) { return b.in.content(b.id) }

// OpenStaged returns the project at root as it is in git's index. Call done after the last read.
func OpenStaged(h host.Host, root string) (snapshot *Snapshot, done func(), err error) {
	staged := newIndex(h, root)
	if err := staged.load(); err != nil {
		staged.close()
		return nil, nil, fmt.Errorf("can't read git's index: %w", err)
	}
	return staged.snapshot(), staged.close, nil
}

func newIndex(h host.Host, root string) *index {
	return &index{git: git{h, root}, blobs: map[string]blob{}, folders: map[string][]entry{root: nil}}
}

func (x *index) snapshot() *Snapshot { return newSnapshot(x.Host, x.root, &saved{store: x}) }

func (x *index) openContents(repository git, within string) (*objects, error) {
	contents, err := repository.openObjects(within)
	if err == nil {
		x.contents = append(x.contents, contents)
	}
	return contents, err
}

func (x *index) close() {
	for _, contents := range x.contents {
		contents.close()
	}
}

// load lists what a commit would hold. Unlike ls-files, a comparison with the empty tree can leave
// out the files of "git add -N". A sparse index would stand a whole folder for its files.
func (x *index) load() error {
	empty, err := x.emptyTree()
	if err != nil {
		return err
	}
	contents, err := x.openContents(x.git, "--indexed-objects")
	if err != nil {
		return err
	}
	listing, err := x.output("-c", "index.sparse=false", "diff-index", "--cached", "-z", "--ita-invisible-in-index",
		"--ignore-submodules=none", "--diff-filter=A", empty)
	for listing != "" {
		var about, name string
		about, listing, _ = strings.Cut(listing, "\x00")
		name, listing, _ = strings.Cut(listing, "\x00")
		fields := strings.Fields(about) // Two modes, two IDs and a letter.
		if len(fields) == 5 {
			x.enter(filepath.Join(x.root, name), blob{id: fields[3], mode: fields[1], in: contents})
		}
	}
	return err
}

// enter takes in one of git's entries.
func (x *index) enter(path string, content blob) {
	if content.mode == submoduleMode {
		x.submodules = append(x.submodules, path)
		return
	}
	x.add(path, content)
}

func (x *index) add(path string, content blob) {
	x.blobs[path] = content
	child := entry{name: filepath.Base(path), isLink: content.isLink()}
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
	entries, staged := x.folders[real]
	if staged || err != nil {
		return entries, err
	}
	return disk{}.list(real)
}

func (x *index) read(path string) (string, error) {
	real, _, err := x.resolve(path)
	if err != nil {
		return "", err
	}
	if content, staged := x.blobs[real]; staged {
		return content.text()
	}
	return disk{}.read(real)
}

func (x *index) isLink(path string) bool { return x.blobs[path].isLink() }

func (x *index) resolve(path string) (string, bool, error) {
	for hops := range maxLinkHops {
		if !host.Within(x.root, path) {
			return disk{}.resolve(path)
		}
		if _, isDir := x.folders[path]; isDir {
			return path, true, nil
		}
		content, found := x.blobs[path]
		if found && !content.isLink() {
			return path, false, nil
		}
		target, err := x.followLink(path)
		if errors.Is(err, fs.ErrNotExist) && hops > 0 && x.isInstalled(path) {
			if !host.Exists(path) {
				return "", false, errNotFetched
			}
			return disk{}.resolve(path)
		}
		if err != nil {
			return "", false, err
		}
		path = target
	}
	return "", false, errors.New("too many levels of symbolic links")
}

// isInstalled reports whether a path is of the sort that each clone gets by other means than a commit.
func (x *index) isInstalled(path string) bool {
	rest, _ := host.Below(x.root, path)
	inSubmodule := slices.ContainsFunc(x.submodules, func(dir string) bool { return host.Within(dir, path) })
	if inNodeModules(rest) || inSubmodule {
		return true
	}
	_, err := x.output("check-ignore", "--quiet", "--", "./"+rest)
	return err == nil
}

func inNodeModules(path string) bool { return strings.Contains("/"+path, "/"+nodeModules+"/") }

// followLink replaces the link in path with its target.
func (x *index) followLink(path string) (string, error) {
	for link := range upward(path) {
		if x.isLink(link) {
			target, err := x.blobs[link].text()
			return filepath.Join(host.Host{Dir: filepath.Dir(link)}.Abs(target), path[len(link):]), err
		}
	}
	return "", fs.ErrNotExist
}
