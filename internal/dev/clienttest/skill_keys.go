package clienttest

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
)

// keysSeenAtStart change the menu or the listing. The others show only when a skill runs.
var keysSeenAtStart = []string{
	"name", "description", catalog.KeyWhenToUse, catalog.KeyHint, catalog.KeyManualOnly, catalog.KeyUserInvocable,
	catalog.KeyPaths,
}

// skillKeys tries every key of any frontmatter, its other spellings and its lookalikes in a skill,
// and takes those that change what a session starts with. For the rest it looks in the executable.
func (s *suite) skillKeys() (inventory, error) {
	keys := inventory{kind: "skill keys"}
	for _, field := range catalog.Skill.Root.Fields {
		if field.Since <= s.Release.Version {
			keys.known = append(keys.known, field.Name)
		}
	}
	keys.expected = keys.known

	candidates := candidateKeys()
	files := map[string]string{}
	for serial, key := range candidates {
		name := withSerial(generate.Mark, serial)
		files[".claude/skills/"+name+"/SKILL.md"] = fmt.Sprintf("---\n%s: %q\n---\nBody\n", key, valueToTry(key, name))
	}
	loaded, err := s.loadSkills(files)
	if err != nil {
		return keys, err
	}
	readings := bySerial(loaded)
	for serial, key := range candidates {
		name := withSerial(generate.Mark, serial)
		hasHint := func(c client.Command) bool { return c.Name == name && c.ArgumentHint != "" }
		withoutKeys := skillReading{name, "Body", name + ":Body"}
		if slices.ContainsFunc(loaded.Menu, hasHint) || readings[name] != withoutKeys {
			keys.theirs = append(keys.theirs, key)
		}
	}
	executable, err := os.ReadFile(s.Release.Executable())
	for _, key := range without(keys.known, keysSeenAtStart) {
		if bytes.Contains(executable, []byte(key)) {
			keys.theirs = append(keys.theirs, key)
		}
	}
	return keys, err
}

func candidateKeys() (keys []string) {
	for _, kind := range catalog.Kinds {
		if kind.Syntax != catalog.Frontmatter {
			continue
		}
		for _, field := range kind.Root.Fields {
			words := strings.FieldsFunc(field.Name, func(r rune) bool { return r == '-' || r == '_' })
			keys = append(keys, strings.Join(words, "-"), strings.Join(words, "_"))
			for i, word := range words {
				words[i] = strings.ToUpper(word[:1]) + word[1:]
			}
			keys = append(keys, strings.Join(words, ""), field.Name[:1]+strings.Join(words, "")[1:])
		}
		for _, other := range kind.Root.Lookalikes {
			keys = append(keys, other.Name)
		}
	}
	return without(keys, nil)
}

// valueToTry returns a value that differs from the key's default, if it is a key at all.
func valueToTry(key, name string) string {
	key = strings.ToLower(key)
	switch {
	case key == "name":
		return name + "-other"
	case strings.HasPrefix(key, "user"):
		return "false"
	}
	return "true"
}
