package rules

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var duplicateName = &Rule{
	Name:    "duplicate-name",
	Summary: "Two files give the same name, and one of them loses it.",
	Help: "Of two agents in one folder only one loads: on newer releases the last path in byte order, and on older " +
		"ones or in a plugin whichever the file system lists. An agent that replaces one from another folder, " +
		"such as the user's, is not a mistake; `cc-ls explain` shows those. A skill wins over a command, but in a " +
		"plugin the command wins. The user's skill or command wins over the project's. A folder's name wins over " +
		"another skill's `name`.",
	Example: Example{
		Path:       ".claude/agents/old.md",
		Wrong:      agentWith("model: haiku"),
		Right:      "---\nname: quick-reviewer\ndescription: Reviews code\nmodel: haiku\n---\nReview the change.\n",
		BesidePath: examplePath,
		BesideText: agentWith("model: opus"),
	},
	kinds: kindsWhere(func(kind *catalog.Kind) bool { return kind.Defines != 0 && kind.Names == nil }),
	run:   checkNameIsOwn,
}

func checkNameIsOwn(p *lint.Pass) {
	own := p.Snapshot.Define(p.File, p.Version)
	if own == nil {
		return
	}
	names := p.Snapshot.Neighbours(p.File, p.Version)
	if winner, isGuess := names.Winner(own, own.Name); winner != nil {
		reportLostName(p, own, winner, isGuess)
		return
	}
	if skill.CanBeTyped(own.Alias) {
		winner, _ := names.Winner(own, own.Alias)
		if winner != nil && winner.File.Kind == p.Kind && winner.File.Owner() == p.File.Owner() {
			reportLostAlias(p, own, winner)
		}
	}
	if !p.Kind.Prose {
		reportWonName(p, own, names)
	}
}

func reportLostName(p *lint.Pass, own, winner *project.Definition, isGuess bool) {
	thing := p.Kind.Thing()
	name := source.Quote(own.Name)
	other := showOther(p, winner)
	d := lint.Diagnostic{Span: nameSpan(own), Severity: lint.Error, Effect: lint.Skipped}
	if p.Kind.Prose && !isHiddenByOwnCommand(p, winner) {
		d.Severity = lint.Warning
	}
	if winner.File.Owner() != p.File.Owner() && winner.File.Text == p.Text {
		d.Severity = lint.Info // The user has installed a copy, so nothing is lost yet.
	}

	role := "the " + winner.File.Kind.Thing() + " that wins"
	lost := "Claude Code won't load this " + thing + ": " + other + " also has the name " + name
	switch {
	case isGuess:
		role = "the other " + thing
		d.Message = "Claude Code loads only one of this " + thing + " and " + other
		d.Message += ", as both have the name " + name + ", and either may win"
	case winner.Scope == own.Scope && winner.File.Kind == p.Kind:
		d.Message = lost + ", and the last path wins"
	default:
		d.Message = lost + ", and wins"
	}
	d.Message += "; rename one"
	d.Related = []lint.Related{{Path: winner.File.Path, Span: nameSpan(winner), Message: role}}
	p.Report(d)
}

// isHiddenByOwnCommand is for a plugin's skill whose text nothing sends. A command may be its copy, or read its file.
func isHiddenByOwnCommand(p *lint.Pass, winner *project.Definition) bool {
	if !p.Kind.InPlugin() || winner.File.Kind == p.Kind {
		return false
	}
	command := winner.File.Text
	return !strings.Contains(command, catalog.SkillFile) && !strings.Contains(command, p.Body.In(p.Text))
}

func reportLostAlias(p *lint.Pass, own, winner *project.Definition) {
	thing := p.Kind.Thing()
	p.Report(lint.Diagnostic{
		Span:     own.NameSpan,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  "the name " + source.Quote(own.Alias) + " runs " + showOther(p, winner) + ", and not this " + thing + `; change or remove "name"`,
		Related:  []lint.Related{{Path: winner.File.Path, Span: winner.NameSpan, Message: "the other " + thing}},
	})
}

// reportWonName shows the clash in the winner's file too, which is the one that may just have been written.
func reportWonName(p *lint.Pass, own *project.Definition, names *project.Names) {
	const mostLinks = 10
	losers := names.Namesakes(own)
	if len(losers) == 0 {
		return
	}
	d := lint.Diagnostic{
		Span:     nameSpan(own),
		Severity: lint.Info,
		Message:  "another file also has the name " + source.Quote(own.Name),
	}
	if _, isGuess := names.Winner(losers[0], own.Name); isGuess {
		d.Message += ", and either may win"
	} else {
		d.Message += ", and this one wins"
	}
	for _, loser := range losers[:min(mostLinks, len(losers))] {
		message := "another " + p.Kind.Thing() + " of this name"
		d.Related = append(d.Related, lint.Related{Path: loser.File.Path, Span: nameSpan(loser), Message: message})
	}
	p.Report(d)
}

// nameSpan returns the value that gives a definition its name, or its first line if its place does.
func nameSpan(d *project.Definition) source.Span {
	if d.NameSpan == (source.Span{}) || d.File.Kind.Defines == catalog.NamesSkills {
		return source.LineAt(d.File.Text, 0)
	}
	return d.NameSpan
}

// showOther names a file from the folder that it shares with the one in hand, where that is enough to tell them apart.
func showOther(p *lint.Pass, other *project.Definition) string {
	below, shared := host.Below(p.File.Top, other.File.Path)
	if shared && !p.Kind.Prose {
		return source.Printable(below)
	}
	return source.Printable(p.Snapshot.Show(other.File.Path))
}
