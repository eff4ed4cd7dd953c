package project

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

// spellings are what people may write for the names of a group.
type spellings struct {
	// byEnding has each definition under what is left of its names when any prefix is left off.
	byEnding map[string][]*Definition
	// byForm has a definition for each name, each name without its prefix, and each file's name.
	byForm map[string]*Definition
	forms  spelling.Dictionary
}

func newSpellings(definitions []*Definition) *spellings {
	s := &spellings{byEnding: map[string][]*Definition{}, byForm: map[string]*Definition{}}
	for _, d := range definitions {
		s.byForm[d.Name] = cmp.Or(s.byForm[d.Name], d)
		s.addEndings(d.Name, d)
		s.addEndings(d.Alias, d)
	}
	for _, d := range definitions {
		bare := d.Name[strings.LastIndexByte(d.Name, ':')+1:]
		s.byForm[bare] = cmp.Or(s.byForm[bare], d)
		if d.HasOwnFile() {
			fileName := lastName(filepath.ToSlash(d.File.Path))
			s.byForm[fileName] = cmp.Or(s.byForm[fileName], d)
		}
	}
	s.forms = spelling.NewDictionary(slices.Sorted(maps.Keys(s.byForm)))
	return s
}

func (s *spellings) addEndings(name string, d *Definition) {
	for _, ending, found := strings.Cut(name, ":"); found; _, ending, found = strings.Cut(ending, ":") {
		s.byEnding[ending] = append(s.byEnding[ending], d)
	}
}

// lastName returns the name that a path, or a typed command, ends in.
func lastName(path string) string {
	path = strings.TrimSuffix(path, catalog.SkillFile)
	path = strings.TrimSuffix(path, ".md")
	path = strings.TrimRight(path, "/")
	return path[strings.LastIndexByte(path, '/')+1:]
}

// Resolve returns the definitions that a name may stand for where a file uses it, the likeliest first.
func (n *Names) Resolve(name string) []*Definition {
	found := n.Called(name)
	if len(found) == 0 && n.PrefixOptional {
		for _, g := range n.groups {
			found = append(found, g.spellings().byEnding[name]...)
		}
	}
	return slices.DeleteFunc(found, func(d *Definition) bool { return !n.keepsName(d) })
}

// Meant returns the name that an unknown one is meant as, or "", and its definition unless it is built in.
func (n *Names) Meant(name string) (string, *Definition) {
	name = lastName(name)
	var near []string
	for _, g := range n.groups {
		if form := g.spellings().forms.NearMiss(name); form != "" {
			near = append(near, form)
		}
	}
	form := spelling.NearMiss(name, append(near, n.BuiltIn...))
	if form == "" || isAnotherName(name, form) {
		return "", nil
	}
	for _, g := range n.groups {
		if d := g.spellings().byForm[form]; d != nil {
			return d.Name, d
		}
	}
	return form, nil
}

// isAnotherName reports whether a name that is near a known one may well be its own, as "db2" is beside "db1".
func isAnotherName(name, near string) bool {
	if spelling.Same(name, near) {
		return false
	}
	return withoutDigits(name) == withoutDigits(near) || !spelling.IsPlainTypo(name, near)
}

func withoutDigits(name string) string {
	return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "")
}
