package project

import (
	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
)

// Definition is an agent, a skill, a command, an output style or an MCP server that loads.
type Definition struct {
	Subject  catalog.Subject
	Name     string // With its plugin's prefix.
	Alias    string // A skill's second name, or "".
	NameSpan source.Span
	Scope    catalog.Scope
	File     *File // Unless HasOwnFile, it has only its Path.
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
		Subject:  file.Kind.Defines,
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

// Definitions returns all that a file defines: also its MCP servers, or its agents for --agents.
func (s *Snapshot) Definitions(file *File, v catalog.Version) []*Definition {
	if own := s.Define(file, v); own != nil {
		return []*Definition{own}
	}
	if file.IsMarkdown() {
		return nil
	}
	var found []*Definition
	parsed := file.Parse(v)
	for _, part := range parsed.Parts {
		if part.Loads {
			found = append(found, keyedDefinition(file.Kind.Defines, file.Path, part.Entry))
		}
	}
	for _, n := range parsed.Nodes {
		isForOneAgent := n.Parent != nil && n.Parent.Field.OneName
		if n.Field == catalog.FileServer || (n.Field == catalog.Server && !isForOneAgent) {
			found = append(found, keyedDefinition(catalog.NamesServers, file.Path, n.Member))
		}
	}
	return found
}

func keyedDefinition(subject catalog.Subject, path string, member jsontree.Member) *Definition {
	return &Definition{Subject: subject, Name: member.Key, NameSpan: member.KeySpan, File: &File{Path: path}}
}

// Same reports whether two definitions are one, though two snapshots or two paths may have led to them.
func (s *Snapshot) Same(a, b *Definition) bool {
	if a == nil || b == nil || a.Subject != b.Subject || a.NameSpan != b.NameSpan {
		return false
	}
	if a.HasOwnFile() && a.Name != b.Name {
		return false
	}
	return a.File.Path == b.File.Path || host.SamePath(s.Real(a.File.Path), s.Real(b.File.Path))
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

// HasOwnFile is false for an MCP server and an agent for --agents, which share their file with others.
func (d *Definition) HasOwnFile() bool { return d.File.Kind != nil }

// Parsed returns the definition's own file as the client reads it.
func (d *Definition) Parsed() *Parsed { return d.File.Parse(d.version) }

// waits reports whether the definition leaves its name to others until a file that it asks for is read.
func (d *Definition) waits() bool { return d.Unlisted == skill.WaitsForPaths }

// isSameFile reports whether two paths lead to one definition, which loads once.
func (s *Snapshot) isSameFile(a, b *Definition) bool {
	return a.HasOwnFile() && a.File.Text == b.File.Text && s.SameFile(a.File.Path, b.File.Path)
}
