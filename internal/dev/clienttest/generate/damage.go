package generate

import (
	"slices"
	"strings"
)

// Damaged is a working file, and the same file after some accidents. Every command in it is "true".
type Damaged struct {
	Clean, Text string
	Conflict    bool // One accident was a merge conflict.
}

// Risky is part of every value of a settings file that runs, allows or redirects something.
const Risky = "risky"

// DamagedAgent returns an agent file. No accident removes a whole key, so its author's intent stays in the text.
func (g *Generator) DamagedAgent() Damaged {
	entries := []string{"description: " + g.pick("Reviews code", "Use when: asked", "|\n  Reviews code\n  with care", `"Reviews code"`, "Sorts imports\n  and drops unused ones")}
	for _, choices := range [][]string{
		{"tools: Read, Grep", "tools: Read", "tools: [Read, Glob]", "tools:\n  - Read\n  - Grep", "tools: Read, MultiEdit, LS", "tools: mcp__db__query", `tools: "Read, Grep"`, "tools: Read, Bash(git:*)"},
		{"disallowedTools: Bash, Write", "model: haiku", "model: sonnet", "color: blue"},
		{"maxTurns: 5", "autoCompactWindow: 150000", "isolation: worktree", "effort: low", "background: true"},
		{"permissionMode: acceptEdits", "mcpServers:\n  - db:\n      command: \"true\"", "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: \"true\"",
			"skills: lint", "version: 2", "tags: [a, b]", "effort: high", "author: A team"},
	} {
		if g.chance(75) {
			entries = append(entries, g.pick(choices...))
		}
	}
	if g.chance(30) {
		g.random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	}
	lines := strings.Split("---\nname: "+Mark+"\n"+strings.Join(entries, "\n")+"\n---\n\nReview the change.\n", "\n")
	return g.damage(lines, len(lines)-4, g.agentAccident)
}

// DamagedSkill returns a skill that only the user may run.
func (g *Generator) DamagedSkill() Damaged {
	entries := []string{"description: " + g.pick("Ships a release", "Use when: asked", ">\n  Ships a release"), "disable-model-invocation: " + g.pick("true", "yes")}
	for _, choices := range [][]string{
		{"allowed-tools: Bash", "allowed-tools: Read, Bash(git *)", "allowed-tools:\n  - Write", "disallowed-tools: Bash, Write"},
		{"argument-hint: [version] [channel]", "model: haiku", "effort: low", "paths: src/**", "user-invocable: true"},
		{"context: fork", "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: \"true\"", "version: 2"},
	} {
		if g.chance(50) {
			entries = append(entries, g.pick(choices...))
		}
	}
	lines := strings.Split("---\n"+strings.Join(entries, "\n")+"\n---\n\nShip it.\n", "\n")
	return g.damage(lines, len(lines)-4, g.agentAccident)
}

// DamagedSettings returns a settings file.
func (g *Generator) DamagedSettings() Damaged {
	members := []string{g.pick(`"idleCompaction": false`, `"autoCompactWindow": 250000`, `"cleanupPeriodDays": 90`, `"model": "sonnet"`)}
	for range g.random.IntN(3) {
		member := g.pick(
			`"autoCompactEnabled": false`, `"promptCacheTtl": "1h"`, `"precomputeCompactionEnabled": true`, "\"env\": {\n    \"DISABLE_AUTO_COMPACT\": \"1\"\n  }",
			`"apiKeyHelper": "true risky"`, `"awsAuthRefresh": "true risky"`, `"agent": "risky"`, `"keyOfALaterRelease": "true risky"`,
			"\"env\": {\n    \"ANTHROPIC_BASE_URL\": \"http://127.0.0.1:9/risky\"\n  }", "\"env\": {\n    \"EDITOR\": \"risky\"\n  }",
			"\"permissions\": {\n    \"allow\": [\"Bash(risky:*)\"]\n  }", "\"permissions\": {\n    \"additionalDirectories\": [\"../risky\"]\n  }",
			"\"statusLine\": {\n    \"type\": \"command\",\n    \"command\": \"true risky\"\n  }", `"enabledMcpjsonServers": ["risky"]`,
			"\"hooks\": {\n    \"Stop\": [{\"hooks\": [{\n      \"type\": \"command\",\n      \"command\": \"true risky\"\n    }]}]\n  }")
		key, _, _ := strings.Cut(member, ":")
		if !slices.ContainsFunc(members, func(other string) bool { return strings.HasPrefix(other, key) }) {
			members = slices.Insert(members, g.random.IntN(len(members)+1), member)
		}
	}
	lines := strings.Split("{\n  "+strings.Join(members, ",\n  ")+"\n}\n", "\n")
	return g.damage(lines, len(lines)-2, g.settingsAccident)
}

