package catalog

import (
	"slices"
	"strings"
)

// Scope says whose a file is.
type Scope string

// The scopes.
const (
	ManagedScope Scope = "managed"
	ProjectScope Scope = "project"
	UserScope    Scope = "user"
	PluginScope  Scope = "plugin"
)

// Naming is how the client settles the names of one subject. Of two definitions with one name, the
// earlier kind wins, then the earlier scope, and then the nearer folder.
type Naming struct {
	Subject Subject
	Noun    string
	Kinds   []*Kind
	Scopes  []Scope
	// LastPathWins is the release from which the last path in a folder wins. Before it, in a plugin,
	// and when it is zero, the order of the file system decides.
	LastPathWins Version
	BuiltIn      []string
	// Reserved names stand for no definition but mean something to the client, until a file takes one.
	Reserved []string
	// Bundled names exist without a file too, but are everyday words that people's own files often take.
	// So they are free to take, and a name that is near one is no typo.
	Bundled []string
	// PrefixOptional says that a name is found without its plugin's or its folder's prefix.
	PrefixOptional bool
}

var projectFirst = []Scope{ManagedScope, ProjectScope, UserScope, PluginScope}

// Namings has one Naming for each subject that files define.
var Namings = []*Naming{
	{
		Subject:      NamesAgents,
		Noun:         "agent",
		Kinds:        []*Kind{Agent, PluginAgent},
		Scopes:       projectFirst,
		LastPathWins: LastPathWins,
		BuiltIn:      BuiltInAgents,
		Reserved:     []string{"fork"},
	},
	{
		Subject:        NamesSkills,
		Noun:           "skill",
		Kinds:          []*Kind{Skill, Command, PluginCommand, PluginSkill},
		Scopes:         []Scope{ManagedScope, UserScope, ProjectScope, PluginScope},
		Bundled:        BundledSkills,
		PrefixOptional: true,
	},
	{
		Subject: NamesStyles,
		Noun:    "output style",
		Kinds:   []*Kind{Style, PluginStyle},
		Scopes:  projectFirst,
		BuiltIn: BuiltInStyles,
	},
	{Subject: NamesServers, Noun: "MCP server"},
}

// IsClientServer reports whether the client or the user's account brings an MCP server, so that no file has it.
func IsClientServer(name string) bool {
	name = ToolNamePart(name)
	return name == "ide" || name == "claude-in-chrome" || strings.HasPrefix(name, "claude_ai_")
}

// NamingOf returns the Naming of a subject, or nil.
func NamingOf(subject Subject) *Naming {
	for _, naming := range Namings {
		if naming.Subject == subject {
			return naming
		}
	}
	return nil
}

// Taken returns the names that a file would take from the client.
func (n *Naming) Taken() []string { return slices.Concat(n.BuiltIn, n.Reserved) }

// NeedsNoFile reports whether the client has something of that name by itself.
func (n *Naming) NeedsNoFile(name string) bool {
	return slices.Contains(n.BuiltIn, name) || slices.Contains(n.Bundled, name)
}

// UserWins reports whether the user's definition wins over a project's.
func (n *Naming) UserWins() bool {
	return slices.Index(n.Scopes, UserScope) < slices.Index(n.Scopes, ProjectScope)
}
