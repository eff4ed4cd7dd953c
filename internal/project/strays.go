package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// A stray is a file that lies near its kind's place, where the client never looks.

const (
	settingsFile      = "settings.json"
	localSettingsFile = "settings.local.json"
	hooksFile         = "hooks.json"
	serversFile       = ".mcp.json"
	manifestFile      = "plugin.json"
	marketplaceFile   = "marketplace.json"
)

// strayNames are worth a look in any folder, and subfolderStrays in each folder of .claude.
var (
	strayNames      = []string{catalog.IgnoreFileName, manifestFile, marketplaceFile}
	subfolderStrays = []string{catalog.SkillFile, settingsFile, localSettingsFile, hooksFile}
)

func stray(path string, kind *catalog.Kind, belongs ...string) File {
	return File{Path: path, Kind: kind, Top: filepath.Dir(path), Exclusion: Astray, Belongs: filepath.Join(belongs...)}
}

// classifyStray is for a path that no place holds. Its Kind is nil when it is no stray either.
func (s *Snapshot) classifyStray(path string) File {
	file := s.strayByName(path)
	// With a copy in the right place nothing is lost. Files of JSON are merged, so their rule compares them.
	if file.Kind != nil && file.Kind.Syntax == catalog.Frontmatter && s.holdsAny(file.Belongs, "") {
		return File{Path: path}
	}
	return file
}

func (s *Snapshot) strayByName(path string) File {
	dir := filepath.Dir(path)
	switch name := filepath.Base(path); {
	case name == catalog.IgnoreFileName:
		return stray(path, catalog.IgnoreFile)
	case name == manifestFile && s.looksLikePlugin(dir):
		return stray(path, catalog.PluginManifest, dir, catalog.ManifestPath)
	case name == marketplaceFile && s.isMeantAsMarketplace(path):
		return stray(path, catalog.Marketplace, dir, catalog.MarketplacePath)
	}
	for _, own := range s.ownersOver(dir) {
		if s.isClaudeFolder(own.dir) {
			return s.strayIn(own.dir, path)
		}
	}
	return File{Path: path}
}

// looksLikePlugin reports whether a folder with no manifest has a plugin's parts.
func (s *Snapshot) looksLikePlugin(dir string) bool {
	below, _ := host.Below(s.Root, dir)
	if s.hasManifest(dir) || s.isClaudeFolder(dir) || isOtherTools(below+"/") {
		return false
	}
	isThere := func(t tree) bool { return s.holdsBelow(dir, t.Path) }
	return slices.ContainsFunc(treesIn(dir, catalog.PluginFolder), isThere)
}

// isMeantAsMarketplace reports whether a file at the root is the only list of a plugin in the repository.
// One whose plugins all lie elsewhere works by its URL, and other programs have files of that name.
func (s *Snapshot) isMeantAsMarketplace(path string) bool {
	dir := filepath.Dir(path)
	if !host.SamePath(dir, s.Root) || s.holdsAny(dir, catalog.MarketplacePath) {
		return false
	}
	text, _ := s.Read(path) // What can't be read lists nothing.
	root, _ := jsontree.Parse(strings.TrimPrefix(text, source.BOM))
	entries := root.Get("plugins")
	return entries != nil && slices.ContainsFunc(entries.Items, func(entry *jsontree.Value) bool {
		plugin := SourceDir(dir, root, entry)
		return plugin != "" && host.Within(dir, plugin) && s.hasManifest(plugin)
	})
}

// strayIn judges a path below one of Claude Code's own folders.
func (s *Snapshot) strayIn(owner, path string) File {
	rest, _ := host.Below(owner, path)
	folder, below, isBelow := strings.Cut(rest, "/")
	if meant := misnamedTree(owner, folder); meant != nil && isBelow {
		if s.claim(looseTree(meant.kind, filepath.Join(owner, folder)), path).isIncluded() {
			return stray(path, meant.kind, meant.top, below)
		}
		return File{Path: path}
	}
	switch {
	case rest == hooksFile, rest == "hooks/"+hooksFile:
		return stray(path, catalog.PluginHooks, owner, settingsFile)
	case rest == serversFile, "."+rest == serversFile:
		return stray(path, catalog.Servers, filepath.Dir(owner), serversFile)
	case isMisnamedSettings(rest):
		return stray(path, catalog.Settings, owner, settingsFile)
	case rest == catalog.LocalFile:
		return stray(path, catalog.Instructions, filepath.Dir(owner), rest)
	case below == settingsFile, below == localSettingsFile:
		return stray(path, catalog.Settings, owner, below)
	case below == catalog.SkillFile:
		return stray(path, catalog.Skill, treeOf(catalog.Skill, owner).top, rest)
	case !isBelow && rest != catalog.SkillFile && filepath.Ext(rest) == ".md":
		return stray(path, catalog.Agent, treeOf(catalog.Agent, owner).top, rest)
	}
	return File{Path: path}
}

// isMisnamedSettings leaves out a name such as settings.ci.json, which is for --settings.
func isMisnamedSettings(name string) bool {
	return slices.Contains([]string{settingsFile, "setting.json", settingsFile + "c"}, strings.ToLower(name))
}