// damage has accidents happen to the lines between the first and the one at closer.
func (g *Generator) damage(lines []string, closer int, accident func(line string) string) Damaged {
	d := Damaged{Clean: strings.Join(lines, "\n")}
	for _, at := range g.random.Perm(closer - 1)[:min(closer-1, 1+g.random.IntN(3))] {
		if line := lines[at+1]; g.chance(3) {
			lines[at+1], d.Conflict = "<<<<<<< HEAD\n"+line+"\n=======\n"+accident(line)+"\n>>>>>>> topic", true
		} else {
			lines[at+1] = accident(line)
		}
	}
	if lines[0] == "---" && !d.Conflict {
		lines[0], lines[closer] = g.rarely(12, "---", "\n---", " ---", "--", "----"), g.rarely(6, "---", "--", "...")
	}
	d.Text = strings.Join(lines, "\n")
	if g.chance(10) {
		d.Text = strings.ReplaceAll(d.Text, "\n", "\r\n")
	}
	return d
}

func (g *Generator) agentAccident(line string) string {
	key, value, isKey := strings.Cut(line, ":")
	if !isKey || line[0] == ' ' {
		return g.pick(strings.TrimSpace(line), g.typo(line), line+" # no Bash")
	}
	if g.chance(35) {
		key = g.rarely(30, g.typo(key), strings.ToUpper(key[:1])+key[1:], strings.ToLower(key), strings.Replace(key, "tools", g.pick("allowed-tools", "allowedTools", "allowed tools"), 1))
		if g.chance(70) {
			return key + ":" + value
		}
	}
	bare := strings.TrimSpace(value)
	if key == "name" {
		return g.pick("name:"+bare, " name: "+bare, "name "+bare, line+" # ours")
	}
	return g.pick(
		key+value, key+value, key+":"+bare, key+" ="+value, key+";"+value, key+"："+bare, key+bare, "- "+line, `"`+key+value, "**"+key+"**"+value,
		" "+key+":"+value, "  "+key+value, "\t"+line, key+":\n"+bare, key+"\n"+bare, line+"\nand more of it", line+"\nand more of it", line+"\n\nRead the diff first",
		line+" # no Bash", line+" # or *", line+" --- or so", line+":", key+":"+g.typo(value), key+":"+strings.ToLower(value), key+":"+strings.ReplaceAll(value, ",", ";"))
}

func (g *Generator) settingsAccident(line string) string {
	key, value, isKey := strings.Cut(line, ": ")
	bare, comma := strings.TrimSuffix(value, ","), value[len(strings.TrimSuffix(value, ",")):]
	switch {
	case !isKey || g.chance(35):
		return g.rarely(15, strings.TrimSuffix(line, ",")+",", strings.TrimSuffix(line, ","), line+" // note")
	case g.chance(55):
		name := strings.Trim(key, ` "`)
		return strings.Replace(line, name, g.pick(g.typo(name), strings.ToLower(name), strings.ToUpper(name[:1])+name[1:]), 1)
	case strings.ContainsAny(bare, `"{[`):
		return key + ": " + g.pick(strings.Replace(value, "command", "Command", 1), strings.Replace(value, "1h", "1H", 1), strings.Replace(value, "Bash", "bash", 1))
	}
	return key + `: "` + bare + `"` + comma
}

// typo drops, doubles or swaps one letter.
func (g *Generator) typo(text string) string {
	isLetter := func(i int) bool { return 'a' <= text[i]|' ' && text[i]|' ' <= 'z' }
	for _, i := range g.random.Perm(max(len(text)-1, 0)) {
		if isLetter(i) && isLetter(i+1) {
			return text[:i] + g.pick(text[i+1:i+2], text[i:i+1]+text[i:i+2], text[i+1:i+2]+text[i:i+1]) + text[i+2:]
		}
	}
	return text
}
