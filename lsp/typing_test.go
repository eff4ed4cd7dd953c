package lsp

import "testing"

func TestTypingInOneFileReachesThoseThatNameIt(t *testing.T) {
	const (
		missed       = "misspelled-name"
		notPreloaded = "not-preloaded"
		forked       = folder + ".claude/skills/forked/SKILL.md"
	)
	skill := func(line string) string { return "---\ndescription: Works\n" + line + "\n---\nWork.\n" }
	for _, owner := range []string{"home/.claude/", folder + ".claude/"} {
		helper := owner + "agents/helper.md"
		ship := owner + "skills/ship/SKILL.md"
		settings := owner + "settings.json"
		const manual = "disable-model-invocation: true"
		e := newEditor(t, file(helper, agentText("helper"))+file(ship, skill(""))+file(settings, "{}\n")+
			file(digger, agentText("digger", "skills: [ship]", corrected))+file(forked, skill("context: fork\nagent: Helper")))
		e.initialize(nil)
		e.expect(forked, missed)
		e.open(helper, agentText("helper"))
		e.open(ship, skill(""))
		e.open(settings, "{}\n")
		for range 2 {
			e.change(helper, object{"text": agentText("Helper")})
			e.expect(forked)
			e.change(ship, object{"text": skill(manual)})
			e.expect(digger, notPreloaded)
			e.change(settings, object{"text": `{"autoCompactWindow": 120000}`})
			e.expect(digger, notPreloaded, "ineffective-window")
			e.change(settings, object{"text": "{}"})
			e.change(ship, object{"text": skill("")})
			e.expect(digger)
			e.change(helper, object{"text": agentText("helper")})
			e.expect(forked, missed)
		}
	}
}
