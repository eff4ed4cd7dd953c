package project

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/launch"
)

// Command is something that a file has the client start, with the folders in which its paths begin.
type Command struct {
	launch.Command
	Project    string // Empty when the file serves any project.
	PluginRoot string // What catalog.PluginRootVariable stands for. Empty when that is not here.
	HasRoot    bool   // The client sets that variable.
	// Personal says that the file serves this machine alone, so that any path of the machine may be looked at.
	Personal bool

	snapshot *Snapshot
}

// Commands returns what one of a file's definitions has the client start.
func (s *Snapshot) Commands(file *File, d *document.Document) []Command {
	found := launch.Commands(d)
	if len(found) == 0 {
		return nil
	}
	shared := Command{snapshot: s, Project: s.projectOf(file)}
	shared.Personal = s.isPersonal(file)
	if s.isUsers(file) || file.Loose {
		shared.Project = ""
	}
	commands := make([]Command, len(found))
	for i, each := range found {
		command := shared
		command.Command = each
		command.PluginRoot = PluginOver(file, d.Root, each.Offer).Dir
		if catalog.HookHostOf(file.Kind).OwnFolderIsRoot {
			command.PluginRoot = filepath.Dir(file.Path)
		}
		// A file that lies in no place may be meant for a plugin.
		command.HasRoot = command.PluginRoot != "" || each.Offer != nil || file.Loose || file.Kind.InPlugin()
		commands[i] = command
	}
	return commands
}

// PluginOver returns the plugin that a value is part of, given its file's root and the marketplace's
// entry that it stands in, if any.
func PluginOver(file *File, root, offer *jsontree.Value) Plugin {
	described := filepath.Dir(filepath.Dir(file.Path))
	switch {
	case offer != nil:
		return Plugin{Dir: SourceDir(described, root, offer), Name: offer.TextAt("name")}
	case file.Kind == catalog.PluginManifest:
		return Plugin{Dir: described, Name: root.TextAt("name")}
	}
	return file.Plugin
}

func (s *Snapshot) isUsers(file *File) bool {
	return s.userFolder != "" && file.Plugin.Dir == "" && s.IsUsers(file.Path)
}

// projectOf returns the folder of the sessions that read a file, or "" when that may be any.
func (s *Snapshot) projectOf(file *File) string {
	switch {
	case file.Kind == catalog.Servers:
		return filepath.Dir(file.Path)
	case len(file.Kind.Places) > 0 && file.Kind.Places[0].In == catalog.ClaudeFolder:
		return s.sessionDir(file.Path)
	}
	return ""
}

// Base returns the folder in which a path starts, or "" when we can't tell or the path is absolute.
func (c *Command) Base(path script.Path) string {
	switch {
	case path.From == catalog.PluginRootVariable, path.IsRelative() && c.StartsInPlugin && c.HasRoot:
		return c.PluginRoot
	case path.From == script.Home && c.Personal:
		return c.snapshot.Host.Home()
	case path.From == script.GitRoot && c.Project == c.snapshot.Root && c.snapshot.isGitRoot():
		return c.Project
	case path.IsRelative(), path.From == catalog.ProjectDirVariable && c.Follows:
		return c.projectWith(path.Rest)
	}
	return ""
}

func (s *Snapshot) isGitRoot() bool { return s.Exists(filepath.Join(s.Root, ".git")) }

// projectWith prefers the root if only that has the file: a session there reads some files of the folders below.
func (c *Command) projectWith(rest string) string {
	s := c.snapshot
	isNested := c.Project != "" && c.Project != s.Root
	if isNested && !s.holdsAny(c.Project, rest) && s.holdsAny(s.Root, rest) {
		return s.Root
	}
	return c.Project
}

// Target returns the file at a path, or "" when that depends on who reads the file that names it.
func (c *Command) Target(path script.Path) string {
	if path.IsAbsolute() && c.Personal && filepath.IsAbs(path.Rest) {
		return filepath.Clean(path.Rest)
	}
	base := c.Base(path)
	if base == "" {
		return ""
	}
	target := filepath.Join(base, path.Rest)
	if !c.Personal && !host.Within(c.snapshot.Root, target) && !host.Within(base, target) {
		return ""
	}
	return target
}

// scriptPointers finds the scripts whose path is written in one piece.
func scriptPointers(s *Snapshot, file *File, v catalog.Version) []Pointer {
	var pointers []Pointer
	for _, definition := range file.Parse(v).Definitions() {
		if definition.Text != file.Text {
			continue
		}
		for _, command := range s.Commands(file, definition) {
			for _, run := range command.Runs() {
				pointers = append(pointers, command.pointersTo(run, file.Text)...)
			}
		}
	}
	return pointers
}

// pointersTo returns each place where the command has the word of a script, since it may first test for the file.
func (c *Command) pointersTo(run launch.Run, text string) (pointers []Pointer) {
	word := run.Span.In(run.In.Text)
	target := c.Target(run.Path)
	written := run.Path
	base := c.Base(run.Path)
	if run.AfterCd {
		written = script.Path{Rest: strings.Trim(word, `"'`)}
		below := string(filepath.Separator) + filepath.Clean(written.Rest)
		if !strings.HasSuffix(target, below) {
			return nil
		}
		base = strings.TrimSuffix(target, below)
		pointers = c.pointersToFolder(run, base, text)
	}
	at := strings.LastIndex(word, written.Rest)
	if at < 0 || target == "" {
		return pointers
	}
	for _, start := range placesOfWord(run) {
		span, isWhole := run.In.Locate(text, shifted(source.Span{End: len(written.Rest)}, start+at))
		if isWhole {
			pointers = append(pointers, Pointer{span, base, target, speller(written)})
		}
	}
	return pointers
}

// pointersToFolder finds the relative path by which a command changes to the folder in which it runs a script.
func (c *Command) pointersToFolder(run launch.Run, folder, text string) (pointers []Pointer) {
	base := c.Base(run.Path)
	for _, word := range partsOf(run.In.Text, source.Span{End: run.Span.Start}, afterCd) {
		written := script.Path{Rest: word.In(run.In.Text)}
		span, isWhole := run.In.Locate(text, word)
		if isWhole && filepath.Join(base, written.Rest) == folder {
			pointers = append(pointers, Pointer{span, base, folder, speller(written)})
		}
	}
	return pointers
}

var afterCd = regexp.MustCompile(`\bcd +["']?([^\s;&|"']+)`)

var shellArgument = regexp.MustCompile(` ([^\s;&|]+)`)

// placesOfWord returns where a run's word starts, and where it stands as an argument before that.
func placesOfWord(run launch.Run) []int {
	places := []int{run.Span.Start}
	for _, argument := range partsOf(run.In.Text, source.Span{End: run.Span.Start}, shellArgument) {
		if argument.In(run.In.Text) == run.Span.In(run.In.Text) {
			places = append(places, argument.Start)
		}
	}
	return places
}

// speller writes only what needs no quoting, in the shell or in the file.
func speller(old script.Path) func(string) string {
	return func(path string) string {
		switch {
		case strings.ContainsAny(path, " \t\n\"'\\$`*?[]{}()<>|&;#!,"):
			return ""
		case old.From == catalog.PluginRootVariable && strings.HasPrefix(path, "../"): // An install copies no more.
			return ""
		case old.IsRelative() && (strings.HasPrefix(old.Rest, "./") || !strings.Contains(path, "/")):
			return "./" + strings.TrimPrefix(path, "./")
		}
		return path
	}
}
