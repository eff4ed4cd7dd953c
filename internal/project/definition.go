package project

import (
	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
)

// Definition is an agent, a skill, a command, an output style or an MCP server that loads.
type Definition struct {
	Name     string // With its plugin's prefix.
	Alias    string // A skill's second name, or "".
	NameSpan source.Span
	Scope    catalog.Scope
	File     *File // Of an MCP server, it has only its Path.
	Unlisted skill.Unlisted

	// distance puts the definitions of one scope in order, the least first.
	distance int
	version  catalog.Version
}

// Define returns what a file defines for a client of that version, or nil.
func (s *Snapshot) Define(file *File, v catalog.Version) *Definition {
	if file.Kind.Defines == 0 || file.Err != nil || !file.Opened(v) {
		return nil
	}
	found := file.outline(v)
	if found.name == "" {
		return nil
	}
	d := &Definition{
		Name:     found.name,
		Alias:    found.alias,
		NameSpan: found.nameSpan,
		Scope:    s.scopeOf(file),
		File:     file,
		Unlisted: found.unlisted,
		version:  v,
	}
	if d.Scope == catalog.ProjectScope {
		d.distance = -len(file.Owner()) // A session's own folder lies deepest.
	}
	return d
}

func (s *Snapshot) scopeOf(file *File) catalog.Scope {
	switch {
	case file.Kind.InPlugin():
		return catalog.PluginScope
	case host.SamePath(file.Owner(), s.userFolder):
		return catalog.UserScope
	case host.SamePath(file.Owner(), managedFolder()):
		return catalog.ManagedScope
	}
	return catalog.ProjectScope
}

// HasOwnFile is false for an MCP server, which shares its file with others.
func (d *Definition) HasOwnFile() bool { return d.File.Kind != nil }

// Parsed returns the definition's own file as the client reads it.
func (d *Definition) Parsed() *Parsed { return d.File.Parse(d.version) }

// waits reports whether the definition leaves its name to others until a file that it asks for is read.
func (d *Definition) waits() bool { return d.Unlisted == skill.WaitsForPaths }

// isSameFile reports whether two paths lead to one definition, which loads once.
func (s *Snapshot) isSameFile(a, b *Definition) bool {
	return a.HasOwnFile() && a.File.Text == b.File.Text && s.SameFile(a.File.Path, b.File.Path)
}
