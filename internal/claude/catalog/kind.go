package catalog

import "strings"

// Kind is one kind of file, which the client reads with a loader of its own.
type Kind struct {
	Noun   string // "agent"
	Syntax Syntax
	Places []Place
	Root   *Field // The map that the file holds.
	// Defines is what the file gives a name to, if anything.
	Defines Subject
	// Prose says that the body is the point. Other products read such files too, and authors describe them freely.
	Prose bool
	// Imports says that an @path in the body brings in another file.
	Imports bool
	// Names, when set, makes the file a map from names of this form to several Roots.
	Names *Field
	// Strict says that no value is bent to fit, and that any flaw loses the file.
	Strict bool
	// Lenient says that no bad value loses the file.
	Lenient bool
	// Like is the kind whose keys people expect here too.
	Like *Kind

	// Skipped says what the client does with a file that it can't take: "won't load this agent".
	Skipped string
	// Keyless, when set, says that bad syntax loses only the keys, and what follows from that.
	Keyless string
	// DescriptionKeys stand in, in this order, for a missing description.
	DescriptionKeys []string
	// MarkAccepted is the first release that takes a JSON file with a byte-order mark, if some did not.
	MarkAccepted Version
	// MaxBytes is the size of the largest file that is read, where that is below MaxAgentFileBytes.
	MaxBytes int
	// NeverSkipped says that a file loads, without its keys, even when it is too large.
	NeverSkipped bool
}

// Syntax is how a file's text becomes values.
type Syntax uint8

// The syntaxes.
const (
	Frontmatter  Syntax = iota // YAML between fences, above Markdown.
	JSON                       // Strict, after any byte-order mark.
	SettingsJSON               // The same, but the file may be blank or UTF-16.
	BareJSON                   // Strict, with no byte-order mark.
	PlainText                  // It has no keys.
	OwnConfig                  // The client never reads it.
)

// ReadsUTF16 reports whether a file that is saved as UTF-16 gives what its text says.
func (s Syntax) ReadsUTF16() bool { return s == SettingsJSON || s == OwnConfig }

// Config is cc-ls's own configuration file.
var Config = &Kind{Noun: "configuration file", Syntax: OwnConfig, Root: &Field{Type: Map}}

// UnreadableFolder stands for the files of a folder that can't be listed.
var UnreadableFolder = &Kind{Noun: "unreadable folder", Syntax: OwnConfig, Root: &Field{Type: Map}}

// Kinds are the kinds of file that the client reads.
var Kinds = []*Kind{
	Agent,
	PluginAgent,
	AgentsJSON,
	Settings,
	ManagedSettings,
	PluginHooks,
	Servers,
	PluginServers,
	PluginSettings,
	LanguageServers,
	PluginManifest,
	Marketplace,
	Skill,
	PluginSkill,
	Command,
	PluginCommand,
	Rule,
	Style,
	PluginStyle,
	Instructions,
	Memory,
}

// Field returns the top-level key of that name, on whichever release, or nil.
func (k *Kind) Field(name string) *Field { return Find(k.Root.Fields, name) }

// InPlugin reports whether the file is a part of a plugin.
func (k *Kind) InPlugin() bool { return len(k.Places) > 0 && k.Places[0].In == PluginFolder }

// Thing returns what the file defines, wherever it lies: "agent" for a plugin's agent too.
func (k *Kind) Thing() string {
	if k.Defines == NamesAgents {
		return Agent.Noun
	}
	return strings.TrimPrefix(k.Noun, "plugin ")
}

// SkippedOn is Skipped for one release.
func (k *Kind) SkippedOn(v Version) string {
	if k == AgentsJSON && v < BadAgentsJSONExits {
		// These start all the same. The words are true of newer ones too, for a range that has both.
		return "loads no agent of this file"
	}
	return k.Skipped
}
