package explain

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/frontmatter"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/source"
)

// droppable lists the instructions and skills that the client may not put back after a compaction.
func (s *session) droppable() []Droppable {
	h := s.project.Host
	found := []Droppable{}
	for _, path := range s.project.Find(h.Dir, "CLAUDE.md") {
		if filepath.Dir(path) != h.Dir {
			text, _ := s.project.Read(path) // An unreadable file is listed with no size.
			found = append(found, Droppable{s.show(path), "nested-instructions", estimate(text), "gone until a file in its folder is read again"})
		}
	}
	var folders []string
	for _, folder := range []string{filepath.Join(h.Dir, ".claude"), filepath.Join(s.project.Root, ".claude"), h.ConfigDir()} {
		if folder != "" && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
			found = append(found, s.scopedRules(filepath.Join(folder, "rules"))...)
		}
	}
	return append(found, s.longSkills(folders)...)
}

func (s *session) scopedRules(folder string) []Droppable {
	var found []Droppable
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error { // What can't be listed is passed over.
		path := filepath.Join(folder, name)
		if filepath.Ext(path) != ".md" {
			return nil
		}
		if fields, tokens := s.readMarkdown(path); slices.ContainsFunc(fields, limitsPaths) {
			found = append(found, Droppable{s.show(path), "rule-with-paths", tokens, "gone until a file it matches is read again"})
		}
		return nil
	})
	return found
}

func limitsPaths(field frontmatter.Field) bool {
	return field.Key == "paths" && (field.Value.Text != "" || len(field.Value.Items) > 0)
}

func (s *session) longSkills(folders []string) []Droppable {
	var found []Droppable
	count, total := 0, 0
	for _, folder := range folders {
		skills, _ := os.ReadDir(filepath.Join(folder, "skills")) // Many projects have none.
		for _, skill := range skills {
			path := filepath.Join(folder, "skills", skill.Name(), "SKILL.md")
			_, tokens := s.readMarkdown(path)
			if tokens > catalog.SkillTokens {
				found = append(found, Droppable{s.show(path), "skill", tokens, "cut to its first " + source.Thousands(catalog.SkillTokens) + " tokens"})
			}
			count, total = count+min(tokens, 1), total+min(tokens, catalog.SkillTokens)
		}
	}
	if total > catalog.AllSkillsTokens {
		found = append(found, Droppable{"", "all-skills", total,
			fmt.Sprintf("if all %d are used, the oldest past %s go", count, source.Thousands(catalog.AllSkillsTokens))})
	}
	return found
}

// readMarkdown returns a file's frontmatter and the size of its body. A file that can't be read has neither.
func (s *session) readMarkdown(path string) (fields []frontmatter.Field, tokens int) {
	text, _ := s.project.Read(path)
	doc := frontmatter.Parse(text, frontmatter.Options{ClaudeVersion: s.Version.String()})
	return doc.Fields, estimate(source.Span(doc.Body).In(text))
}

func estimate(text string) int {
	return (js.Len(text) + catalog.UnitsPerToken - 1) / catalog.UnitsPerToken
}
