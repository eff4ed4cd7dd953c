package catalog

// Kind is one kind of file, which the client reads with a loader of its own.
type Kind struct {
	Noun   string // "agent"
	Syntax Syntax
	Places []Place
	Root   *Field // The map that the file holds.
	// Names, when set, makes the file a map from names of this form to several Roots.
	Names *Field
	// Strict says that no value is bent to fit, and that any flaw loses the file.
	Strict bool
	// Lenient says that no bad value loses the file.
	Lenient bool
	// Like is the kind whose keys people expect here too.
	Like       *Kind
	Lookalikes []Lookalike

	// Skipped says what the client does with a file that it can't take: "won't load this agent".
	Skipped string
	// Keyless, when set, says that bad syntax loses only the keys, and what follows from that.
	Keyless string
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
	OwnConfig                  // The client never reads it.
)

// Config is cc-ls's own configuration file.
var Config = &Kind{Noun: "configuration file", Syntax: OwnConfig, Root: &Field{Type: Map}}

// UnreadableFolder stands for the files of a folder that can't be listed.
var UnreadableFolder = &Kind{Noun: "unreadable folder", Syntax: OwnConfig, Root: &Field{Type: Map}}

// Kinds are the kinds of file that the client reads.
var Kinds = []*Kind{Agent, PluginAgent, AgentsJSON, Settings, ManagedSettings, PluginHooks, Servers, PluginServers, PluginManifest, Marketplace,
	Skill, PluginSkill, Command, PluginCommand, Rule, Style, PluginStyle}

// Field returns the top-level key of that name, on whichever release, or nil.
func (k *Kind) Field(name string) *Field { return Find(k.Root.Fields, name) }

// IsAgent reports whether the file defines agents.
func (k *Kind) IsAgent() bool { return k == Agent || k.Like == Agent }

// IsSkill reports whether the file defines a skill or a command.
func (k *Kind) IsSkill() bool { return k == Skill || k.Like == Skill }

// IsStyle reports whether the file defines an output style.
func (k *Kind) IsStyle() bool { return k == Style || k == PluginStyle }

// IsSettings reports whether the file holds settings.
func (k *Kind) IsSettings() bool { return k.Root == Settings.Root }
