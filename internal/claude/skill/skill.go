// Package skill builds a skill or a command as Claude Code does: its names, who may run it, and
// what the model is told of it.
package skill

import (
	"cmp"
	"path"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/pattern"
)

// Skill is a skill or a command. It keeps no part of its document, so that many can be held.
type Skill struct {
	Loads bool
	Name  string // From its place, with any plugin's prefix.
	Alias string // A second name, from the "name" key, with the same prefix.
	Short string // In a plugin, the "name" key also gives a name without the prefix.

	Description string // The body's first line, if the key gives none.
	WhenToUse   string
	InMenu      bool // The user may type it, if one of its names can be typed.
	Unlisted    Unlisted
	nameOnly    bool // Settings keep its description out of the listing.
	inPlugin    bool
}

// Unlisted is why the model is not told of a skill. An agent can't preload such a skill either.
type Unlisted uint8

// The reasons.
const (
	Listed Unlisted = iota
	ManualOnly
	WaitsForPaths
	NoDescription // Only a plugin's needs one.
)

// Place is where a skill's file lies.
type Place struct {
	Kind   *catalog.Kind
	Plugin string // The name of its plugin, if it has one.
	Top    string // The name of the folder of skills or commands.
	Path   string // From that folder, with slashes.
}

// New builds the skill that a document gives in a place.
func New(d *document.Document, place Place) Skill {
	s := Skill{Name: place.Name(), WhenToUse: text(d.Root.Get(catalog.KeyWhenToUse))}
	s.Alias = alias(d, s.Name, place)
	s.inPlugin = place.Plugin != ""
	if s.inPlugin {
		s.Short = text(d.Root.Get("name"))
	}
	reserved := IsReserved(s.Name, d.Version) || IsReserved(s.Alias, d.Version)
	s.Loads = d.Loads && (s.inPlugin || !reserved)

	s.Description = js.Trim(d.Value("description").Text)
	waits := pattern.Waits(d)
	switch {
	case IsOn(d, catalog.KeyManualOnly):
		s.Unlisted = ManualOnly
	case waits:
		s.Unlisted = WaitsForPaths
	case place.Plugin != "" && s.Description == "" && s.WhenToUse == "":
		s.Unlisted = NoDescription
	}
	if s.Description == "" {
		s.Description = cmp.Or(firstLine(d.Body.In(d.Text)), catalog.StockDescription(place.readAs()))
	}
	s.InMenu = !waits && (d.Root.Get(catalog.KeyUserInvocable) == nil || IsOn(d, catalog.KeyUserInvocable))
	return s
}

// IsOn reports whether a boolean key is true. Any other value means false.
func IsOn(d *document.Document, key string) bool {
	reading := d.Value(key)
	return reading.OK && reading.Text == "true"
}

// Denied returns the entries of disallowed-tools, or else of its second spelling.
func Denied(d *document.Document) []agent.Entry {
	value := d.Root.Get(catalog.KeyDisallowedTools)
	if value == nil || value.Kind == jsontree.Null {
		value = d.Root.Get(catalog.KeyDisallowedCamel)
	}
	return agent.Entries(d.Text, value)
}

// IsReserved reports whether a name makes the client skip a skill that is not a plugin's.
func IsReserved(name string, v catalog.Version) bool {
	first, _, _ := strings.Cut(name, ":")
	return v >= catalog.ReservedNameSkipsSkill && strings.EqualFold(first, catalog.ReservedSkillName)
}

// CanBeTyped reports whether a name can follow "/". A space would end it.
func CanBeTyped(name string) bool { return name != "" && !strings.ContainsFunc(name, js.IsSpace) }

// Name returns the name that the place gives, with any plugin's prefix.
func (p Place) Name() string {
	name := strings.TrimSuffix(p.Path, ".md")
	if strings.EqualFold(path.Base(p.Path), "skill.md") {
		name = path.Dir(p.Path)
	}
	if name == "." {
		name = p.Top
	}
	if p.Kind == catalog.PluginSkill {
		name = dashed(path.Base(name))
	}
	name = strings.ReplaceAll(name, "/", ":")
	if p.Plugin != "" {
		return p.Plugin + ":" + name
	}
	return name
}

// readAs returns the place's kind, but that a plugin takes a SKILL.md among its commands for a skill.
func (p Place) readAs() *catalog.Kind {
	if p.Kind == catalog.PluginCommand && strings.EqualFold(path.Base(p.Path), catalog.SkillFile) {
		return catalog.PluginSkill
	}
	return p.Kind
}

// dashed puts "-" for each UTF-16 unit that a plugin's skill can't have in its name.
func dashed(folder string) string {
	name := make([]byte, 0, len(folder))
	for _, unit := range utf16.Encode([]rune(folder)) {
		if unit > unicode.MaxASCII || (unit != '_' && !unicode.IsLetter(rune(unit)) && !unicode.IsDigit(rune(unit))) {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	return string(name)
}

func alias(d *document.Document, name string, place Place) string {
	written := text(d.Root.Get("name"))
	isTooLong := d.Version >= catalog.NameLengthLimited && js.Len(written) > catalog.MaxNameUnits
	if written == "" || d.Kind.Field("name") == nil || isTooLong {
		return ""
	}
	doubles := catalog.PrefixDoubled <= d.Version && d.Version < catalog.PrefixNotDoubled
	prefix := name[:strings.LastIndexByte(name, ':')+1]
	if place.Plugin != "" && (doubles || !strings.HasPrefix(written, prefix)) {
		written = prefix + written
	}
	if written == name {
		return ""
	}
	return written
}

// text turns any value but null into text.
func text(value *jsontree.Value) string {
	if value == nil || value.Kind == jsontree.Null {
		return ""
	}
	return value.AsText()
}

// firstLine returns the first line of a trimmed body, without the marks of a heading.
func firstLine(body string) string {
	line, _, _ := strings.Cut(body, "\n")
	line = js.Trim(line)
	rest := strings.TrimLeft(line, "#")
	if rest != js.Trim(rest) && !strings.ContainsAny(js.Trim(rest), "\r\u2028\u2029") {
		line = js.Trim(rest)
	}
	return cut(line, catalog.MaxFirstLineUnits, "...")
}

// cut shortens a text that is over most units, so that it ends in mark.
func cut(text string, most int, mark string) string {
	if len(text) <= most || js.Len(text) <= most {
		return text
	}
	return string(utf16.Decode(utf16.Encode([]rune(text))[:max(most-js.Len(mark), 0)])) + mark
}
