// Package generate makes Claude Code's files the way people write and break them.
package generate

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Mark stands in each file's name. Replace it to tell apart the agents of many files.
const Mark = "§"

// Generator makes the same files for the same seed.
type Generator struct{ random *rand.Rand }

// New returns a generator for a seed.
func New(seed uint64) *Generator { return &Generator{rand.New(rand.NewPCG(seed, 0))} }

func (g *Generator) chance(percent int) bool { return g.random.IntN(100) < percent }

func (g *Generator) pick(choices ...string) string { return choices[g.random.IntN(len(choices))] }

func (g *Generator) shuffle(entries []string) {
	g.random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
}

// rarely returns usual, or with the given chance one of the others.
func (g *Generator) rarely(percent int, usual string, others ...string) string {
	if g.chance(percent) {
		return g.pick(others...)
	}
	return usual
}

// several returns the results of one to most calls.
func (g *Generator) several(most int, one func() string) []string {
	all := make([]string, 1+g.random.IntN(most))
	for i := range all {
		all[i] = one()
	}
	return all
}

// File returns the text of one agent file. No file names a real host, or a command but "true".
func (g *Generator) File() string {
	entries := []string{g.entry("name", g.name()), g.entry("description", g.text())}
	entries = append(entries, g.someOf([]optional{
		{60, func() string { return g.entry("tools", g.toolList()) }},
		{12, func() string { return g.entry("disallowedTools", g.toolList()) }},
		{45, func() string { return g.entry("model", g.model()) }},
		{30, g.setting}, {15, g.metadata}, {15, g.hooks}, {6, g.anchors}, {12, g.filler},
		{4, func() string { return g.entry(g.pick("description", "model", "tools"), g.text()) }},
	})...)
	return g.frontmatter(entries, g.body)
}

// optional is an entry that a share of files have.
type optional struct {
	percent int
	entry   func() string
}

func (g *Generator) someOf(all []optional) []string {
	var entries []string
	for _, each := range all {
		if g.chance(each.percent) {
			entries = append(entries, each.entry())
		}
	}
	return entries
}

// frontmatter puts entries between fences, with the mistakes that any kind of file can have.
func (g *Generator) frontmatter(entries []string, body func() string) string {
	if g.chance(25) {
		g.shuffle(entries)
	}
	lines := strings.Split(strings.Join(entries, "\n"), "\n")
	for g.chance(22) {
		lines = g.mistype(lines)
	}
	if g.chance(2) {
		lines = strings.Split(indent(g.pick(" ", "  ", "\t"), strings.Join(lines, "\n")), "\n")
	}
	return g.lineEnds(g.opener() + strings.Join(lines, "\n") + g.closer() + body())
}

func (g *Generator) entry(key, value string) string {
	key = g.rarely(2, key, `"`+key+`"`, "'"+key+"'", key+" ", strings.ToUpper(key[:1])+key[1:])
	if value == "" || value[0] == '\n' {
		return key + ":" + g.rarely(6, "", " ", " # see below", "\t") + value
	}
	gap := g.rarely(4, " ", "  ", "\t", "   ", " \t", "", "\u00a0", "\u3000")
	return key + ":" + gap + value + g.trailer()
}

func (g *Generator) trailer() string {
	return g.rarely(8, "", " ", "  ", "\t",
		" # note", "  # why: see #12", " #", "# glued", " # it's \"fine\"", "\t# tab")
}

func (g *Generator) filler() string {
	return g.pick("", "", "  ", "\t", "# A comment", "  # indented: comment", "\t# tabbed", "#model: opus",
		"# --- section ---", "...", "<!-- note -->", "Some prose.", "- stray item", "// comment", "%YAML 1.2")
}

// mistype makes one of the mistakes of typing, pasting and merging.
func (g *Generator) mistype(lines []string) []string {
	at := g.random.IntN(len(lines))
	line := []rune(lines[at])
	column := g.random.IntN(len(line) + 1)
	switch g.random.IntN(8) {
	case 0:
		lines[at] = g.pick(" ", "  ", "\t", " \t", "    ") + lines[at]
	case 1:
		lines[at] = strings.TrimLeft(lines[at], " ")
	case 2:
		lines[at] = strings.Replace(lines[at], "  ", g.pick("\t", " "), 1)
	case 3:
		return slices.Insert(lines, at, g.rarely(70, lines[at], g.filler()))
	case 4:
		lines[at] = string(line[:column]) + string(line[min(column+1, len(line)):])
	case 5:
		mark := g.pick(strings.Split(":#\"'[]{},-|>*&!?\\ \t", "")...)
		lines[at] = string(line[:column]) + mark + string(line[column:])
	case 6:
		lines[at] = strings.Replace(lines[at], " ", g.pick("\n", "\n  "), 1)
	case 7:
		lines[at] += g.pick(",", ":", " ", ";", "\"", "]")
	}
	return lines
}

func (g *Generator) opener() string {
	bom := g.rarely(4, "", "\uFEFF")
	return bom + g.rarely(6, "---\n", "--- \n", "---\t\n", "---\n\n", "---\n \n\t\n",
		"\n---\n", " ---\n", "----\n", "--- # agent\n", "# Title\n---\n", "---\n---\n", "")
}

func (g *Generator) closer() string {
	return g.rarely(8, "\n---\n", "\n--- \n", "\n----\n", "\n---", "---\n", " ---\n",
		"\n ---\n", "\n  ---\n", "\n\t---\n", "\n\n---\n", "\n...\n", "\n...\n---\n", "\n--\n", "\n")
}

func (g *Generator) body() string {
	return g.rarely(25, "You review code.\n",
		"", "\n# Role\n\nReview: carefully.\n", "Intro\n\n---\n\nMore\n", "| a | b |\n|---|---|\n")
}

func (g *Generator) lineEnds(text string) string {
	switch {
	case g.chance(15):
		return strings.ReplaceAll(text, "\n", "\r\n")
	case g.chance(4):
		var mixed strings.Builder
		for line := range strings.SplitSeq(text, "\n") {
			mixed.WriteString(line + g.rarely(40, "\n", "\r\n", "\r\n", "\r\n", "\r", "\r\r\n"))
		}
		return mixed.String()
	}
	return text
}

func indent(prefix, text string) string { return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix) }
