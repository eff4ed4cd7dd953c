package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/gitignore"
	"github.com/cc-ls/cc-ls/internal/base/host"
)

// ignoreRules are the ignore files that bear on a folder, the nearest first. Nil ignores nothing.
type ignoreRules struct {
	dir      string
	patterns func() gitignore.Patterns // Read when they are first needed.
	outer    *ignoreRules
	checkout *checkout // Nil outside a repository.
}

// checkout is what git says of one work tree. Each answer is asked for when it is first needed.
type checkout struct {
	tracked     func() []string // The folders that hold tracked files, in order.
	ignoresCase func() bool
}

// fold spells a path or a pattern as the repository compares it.
func (c *checkout) fold(text string) string {
	if c != nil && c.ignoresCase() {
		return strings.ToLower(text)
	}
	return text
}

// rulesAbove returns the rules that dir inherits from the rest of its repository.
func (s *Snapshot) rulesAbove(dir string) *ignoreRules {
	root := host.GitRoot(dir)
	if root == "" || root == dir {
		return nil
	}
	parent := filepath.Dir(dir)
	return s.rulesIn(parent, s.saved.list(parent).entries, s.rulesAbove(parent))
}

// rulesIn adds a folder's own rules to those that it inherits.
func (s *Snapshot) rulesIn(dir string, entries []entry, rules *ignoreRules) *ignoreRules {
	if _, onDisk := s.saved.store.(disk); !onDisk {
		return nil // All that is staged is tracked.
	}
	if holds(entries, ".git") {
		rules = s.rulesOfRepository(dir)
	}
	if !holds(entries, ".gitignore") {
		return rules
	}
	own := &ignoreRules{dir: dir, outer: rules}
	if rules != nil {
		own.checkout = rules.checkout
	}
	own.patterns = sync.OnceValue(func() gitignore.Patterns {
		return s.readPatterns(own.checkout, filepath.Join(dir, ".gitignore"))
	})
	return own
}

// rulesOfRepository returns the rules with which a repository starts.
func (s *Snapshot) rulesOfRepository(root string) *ignoreRules {
	repository := s.gitIn(root)
	own := &checkout{}
	own.ignoresCase = sync.OnceValue(func() bool {
		for _, path := range repository.configFiles() {
			s.saved.observe(path, Probed)
		}
		answer, _ := repository.output("config", "--bool", "core.ignoreCase") // It fails when that is not set.
		return strings.TrimSpace(answer) == "true"
	})
	own.tracked = sync.OnceValue(func() []string {
		folder, _ := host.GitFolders(root)
		s.saved.observe(filepath.Join(folder, "index"), Probed)
		return repository.trackedFolders(own.fold)
	})
	patterns := sync.OnceValue(func() gitignore.Patterns {
		return s.readPatterns(own, repository.excludeFiles()...)
	})
	return &ignoreRules{dir: root, patterns: patterns, checkout: own}
}

func (s *Snapshot) readPatterns(in *checkout, paths ...string) (patterns gitignore.Patterns) {
	for _, path := range paths {
		text, _ := s.Read(path) // Without it, more is walked.
		patterns = append(patterns, gitignore.Parse(in.fold(text))...)
	}
	return patterns
}

// ignores reports whether the rules ignore a folder, whatever it holds.
func (r *ignoreRules) ignores(folder string) bool {
	for ; r != nil; r = r.outer {
		path := strings.TrimPrefix(filepath.ToSlash(folder[len(r.dir):]), "/")
		if ignored, matched := r.patterns().Match(r.checkout.fold(path), true); matched {
			return ignored
		}
	}
	return false
}

// holdsTracked reports whether git tracks anything in a folder.
func (r *ignoreRules) holdsTracked(folder string) bool {
	if r.checkout == nil {
		return false
	}
	folders := r.checkout.tracked()
	prefix := r.checkout.fold(host.PathKey(folder + string(filepath.Separator)))
	at, _ := slices.BinarySearch(folders, prefix)
	return at < len(folders) && strings.HasPrefix(folders[at], prefix)
}

// excludeFiles returns the user's own ignore file, and then that of this clone.
func (g git) excludeFiles() []string {
	own := g.userFile("ignore")
	if named, err := g.output("config", "--path", "core.excludesFile"); err == nil {
		own = strings.TrimSpace(named)
	}
	_, shared := host.GitFolders(g.root)
	return []string{g.Abs(own), filepath.Join(shared, "info", "exclude")}
}

// configFiles returns the usual files that can change what is ignored.
func (g git) configFiles() []string {
	_, shared := host.GitFolders(g.root)
	return []string{
		g.Abs(g.userFile("config")),
		g.Abs(filepath.Join(g.Home(), ".gitconfig")),
		filepath.Join(shared, "config"),
	}
}

func (g git) userFile(name string) string {
	return filepath.Join(cmp.Or(g.Getenv("XDG_CONFIG_HOME"), filepath.Join(g.Home(), ".config")), "git", name)
}

func (g git) trackedFolders(fold func(string) string) []string {
	listing, _ := g.output("ls-files", "-z") // Without git, the ignore files alone decide.
	var folders []string
	previous := "."
	for path := range strings.SplitSeq(listing, "\x00") {
		folder := path[:strings.LastIndexByte(path, '/')+1]
		if folder != previous {
			previous = folder
			key := host.PathKey(filepath.Join(g.root, folder) + string(filepath.Separator))
			folders = append(folders, fold(key))
		}
	}
	slices.Sort(folders)
	return folders
}