func (f File) isIncluded() bool { return f.Kind != nil && f.Exclusion == Included }

// misnamedTree returns the tree that a folder such as "agent", "Skills" or "sub-agents" is meant as, or nil.
func misnamedTree(owner, name string) *tree {
	gist := func(name string) string {
		name = strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
		return strings.TrimSuffix(strings.TrimPrefix(name, "sub"), "s")
	}
	if strings.HasPrefix(name, "_") || strings.HasSuffix(name, "_") {
		return nil // Put aside on purpose.
	}
	meant := gist(name)
	for _, t := range treesIn(owner, catalog.ClaudeFolder) {
		if t.kind.Syntax == catalog.Frontmatter && !host.SamePath(t.Path, name) && gist(t.Path) == meant {
			return &t
		}
	}
	return nil
}

// classifyMiscased finds a file of instructions with a name in the wrong case, where a project keeps its own.
// Elsewhere, claude.md and agents.md are pages about those subjects.
func (s *Snapshot) classifyMiscased(path string) (File, bool) {
	name := filepath.Base(path)
	at := slices.IndexFunc(catalog.InstructionFiles, func(right string) bool { return strings.EqualFold(right, name) })
	if at < 0 || catalog.InstructionFiles[at] == name {
		return File{}, false
	}
	right := catalog.InstructionFiles[at]
	dir := filepath.Dir(path)
	isTop := host.SamePath(dir, s.Root) || s.has(dir, claudeFolder)
	if s.isClaudeFolder(dir) {
		isTop = right == catalog.MainFile
	}
	if !isTop || slices.ContainsFunc(s.saved.list(dir).entries, func(e entry) bool { return e.name == right }) {
		return File{}, false
	}
	if right == catalog.AgentsFile && len(s.mainFilesOver(path, catalog.Newest)) > 0 {
		return File{}, false // The right name would change nothing.
	}
	return stray(path, catalog.Instructions, dir, right), true
}

// isMeantForItsPlace reports whether a stray's text shows that it is what its name suggests.
func (f *File) isMeantForItsPlace() bool {
	switch {
	case f.Kind.Defines == catalog.NamesAgents:
		return f.hasKeysOfItsKind()
	case f.Kind.Syntax == catalog.Frontmatter:
		return !strings.HasPrefix(strings.ToLower(filepath.Base(f.Path)), "readme.")
	case f.Kind.Syntax == catalog.PlainText:
		return strings.TrimSpace(f.Text) != ""
	}
	return f.hasKeysOfItsKind()
}

// hasKeysOfItsKind reports whether a file has far more keys that its kind knows than others. An agent must load too.
func (f *File) hasKeysOfItsKind() bool {
	if !f.IsMarkdown() {
		f = f.With(strings.TrimPrefix(f.Text, source.BOM)) // Settings, where it may belong, can have one.
	}
	parsed := f.Parse(catalog.Newest)
	schema := strings.ToLower(textOf(parsed.Root.Get("$schema")))
	if schema != "" && !strings.Contains(schema, "claude") {
		return false
	}
	balance := 0
	for member := range parsed.Root.Effective() {
		isBareEvent := f.Kind == catalog.PluginHooks && catalog.FindHookEvent(member.Key) != nil
		isKnown := f.Kind.Field(member.Key) != nil || isBareEvent
		switch {
		case !isKnown:
			balance -= 2
		case !isEmpty(member.Value):
			balance++
		}
	}
	return balance > 0 && (parsed.Loads || !f.IsMarkdown())
}

func isEmpty(value *jsontree.Value) bool { return value.Is(jsontree.Object) && len(value.Members) == 0 }

// subfolders offers the strays in the folders of .claude that are no kind's place.
func (s *scan) subfolders(owner string) {
	for _, e := range s.saved.list(owner).entries {
		if e.isDir {
			s.subfolder(filepath.Join(owner, e.name))
		}
	}
}

func (s *scan) subfolder(dir string) {
	if meant := misnamedTree(filepath.Dir(dir), filepath.Base(dir)); meant != nil {
		s.folder(looseTree(meant.kind, dir), dir, s.Real(dir))
		return
	}
	for _, name := range subfolderStrays {
		found, isThere := s.saved.list(dir).find(name)
		if isThere {
			s.offer(filepath.Join(dir, found.name)) // Where case is ignored, that may differ from name.
		}
	}
}

// IsNamedInSetUp reports whether the settings or the hooks' scripts of a project have a word, in any case.
func (s *Snapshot) IsNamedInSetUp(dir, word string) bool {
	owner := filepath.Join(dir, claudeFolder)
	paths := []string{filepath.Join(owner, settingsFile), filepath.Join(owner, localSettingsFile)}
	scripts := filepath.Join(owner, "hooks")
	for _, e := range s.saved.list(scripts).entries {
		paths = append(paths, filepath.Join(scripts, e.name))
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		text, _ := s.Read(path) // What can't be read names nothing.
		return strings.Contains(strings.ReplaceAll(strings.ToLower(text), "-", ""), word)
	})
}
