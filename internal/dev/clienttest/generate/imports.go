package generate

import (
	"path"
	"strconv"
	"strings"
)

// ImportMark is the text of the file that a generated import is meant to bring in.
const ImportMark = "sent-" + Mark + "-whole"

// Import is a file of instructions that mentions another, in a folder of its own.
type Import struct {
	Entry    string // What a project imports to come to the rest.
	Importer string // The file with the mention.
	Files    map[string]string
}

// Import returns one import, the way people write and break them.
func (g *Generator) Import() Import {
	const folder = "case-" + Mark
	name := g.rarely(25, "", "docs/", "docs/api/", "my docs/", ".notes/", "_shared/", "../"+folder+"/") +
		g.rarely(25, "guide", "style guide", "a_b_c", "v1.2", "règles", "日本", "c++", "__init__", "a(1)") +
		g.rarely(20, ".md", ".txt", ".json", ".ts", ".MD", ".mdc", ".mdx", ".png", "")
	text := g.blockAround(g.wordsAround("@" + g.spelling(name)))
	text = g.rarely(15, "", "---\ntitle: Notes\n---\n", "\ufeff", "# Notes\n", "Text.\n", "```\na\n```\n") + text
	text += g.rarely(20, "\n", "", "\n\nMore text.\n", "\nMore text.\n", "\n===\n")
	if g.chance(10) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	found := Import{Entry: folder + "/CLAUDE.md", Importer: folder + "/CLAUDE.md"}
	found.Files = map[string]string{found.Importer: text}
	target := g.rarely(10, "%",
		"---\nname: a\n---\n%", "<!-- a -->\n\n%", "<!-- % -->\n\nText.", "---\na: %\n---\nText.")
	found.Files[path.Join(folder, name)] = strings.Replace(target, "%", ImportMark, 1) + "\n"
	for hop := 0; g.chance(35); hop++ {
		next := folder + "/hop" + strconv.Itoa(hop) + ".md"
		found.Files[next] = "@" + path.Base(found.Entry) + "\n"
		found.Entry = next
	}
	return found
}

func (g *Generator) spelling(name string) string {
	escaped := strings.ReplaceAll(name, " ", `\ `)
	return g.rarely(35, escaped,
		name, "./"+escaped, "./"+escaped, `"`+name+`"`, "'"+name+"'", "/"+escaped, "../"+escaped, "gone/"+escaped,
		"gone/../"+escaped, escaped+"#usage", strings.ReplaceAll(escaped, "/", `\`), " "+escaped,
		strings.ReplaceAll(escaped, "_", `\_`), strings.ReplaceAll(name, " ", "%20"))
}

func (g *Generator) wordsAround(mention string) string {
	shape := g.rarely(55, "%",
		"See % for more.", "See %.", "See %, then go on.", "Read %: it helps", "Rules (%)", "Rules (see %)", "See:%",
		"**%**", "*%*", "**Style:** %", "`%`", "Run `make` and read %", "[%](https://example.test)", "[guide](%)",
		`"%"`, "~~%~~", `\%`, "Ask @release-team about %", "% <!-- why -->", "<b>%</b>", "Is it in %?", "\t%")
	return strings.Replace(shape, "%", mention, 1)
}

func (g *Generator) blockAround(line string) string {
	shape := g.rarely(50, "%",
		"- %", "* one\n* %", "1. %", "- one\n  - %", "- one\n\n- %", "- [ ] %", "> %", "## %", "    %", "  %",
		"```\n%\n```", "~~~md\n%\n~~~", "<!-- % -->", "<!-- a -->\n%", "<!--\n%\n-->", "<rules>\n%\n</rules>",
		"<details>\n\n%\n\n</details>", "| a | b |\n|---|---|\n| c | % |", "Text above\n%")
	return strings.Replace(shape, "%", line, 1)
}
