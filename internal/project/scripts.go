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
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Presence says whether a file that is named is there.
type Presence uint8

// The presences.
const (
	Present Presence = iota
	Absent
	Unstaged // It is on disk, and the commit leaves it out.
	Ignored  // It is absent, and git ignores it: each clone gets it by other means.
	Untold   // It can't be looked at, as in a submodule that this clone lacks.
)

// ComesOtherwise reports whether a clone may get the file by other means than a commit.
func (p Presence) ComesOtherwise() bool { return p == Ignored || p == Untold }

// Presence says whether there is anything at path.
func (s *Snapshot) Presence(path string) Presence {
	err := s.saved.resolve(path).err
	switch {
	case err == nil:
		return Present
	case !errors.Is(err, fs.ErrNotExist), s.inEmptySubmodule(path):
		return Untold
	case s.IsIgnored(path):
		return Ignored
	case host.Exists(path):
		return Unstaged
	}
	return Absent
}

// Holds reports whether a folder, which is "" when it is not known, has something at a path.
func (s *Snapshot) Holds(dir, path string) bool { return dir != "" && s.holdsAny(dir, path) }

// IsUnshared reports whether no other clone has a file, so that what is missing here is missing.
func (s *Snapshot) IsUnshared(file *File) bool { return s.isPersonal(file) || s.IsIgnored(file.Path) }

func (s *Snapshot) isPersonal(file *File) bool {
	name := filepath.Base(file.Path)
	return s.isUsers(file) || name == catalog.LocalSettingsFile || name == catalog.LocalFile
}

// IsIgnored reports whether git ignores a path, or would if it were there.
func (s *Snapshot) IsIgnored(path string) bool {
	return s.saved.ignored.get(path, func() bool { return s.matchesIgnoreRule(path) })
}

func (s *Snapshot) matchesIgnoreRule(path string) bool {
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

// recorded returns what git's index has for a real path in the project, or the zero blob.
func (s *Snapshot) recorded(path string) blob {
	if staged, isIndex := s.saved.store.(*index); isIndex {
		return staged.blobs[path]
	}
	if !host.Within(s.Real(s.Root), path) {
		return blob{}
	}
	root := host.GitRoot(filepath.Dir(path))
	if root == "" {
		return blob{}
	}
	name, _ := host.Below(root, path)
	return s.saved.records.get(root, func() map[string]blob { return s.readRecords(root) })[name]
}

// readRecords asks once for a whole repository, which may have the scripts of hundreds of plugins.
func (s *Snapshot) readRecords(root string) map[string]blob {
	folder, _ := host.GitFolders(root)
	s.saved.observe(filepath.Join(folder, "index"), Probed)
	listing, _ := s.gitIn(root).output("ls-files", "--stage", "-z") // Without git, the disk decides.
	records := make(map[string]blob, strings.Count(listing, "\x00"))
	for record := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(record, "\t")
		mode, rest, _ := strings.Cut(about, " ")
		id, _, _ := strings.Cut(rest, " ")
		if id != emptyBlob { // "git add -N" records no content yet.
			records[name] = blob{id: id, mode: mode}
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

// largestScript is the most that is read for what it does. A larger file is a program or a bundle.
const largestScript = 256 << 10

// ScriptText returns a script as Linux and macOS have it. Windows checks a file out with CRLF and
// runs it so, and there only what git holds counts.
func (s *Snapshot) ScriptText(path string) string {
	text := s.saved.read(path).text // One that can't be read has nothing to find fault with.
	_, onDisk := s.saved.store.(disk)
	if runtime.GOOS == "windows" && onDisk && strings.Contains(text, "\r\n") {
		text = s.saved.committed.get(path, func() string {
			held, _ := s.gitIn(filepath.Dir(path)).output("cat-file", "blob", s.recorded(s.Real(path)).id)
			return held
		})
	}
	return text[:min(len(text), largestScript)]
}

// Survey returns what a script reads and how it ends, or nil when we can't tell.
func (s *Snapshot) Survey(path string) *script.Survey {
	return s.saved.surveys.get(path, func() *script.Survey {
		text := s.saved.read(path).text
		if len(text) > largestScript {
			return nil
		}
		return script.OfFile(filepath.ToSlash(path), text)
	})
}
