package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
)

// Presence says whether a file that is named is there.
type Presence uint8

// The presences.
const (
	Present Presence = iota
	Absent
	Unstaged // It is on disk, and the commit leaves it out.
	Untold   // It is absent, but git ignores it or it is in a submodule: each clone gets it by other means.
)

// Presence says whether there is anything at path.
func (s *Snapshot) Presence(path string) Presence {
	err := s.saved.resolve(path).err
	switch {
	case err == nil:
		return Present
	case !errors.Is(err, fs.ErrNotExist), s.IsUntracked(path), s.inEmptySubmodule(path):
		return Untold
	case host.Exists(path):
		return Unstaged
	}
	return Absent
}

// IsUntracked reports whether git ignores a path, or would if it were there.
func (s *Snapshot) IsUntracked(path string) bool {
	return s.saved.ignored.get(path, func() bool { return s.isIgnored(path) })
}

func (s *Snapshot) isIgnored(path string) bool {
	if staged, isIndex := s.saved.store.(*index); isIndex {
		return host.Within(staged.root, path) && staged.isInstalled(path)
	}
	rest, _ := host.Below(s.Root, path)
	if inNodeModules(rest) {
		return true
	}
	rules := s.rulesAbove(path)
	for step := range upward(path) {
		for rules != nil && len(rules.dir) >= len(step) {
			rules = rules.outer
		}
		if rules.ignores(step) {
			return true
		}
	}
	return false
}

// inEmptySubmodule is for a clone that was made without its submodules.
func (s *Snapshot) inEmptySubmodule(path string) bool {
	modules, _ := s.Read(filepath.Join(s.Root, ".gitmodules")) // Most have none.
	for line := range strings.Lines(modules) {
		key, dir, _ := strings.Cut(line, "=")
		if strings.TrimSpace(key) == "path" && host.Within(filepath.Join(s.Root, strings.TrimSpace(dir)), path) {
			return true
		}
	}
	return false
}

// Mode says who can't run a file by its path.
type Mode uint8

// The modes.
const (
	Executable Mode = iota
	NotExecutable
	NotExecutableInGit // It runs here, but git gives other clones a file that doesn't.
)

// Mode returns the mode of a file that is present.
func (s *Snapshot) Mode(path string) Mode {
	path = s.Real(path)
	recorded := s.recorded(path).mode
	_, isIndex := s.saved.store.(*index)
	isStaged := isIndex && recorded != ""
	switch {
	case isStaged && recorded != plainMode:
		return Executable
	case !s.isExecutableOnDisk(path):
		return NotExecutable
	case recorded == plainMode:
		return NotExecutableInGit
	}
	return Executable
}

func (s *Snapshot) isExecutableOnDisk(path string) bool {
	return s.saved.executables.get(path, func() bool {
		s.saved.observe(path, Probed)
		info, err := os.Stat(path)
		return err != nil || runtime.GOOS == "windows" || info.Mode()&0o111 != 0
	})
}

// recorded returns what git's index has for a real path, or the zero blob.
func (s *Snapshot) recorded(path string) blob {
	if staged, isIndex := s.saved.store.(*index); isIndex {
		return staged.blobs[path]
	}
	dir := filepath.Dir(path)
	return s.saved.records.get(dir, func() map[string]blob { return s.readRecords(dir) })[filepath.Base(path)]
}

func (s *Snapshot) readRecords(dir string) map[string]blob {
	root := host.GitRoot(dir)
	if root == "" {
		return nil
	}
	s.saved.observe(filepath.Join(root, ".git", "index"), Probed)
	listing, _ := s.gitIn(dir).output("ls-files", "--stage", "-z", "--", ":(glob)*") // Without git, the disk decides.
	records := map[string]blob{}
	for record := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about)
		if len(fields) == 3 && fields[1] != emptyBlob { // "git add -N" records no content yet.
			records[name] = blob{id: fields[1], mode: fields[0]}
		}
	}
	return records
}

const emptyBlob = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"

// gitIn runs git in a folder's own repository. In a commit hook, git's variables name the outermost one.
func (s *Snapshot) gitIn(dir string) git {
	env := slices.DeleteFunc(slices.Clone(s.Host.Env), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"}, name)
	})
	return git{host.Host{Dir: dir, Env: env}, dir}
}

// FirstLine returns a script's first line, with its ending, as Linux and macOS have it. Windows
// checks a file out with CRLF and runs it so, and there only what git holds counts.
func (s *Snapshot) FirstLine(path string) string {
	text, _ := s.Read(path) // One that can't be read has no line to find fault with.
	line := text[:strings.IndexByte(text, '\n')+1]
	_, onDisk := s.saved.store.(disk)
	if runtime.GOOS != "windows" || !onDisk || !strings.HasSuffix(line, "\r\n") {
		return line
	}
	return s.saved.firstLines.get(path, func() string {
		held, _ := s.gitIn(filepath.Dir(path)).output("cat-file", "blob", s.recorded(s.Real(path)).id)
		return held[:strings.IndexByte(held, '\n')+1]
	})
}

// Survey returns what a script reads and how it ends, or nil when we can't tell.
func (s *Snapshot) Survey(path string) *script.Survey {
	const largest = 256 << 10 // A larger one is a bundle, whose parts say nothing of the hook.
	return s.saved.surveys.get(path, func() *script.Survey {
		text := s.saved.read(path).text
		if len(text) > largest {
			return nil
		}
		return script.OfFile(filepath.ToSlash(path), text)
	})
}
