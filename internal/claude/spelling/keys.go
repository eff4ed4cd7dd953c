package spelling

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// keyNames is what a kind's top-level keys may be written as.
type keyNames struct {
	Dictionary                               // The real keys, and the other names that can only mean one of them.
	lookalikes map[string]*catalog.Lookalike // By folded name.
}

var byKind sync.Map

func namesOf(kind *catalog.Kind) *keyNames {
	if names, found := byKind.Load(kind); found {
		return names.(*keyNames)
	}
	names := &keyNames{lookalikes: map[string]*catalog.Lookalike{}}
	for _, field := range keysOf(kind) {
		names.Dictionary = append(names.Dictionary, spell(field.Name))
	}
	for other, format := range map[*catalog.Kind]string{catalog.Agent: "agents", catalog.Skill: "skills and commands"} {
		for _, field := range other.Root.Fields {
			if kind.Syntax == catalog.Frontmatter || kind.Defines != 0 {
				names.addForeign(field, format)
			}
		}
	}
	for i, other := range kind.Root.Lookalikes {
		names.lookalikes[Fold(other.Name)] = &kind.Root.Lookalikes[i]
		if other.Same {
			names.Dictionary = append(names.Dictionary, spell(other.Name))
		}
	}
	for _, field := range keysOf(kind) {
		delete(names.lookalikes, Fold(field.Name))
	}
	byKind.Store(kind, names)
	return names
}

// addForeign notes a real key of another kind.
func (names *keyNames) addForeign(field *catalog.Field, format string) {
	earlier := names.lookalikes[Fold(field.Name)]
	if earlier != nil && earlier.Format != format {
		format = "agents and skills"
	}
	names.lookalikes[Fold(field.Name)] = &catalog.Lookalike{Name: field.Name, Format: format}
}

// keysOf returns the keys that people write in a kind of file: its own, then those of the kind that it is like.
func keysOf(kind *catalog.Kind) []*catalog.Field {
	if kind.Like == nil {
		return kind.Root.Fields
	}
	return slices.Concat(kind.Root.Fields, kind.Like.Root.Fields)
}

// Lookalike returns what a kind lists about a name that is none of its keys, or nil.
func Lookalike(kind *catalog.Kind, name string) *catalog.Lookalike {
	return namesOf(kind).lookalikes[Fold(name)]
}

// MeantKey returns the top-level key that a name is or misspells, and whether it does so by another name for it.
func MeantKey(kind *catalog.Kind, name string) (key *catalog.Field, byOtherName bool) {
	if own := kind.Field(name); own != nil {
		return own, false
	}
	meant := namesOf(kind).NearMiss(name)
	other := Lookalike(kind, name)
	if meant == "" || (other != nil && !other.Same) {
		return nil, false
	}
	key = catalog.Find(keysOf(kind), meant)
	if key != nil {
		return key, false
	}
	return kind.Field(Lookalike(kind, meant).Means), true
}

// FirstWord returns the word that starts a line, after any indent, and the rest of the line.
func FirstWord(line string) (word, rest string) {
	line = strings.TrimLeft(line, " \t")
	rest = strings.TrimLeftFunc(line, func(r rune) bool {
		return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) || r == '_' || r == '-'
	})
	return line[:len(line)-len(rest)], rest
}

// KeyOfLine returns the key that a line starts like, however its name, indent or colon is damaged, and its value.
func KeyOfLine(kind *catalog.Kind, line string) (key *catalog.Field, value string) {
	const marks, separators = "\"'`*", ":：=;"
	word, rest := FirstWord(strings.TrimLeft(line, marks+" \t\u00A0-"))
	second, afterSecond := FirstWord(rest)
	key, _ = MeantKey(kind, word+second)
	if key != nil && second != "" {
		word = word + second
		rest = afterSecond // As in "allowed tools".
	} else if key, _ = MeantKey(kind, word); key == nil {
		return gluedKey(kind, word, rest)
	}
	rest = strings.TrimSpace(strings.TrimLeft(rest, marks))
	value = strings.TrimSpace(strings.TrimLeft(rest, separators))
	// Prose may start with a word that is merely near a key, as "looks" is near "hooks".
	isSpelledOut := Same(word, key.Name) || Lookalike(kind, word) != nil
	first, _ := FirstWord(strings.TrimLeft(value, marks+"["))
	if value != rest || isSpelledOut || catalog.FindTool(first) != nil {
		return key, value
	}
	if key.Type != catalog.Text && !strings.Contains(value, " ") && key.Limits {
		return key, value
	}
	return nil, ""
}

// gluedKey reads a line that has lost both its colon and its space: "toolsRead, Grep".
func gluedKey(kind *catalog.Kind, word, rest string) (*catalog.Field, string) {
	for _, key := range kind.Root.Fields {
		value, found := strings.CutPrefix(word, key.Name)
		if found && (strings.TrimSpace(rest) == "" || value != strings.ToLower(value)) {
			return key, value + rest
		}
	}
	return nil, ""
}
