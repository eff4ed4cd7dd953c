package explain

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/pattern"
	"github.com/cc-ls/cc-ls/internal/project"
)

const untilFolderIsRead = "gone until a file in its folder is read again"

// droppable lists the instructions and skills that the client may not put back after a compaction.
func (s *session) droppable(atStart []Instruction) []Droppable {
	dir := s.snapshot.Host.Dir
	found := []Droppable{}
	for _, file := range s.snapshot.NestedInstructions(dir) {
		if file.Kind == nil {
			found = append(found, Droppable{
				s.show(file.Path),
				"nested-instructions",
				estimate(js.Len(file.Text)),
				untilFolderIsRead,
			})
		} else if d := file.Parse(s.Version).Document; !pattern.Waits(d) && d.Body.Start < d.Body.End {
			found = append(found, Droppable{s.show(file.Path), "nested-rule", estimate(js.Len(d.Body.In(d.Text))),
				"gone until a file below " + s.show(filepath.Dir(file.Owner())) + " is read again"})
		} else {
			found = append(found, s.ruleWithPaths(file)...)
		}
	}
	for _, file := range s.sees.Files(catalog.Rule) {
		found = append(found, s.ruleWithPaths(file)...)
	}
	// An import makes any file one of those that are sent again.
	found = slices.DeleteFunc(found, func(file Droppable) bool {
		isSent := func(other Instruction) bool { return other.Sent && other.Path == file.Path }
		return slices.ContainsFunc(atStart, isSent)
	})
	return append(found, s.longSkills()...)
}

func (s *session) ruleWithPaths(file project.File) []Droppable {
	d := file.Parse(s.Version).Document
	if !pattern.Waits(d) || d.Body.Start == d.Body.End {
		return nil
	}
	return []Droppable{
		{
			s.show(file.Path),
			"rule-with-paths",
			estimate(js.Len(d.Body.In(d.Text))),
			"gone until a file it matches is read again",
		},
	}
}

func (s *session) longSkills() []Droppable {
	var found []Droppable
	count := 0
	total := 0
	for _, skill := range s.skills {
		tokens := estimate(js.Len(skill.Parsed().Body.In(skill.File.Text)))
		if tokens > catalog.SkillTokens {
			found = append(found, Droppable{
				s.show(skill.File.Path),
				"skill",
				tokens,
				"cut to its first " + source.Thousands(catalog.SkillTokens) + " tokens",
			})
		}
		count = count + min(tokens, 1)
		total = total + min(tokens, catalog.SkillTokens)
	}
	if total > catalog.AllSkillsTokens {
		found = append(found, Droppable{"", "all-skills", total,
			fmt.Sprintf("if all %d are used, the oldest past %s go", count, source.Thousands(catalog.AllSkillsTokens))})
	}
	return found
}

func estimate(units int) int { return (units + catalog.UnitsPerToken - 1) / catalog.UnitsPerToken }
