package generate

import (
	"strconv"
	"strings"
)

var (
	plainWords = strings.Fields("Reviews code and tests for the user when asked Use this agent to fix bugs quickly")
	otherWords = []string{
		"コードを確認", "审查代码：", "Проверяет", "مراجعة", "café", "🔍", "👩‍💻", "—", "“smart”", "it’s", "→",
	}
	riskyWords = []string{
		"when:", "Examples:", "user:", "a:b", "12:30", "#12", "C#", "#", "it's", `"quoted"`, "'single'", `5"`,
		"*.go", "**bold**", "*", "*all", "[tag]", "[link](docs/a.md)", "[", "]", "{x}", "{{var}}", "{a: b}",
		"&", "&more", "!", "!important", "|", ">", "->", "<example>", "</example>", "50%", "%d", "@team", "`code`",
		"-", "--flag", "---", "?", ":", ",", "(a, b)", `\n`, `\n\n`, `\\n`, `\d+`, `C:\Users`, `\`, `\"`,
		"...", "=", "<<", "https://example.invalid/a#b", "$HOME", "a\tb", " ",
	}
	oddWords = []string{
		"\u00a0", "\u200b", "\u2028", "\u0085", "\x1b[1m", "\x7f", "\f", "\uFEFF", "\xe9",
		`\u00e9`, `\ud83d\ude00`, `\x41`, `\/`, `\t`,
	}
	// typedWords are whole values that YAML may not read as text.
	typedWords = strings.Fields(`true False yes no on null ~ NULL 12 -3 +4 1.5 1. .5 1e3 1E-2 0x1F 0o17 017 0b11
		1_000 .inf -.inf .nan 2026-01-01 1.2.3 4.5k [] {} "" '' - e5 1e 0x -0x1F +.5 0 ._ Infinity NaN`)
)

func (g *Generator) word() string {
	roll := g.random.IntN(100)
	switch {
	case roll < 17:
		return g.pick(riskyWords...)
	case roll < 25:
		return g.pick(otherWords...)
	case roll < 26:
		return g.pick(oddWords...)
	}
	return g.pick(plainWords...)
}

func (g *Generator) sentence() string { return strings.Join(g.several(7, g.word), " ") }

