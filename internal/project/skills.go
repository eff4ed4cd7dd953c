package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
)

// Owner returns the plugin's folder, or else the .claude folder, that the file is part of.
func (f File) Owner() string { return cmp.Or(f.Plugin.Dir, filepath.Dir(f.Top)) }

// SkillPlace returns what names a skill or a command.
func (f File) SkillPlace() skill.Place {
	below, _ := host.Below(f.Top, f.Path)
	return skill.Place{Kind: f.Kind, Plugin: f.Plugin.Name, Top: filepath.Base(f.Top), Path: below}
}

// Skill returns the skill or the command that the file's document gives.
func (f File) Skill(d *document.Document) skill.Skill { return skill.New(d, f.SkillPlace()) }

// StyleName returns the name by which settings choose the output style that the file's document gives.
func (f File) StyleName(d *document.Document) string {
	name := cmp.Or(d.Value("name").Text, strings.TrimSuffix(filepath.Base(f.Path), ".md"))
	if f.Kind == catalog.PluginStyle {
		return f.Plugin.Name + ":" + name
	}
	return name
}

// SessionSkill is a skill or a command that a session has.
type SessionSkill struct {
	skill.Skill
	Path      string
	BodyUnits int
}

// Skills returns the skills and commands of a session that starts in dir, in the order in which
// they take names. One that loses its name is left out.
func (s *Sessions) Skills(dir string, layers *settings.Layers) []*SessionSkill {
	sources := s.Sources(dir, layers, skillOrder...)
	slices.SortStableFunc(sources, func(a, b *Source) int {
		return cmp.Or(
			cmp.Compare(slices.Index(skillOrder, a.Files[0].Kind), slices.Index(skillOrder, b.Files[0].Kind)),
			cmp.Compare(slices.Index(skillScopes, a.Scope), slices.Index(skillScopes, b.Scope)))
	})
	var skills []*SessionSkill
	taken := map[string]bool{}
	for _, source := range sources {
		for _, each := range source.parsedSkills(layers.Version) {
			if each.Loads && !taken[each.Name] {
				skills, taken[each.Name] = append(skills, each), each.Unlisted != skill.WaitsForPaths
			}
		}
	}
	return skills
}

func (source *Source) parsedSkills(v catalog.Version) []*SessionSkill {
	host.InParallel(len(source.Files), func(i int) {
		if file := &source.Files[i]; source.skills[i] == nil {
			d := file.Parse(v)
			source.skills[i] = &SessionSkill{file.Skill(d), file.Path, js.Len(d.Body.In(d.Text))}
		}
	})
	return source.skills
}

// The kinds and the scopes, each from the one that wins a skill's name.
var (
	skillOrder  = []*catalog.Kind{catalog.Skill, catalog.Command, catalog.PluginCommand, catalog.PluginSkill}
	skillScopes = []Scope{ManagedScope, UserScope, ProjectScope, PluginScope}
)

// Rival is a folder, such as the user's, whose files of one kind can take a skill's name.
type Rival struct {
	Owner string
	Kind  *catalog.Kind
}

// Rivals returns where a file of the same name would win over a skill or a command, the strongest first.
func (p *Project) Rivals(file File) []Rival {
	owners := []string{file.Owner()}
	if user := p.Host.ConfigDir(); user != "" && file.Plugin.Dir == "" && !host.SamePath(user, file.Owner()) {
		owners = []string{user, file.Owner()}
	}
	var rivals []Rival
	for _, kind := range skillOrder {
		for _, owner := range owners {
			if kind == file.Kind && owner == file.Owner() {
				return rivals
			}
			if kind.Places[0].In == file.Kind.Places[0].In {
				rivals = append(rivals, Rival{owner, kind})
			}
		}
	}
	return rivals
}

// FilesOf returns the files that a client of that version opens there, by name and without their text.
func (p *Project) FilesOf(rival Rival, v catalog.Version) map[string]File {
	f := p.newFinder()
	f.kinds = []*catalog.Kind{rival.Kind}
	f.scanTreesOf(rival.Owner)
	byName := map[string]File{}
	for _, file := range f.sorted() {
		if file.Kind == rival.Kind && file.Opened(v) {
			byName[file.SkillPlace().Name()] = file
		}
	}
	return byName
}

// Style is an output style that a session has.
type Style struct{ Name, Path string }

// Styles returns the output styles that files give a session that starts in dir.
func (s *Sessions) Styles(dir string, layers *settings.Layers) []Style {
	var styles []Style
	for _, source := range s.Sources(dir, layers, catalog.Style, catalog.PluginStyle) {
		for _, file := range source.Files {
			if d := file.Parse(layers.Version); d.Loads {
				styles = append(styles, Style{file.StyleName(d), file.Path})
			}
		}
	}
	return styles
}
