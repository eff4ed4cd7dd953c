package ide

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
)

// checkPatterns fails when a matcher or a wildcard would let go of something that it fits now, once the file
// has its edits. Only its author can say what it should become.
func (p *plan) checkPatterns(d *Document, edits []source.Edit) error {
	// Markdown is parsed only for the sake of a pattern that it may have.
	mayFit := func(r renaming) bool { return d.mayHavePattern(r.before.Subject) }
	if !slices.ContainsFunc(p.renamings, mayFit) {
		return nil
	}
	before := project.Patterns(d.parsed().Document)
	after := before
	if before != nil && edits != nil {
		after = project.Patterns(d.With(source.Apply(d.Source(), edits)).Parse(d.Target.High).Document)
	}
	if len(after) != len(before) {
		return errNotOneName
	}
	for i := range p.renamings {
		r := &p.renamings[i]
		for at, pattern := range before {
			if lost := r.lostBy(d, pattern, after[at]); lost != "" {
				const refusal = "has the pattern %s, which would no longer fit %s; write the names out first"
				return fmt.Errorf(refusal, source.Quote(pattern.Text), source.Quote(lost))
			}
		}
	}
	return nil
}

// lostBy returns the present name of what fits a pattern only before the renaming, or "".
func (r *renaming) lostBy(d *Document, before, after project.Pattern) string {
	subject := r.before.Subject
	var candidates []*project.Definition
	switch {
	case subject == catalog.NamesServers:
		candidates = d.session().AllServers()
	case before.Text != after.Text:
		candidates = d.session().Names(subject).All()
	default:
		candidates = d.session().Names(subject).Resolve(r.before.Name)
	}
	for _, definition := range candidates {
		name := definition.Name
		if r.isRenamed(definition) {
			name = r.respell(project.Mention{Subject: subject, Name: name})
		}
		if before.Fits(subject, definition.Name) && !after.Fits(subject, name) {
			return definition.Name
		}
	}
	return ""
}