// quoted returns text in one of YAML's styles, now and then without the escapes that it needs.
func (g *Generator) quoted(percent int, text string) string {
	switch {
	case !g.chance(percent):
		return text
	case g.chance(25):
		quote := g.pick(`"`, "'")
		return quote + text + quote
	case g.chance(60):
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

func (g *Generator) name() string {
	name := g.rarely(15, "reviewer-§", "Code Reviewer §", "レビュー§", "a/§", "§_v2.1", "team:§", "team：§",
		"-§", "§: x", "@§", "[§]", "§ #1", " § ", "§"+strings.Repeat("n", 250))
	return g.quoted(12, name)
}

func (g *Generator) line() string {
	return g.rarely(20, g.sentence(),
		"", "  "+g.sentence(), "- "+g.sentence(), "# "+g.sentence(), `user: "hi"`, " ", "\t"+g.sentence())
}

func (g *Generator) lines() string { return strings.Join(g.several(4, g.line), "\n") }

func (g *Generator) text() string {
	margin := g.rarely(20, "  ", " ", "    ", "\t", "")
	roll := g.random.IntN(100)
	switch {
	case roll < 3:
		return g.pick(typedWords...)
	case roll < 5:
		return g.pick("!!str ", "!custom ", "! ", "!!int ", "&text ") + g.rarely(40, g.sentence(), typedWords...)
	case roll < 22:
		header := g.rarely(45, g.pick("|", ">"), "|-", ">-", "|+", ">+", "|2", ">2-", "| # text", "> ", "|-\t")
		return header + "\n" + indent(margin, g.lines())
	case roll < 32:
		return strings.ReplaceAll(g.quoted(50, g.sentence()+"\n"+g.lines()), "\n", "\n"+margin)
	case roll < 35:
		return "\n" + indent(margin, g.quoted(30, g.lines()))
	}
	return g.quoted(25, g.sentence())
}

func (g *Generator) tool() string {
	tool := g.rarely(20, g.pick("Read", "Grep", "Glob", "Bash", "Edit", "Write", "WebFetch"),
		"*", "Task", "read", "Bash(git:*)", "Bash(git diff:*)", "Bash(a, b)", "Agent(one, two)",
		"mcp__db__*", "mcp__db__query", "Bash(", "12", "null", "", "読む")
	return g.quoted(8, tool)
}

func (g *Generator) toolList() string {
	tools := g.several(4, g.tool)
	margin := g.rarely(35, "  ", "", "", " ", "    ", "\t")
	roll := g.random.IntN(100)
	switch {
	case roll < 5:
		return g.pick("", "[]", `""`, "*", "all", "{}", "true", "~", "{Read: true}", "\n  Read: true", "[[Read]]", "12")
	case roll < 25:
		opener := "[" + g.rarely(10, "", " ")
		items := strings.Join(tools, g.rarely(20, ", ", ",", " ", ",, "))
		return opener + items + g.rarely(12, "]", ",]", " ]", "", "]]")
	case roll < 33:
		items := indent(margin, strings.Join(tools, ","+g.trailer()+"\n"))
		return g.rarely(20, "[\n", "\n  [\n") + items + g.pick(",", "") + g.pick("\n]", "\n  ]", "]")
	case roll < 58:
		var list strings.Builder
		for _, tool := range tools {
			list.WriteString("\n" + margin + g.rarely(4, "- ", "-", "-   ", "-\t", "* ") + tool + g.trailer())
		}
		return list.String()
	}
	return g.quoted(10, strings.Join(tools, g.rarely(20, ", ", ",", " ", "; ", ",\n  ")))
}

func (g *Generator) model() string {
	model := g.rarely(25, g.pick("sonnet", "opus", "haiku", "inherit"),
		"Inherit", "OPUS", "opus[1m]", "claude-sonnet-4-5", "us.anthropic.claude-opus-4-8-v1:0",
		" haiku ", "", "[opus]", g.pick(typedWords...))
	return g.quoted(12, model)
}

var agentSettings = []string{
	"color=blue", "color=#ff8800", `color="#ff8800"`, "maxTurns=5", "effort=high", "memory=project", "memory=yes",
	"autoCompactWindow=150k", "background=true", "permissionMode=plan", "skills=[a, b]", "experimental={cacheTtl: 1h}",
	"allowed-tools=Read", "mcpServers=\n  - db\n  - local:\n      command: \"true\"",
	"mcpServers=\n  db:\n    command: \"true\"",
}

func (g *Generator) setting() string {
	key, value, _ := strings.Cut(g.pick(agentSettings...), "=")
	return g.entry(key, value)
}

func (g *Generator) metadata() string {
	digit := strconv.Itoa(g.random.IntN(9))
	key := g.pick("version", "tags", "author", "x-note", "note2", "metadata", "使い方", "see also", "examples", digit)
	value := g.rarely(40, g.text(),
		"\n  owner: "+g.sentence()+"\n  tags: [a, b]",
		"\n  - context: "+g.sentence()+"\n    user: "+g.quoted(70, g.sentence()),
		"{a: 1, b: [2, 3]}", `{"a":1,"b":"c"}`, "{\n  a: 1,\n  b: 2\n}", "[a: b, c]",
		"\n  - - a\n    - b", "\n  ? a\n  : b")
	return g.entry(key, value)
}

func (g *Generator) anchors() string {
	return g.pick(
		"base: &base\n  model: haiku\n  tools: [Read]\n<<: *base",
		"a: &a {model: opus}\nb: &b {model: haiku, tools: Grep}\n<<: [*a, *b]",
		"shared: &tools\n  - Read\n  - Grep\ntools: *tools",
		"summary: &text "+g.quoted(50, g.sentence())+"\ndescription: *text",
		"tools: &t [Read, Bash]\ndisallowedTools: *t",
		"<<: {model: sonnet}", "<<: text", "model: *missing", "loop: &loop [*loop]", "model: &m\nother: *m",
	)
}
