package generate

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Damaged is a working file, and the same file after some accidents. Its paths and texts hold Mark.
type Damaged struct {
	Path        string
	Clean, Text string
	Beside      map[string]string // The other files that it needs.
	Accidents   int
	Conflict    bool // One accident was a merge conflict.
	Alone       bool // A session can have only one such file.
}

const damagedBody = "\nReview the change, " + Prose + ".\n\nThen clear $dir/* for $0, " + Prose + ".\n"

// Damaged returns a file of one of DamagedKinds. No accident removes a whole key, so its author's
// intent stays in the text.
func (g *Generator) Damaged(kind *catalog.Kind) Damaged {
	file := workingFile(kind)
	entries := g.entriesOf(file)
	d := Damaged{
		Path:   file.path,
		Beside: file.beside,
		Alone:  !strings.Contains(file.path, Mark) || slices.Contains(entries, forcedStyle),
	}
	if kind.Syntax == catalog.Frontmatter {
		g.damageMarkdown(&d, strings.Join(entries, "\n"))
	} else {
		d.Clean = jsonMap(entries...) + "\n"
		d.Text = g.damageLines(&d, jsonMap(entries...), g.jsonAccident) + "\n"
	}
	if g.chance(10) {
		d.Text = strings.ReplaceAll(d.Text, "\n", "\r\n")
	}
	return d
}

func (g *Generator) entriesOf(file working) (entries []string) {
	for len(entries) == 0 {
		for _, each := range slices.Concat(file.plain, file.weighty) {
			if g.chance(each.percent) {
				entries = append(entries, g.pick(each.entries...))
			}
		}
	}
	if g.chance(30) {
		g.shuffle(entries)
	}
	return entries
}

func (g *Generator) damageMarkdown(d *Damaged, header string) {
	const fence = "---"
	d.Clean = fence + "\n" + header + "\n" + fence + "\n" + damagedBody
	opener := g.rarely(15, fence, "\n---", "\n---", " ---", "--", "----")
	closer := g.rarely(5, fence, "--", "...")
	for _, each := range []string{opener, closer} {
		if each != fence {
			d.Accidents++
		}
	}
	if d.Accidents == 0 || g.chance(60) {
		header = g.damageLines(d, header, g.yamlAccident)
	}
	d.Text = opener + "\n" + header + "\n" + closer + "\n" + damagedBody
}

// damageLines has accidents happen to as many as three lines, and to one if it can.
func (g *Generator) damageLines(d *Damaged, text string, accident func(line string) string) string {
	lines := strings.Split(text, "\n")
	left := one(g, []int{1, 1, 2, 2, 3})
	for _, at := range g.random.Perm(len(lines)) {
		damaged := accident(lines[at])
		if left == 0 || damaged == lines[at] {
			continue
		}
		if g.chance(2) {
			damaged = "<<<<<<< HEAD\n" + lines[at] + "\n=======\n" + damaged + "\n>>>>>>> topic"
			d.Conflict = true
		}
		lines[at] = damaged
		d.Accidents++
		left--
	}
	return strings.Join(lines, "\n")
}
