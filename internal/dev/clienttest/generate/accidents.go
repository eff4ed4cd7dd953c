package generate

import "strings"

// yamlAccident is mostly a slip that has a plain cure, since a file that is left alone tests little.
func (g *Generator) yamlAccident(line string) string {
	key, value, isKey := strings.Cut(line, ":")
	switch {
	case !isKey || line[0] == ' ':
		return g.rarely(40, line, strings.TrimSpace(line), g.typo(line), line+" # no Bash")
	case g.chance(50):
		return g.misspelled(key) + ":" + value
	case g.chance(55):
		return g.yamlSlip(key, value)
	case g.chance(40):
		return line + "\n" + g.strayLine()
	}
	return g.yamlWreck(g.rarely(20, key, g.misspelled(key)), value)
}

func (g *Generator) misspelled(key string) string {
	switch {
	case g.chance(50):
		return g.typo(key)
	case g.chance(75):
		return g.pick(strings.ToUpper(key[:1])+key[1:], strings.ToLower(key), strings.ReplaceAll(key, "-", "_"))
	case key == "tools":
		return g.pick("allowed-tools", "allowedTools", "allowed tools", "unallowedTools", "tool")
	}
	return g.pick("_"+key, strings.TrimSuffix(key, "s"), key+"s", strings.ToUpper(key))
}

func (g *Generator) yamlSlip(key, value string) string {
	bare := strings.TrimSpace(value)
	if strings.Contains(value, Mark) { // Nothing could tell what a misspelled name was meant to be.
		return g.pick(key+":"+bare, " "+key+":"+value, key+" ="+value)
	}
	return g.pick(
		key+":"+bare,
		key+"："+bare,
		key+" ="+value,
		" "+key+":"+value,
		key+":"+g.typo(value),
		key+":"+strings.ToLower(value),
		key+":"+strings.ReplaceAll(value, ",", ";"),
	)
}

func (g *Generator) strayLine() string {
	return g.pick(
		"and more of it",
		"and more of it",
		"\nRead the diff first, "+Prose,
		"Never push, "+Prose,
		"IMPORTANT: never push, "+Prose,
		"# Never push, "+Prose,
	)
}

func (g *Generator) yamlWreck(key, value string) string {
	line := key + ":" + value
	bare := strings.TrimSpace(value)
	return g.pick(
		key+value, key+";"+value, key+bare, "  "+key+value, `"`+key+value, "**"+key+"**"+value,
		key+":\n"+bare, key+"\n"+bare, "- "+line, "\t"+line,
		line+" # no Bash", line+" # or *", line+" // Edit;Write", line+" --- or so", line+":",
	)
}

func (g *Generator) jsonAccident(line string) string {
	key, value, isKey := strings.Cut(line, ": ")
	withoutComma := strings.TrimSuffix(line, ",")
	switch {
	case line == "{" || line == "}":
		return line
	case !isKey || g.chance(25):
		return g.rarely(15, withoutComma+",", withoutComma, line+" // note")
	case g.chance(65) && !strings.Contains(key, Mark):
		name := strings.Trim(key, ` "`)
		return strings.Replace(line, name, g.misspelled(name), 1)
	}
	bare := strings.TrimSuffix(value, ",")
	return key + ": " + g.jsonValueSlip(bare) + value[len(bare):]
}

func (g *Generator) jsonValueSlip(value string) string {
	switch {
	case strings.HasPrefix(value, `["`) && strings.HasSuffix(value, `"]`):
		return g.pick(strings.Trim(value, "[]"), strings.ToLower(value))
	case strings.ContainsAny(value, `"{[`):
		return strings.NewReplacer("command", "Command", "1h", "1H", "sonnet", "sonet", "./", "").Replace(value)
	}
	return `"` + value + `"`
}

// typo drops, doubles or swaps one letter.
func (g *Generator) typo(text string) string {
	isLetter := func(at int) bool { return 'a' <= text[at]|' ' && text[at]|' ' <= 'z' }
	for _, at := range g.random.Perm(max(len(text)-1, 0)) {
		if isLetter(at) && isLetter(at+1) {
			first := text[at : at+1]
			second := text[at+1 : at+2]
			return text[:at] + g.pick(second, first+first+second, second+first) + text[at+2:]
		}
	}
	return text
}
