package generate

import "strings"

// Skill returns the path and the text of a skill or a command, of a project or of the plugin at its
// root. Mark stands in the path, and in any name that the text gives.
func (g *Generator) Skill() (path, text string) {
	entries := g.someOf([]optional{
		{55, func() string { return g.entry("name", g.skillName()) }},
		{85, func() string { return g.entry("description", g.skillText()) }},
		{20, func() string { return g.entry(g.rarely(15, "when_to_use", "when-to-use"), g.skillText()) }},
		{35, func() string { return g.entry("argument-hint", g.hint()) }},
		{30, func() string { return g.entry("allowed-tools", g.toolList()) }},
		{35, func() string {
			key := g.rarely(10, "disable-model-invocation", "disable_model_invocation", "disableModelInvocation")
			return g.entry(key, g.boolean())
		}},
		{25, func() string { return g.entry(g.rarely(10, "user-invocable", "user-invokable"), g.boolean()) }},
		{8, func() string { return g.entry("paths", g.paths()) }},
		{10, func() string { return g.entry("context", g.pick("fork", "Fork", "inline", "[a.md]")) }},
		{10, func() string { return g.entry("model", g.model()) }},
		{8, g.setting}, {12, g.metadata}, {8, g.hooks}, {4, g.anchors}, {8, g.filler},
	})
	if g.chance(6) {
		return g.skillPath(), g.lineEnds(g.skillBody())
	}
	return g.skillPath(), g.frontmatter(entries, g.skillBody)
}

// skillBody varies the first line, which can serve as the description.
func (g *Generator) skillBody() string {
	return g.rarely(40, g.body(), "# "+g.sentence()+"\n", "\n \n##"+g.sentence(), strings.Repeat(g.sentence()+" ", 12))
}

func (g *Generator) skillPath() string {
	top := g.rarely(35, ".claude/", "")
	name := g.rarely(20, "ship-§", "Ship_§.v2", "ship §", "出荷§", ".§", "team:§", "anthropic-skills:§")
	if g.chance(40) {
		file := g.rarely(30, name+".md", "git/"+name+".md", "a/b/"+name+".md", name+".MD", name+".txt",
			name+"/SKILL.md", name+"/skill.md", "node_modules/"+name+".md")
		return top + "commands/" + file
	}
	file := g.rarely(15, name+"/SKILL.md", name+".md", "group/"+name+"/SKILL.md",
		name+"/skill.md", name+"/SKILL.MD", name+"/README.md")
	return top + "skills/" + file
}

func (g *Generator) skillName() string {
	return g.rarely(40, g.name(), "ship-§", "ship-§", "other-§", "plug:§", "Anthropic-Skills:§",
		"§ <b>", "§@1", "§"+strings.Repeat("n", 260))
}

func (g *Generator) skillText() string {
	return g.rarely(8, g.text(), strings.Repeat("Ships <one> release. ", 60+g.random.IntN(20)), "[a, b]", "{a: b}")
}

func (g *Generator) hint() string {
	hint := g.pick("[version]", "[version] [channel]", "<file>", "<repo> #<issue>", "[a|b]", "[optional: x]", "{a}",
		"add [id] | list", "[--fix] <path>")
	return g.quoted(25, hint)
}

func (g *Generator) boolean() string {
	word := g.rarely(45, g.pick("true", "false"),
		"yes", "No", "ON", "off", "1", "0", "1.0", "True", "FALSE", "y", "true,", "always", "", " yes ", "[true]", "2")
	return g.quoted(12, word)
}

func (g *Generator) paths() string {
	return g.pick("src/**", "**/*.ts", `"**"`, "[]", "", `["**", "/**"]`, "\n  - src/**\n  - \"*.go\"",
		"\n  - **/*.ts", "true", "{a: b}", `"{**,a}"`, `", "`, "[[a]]")
}
