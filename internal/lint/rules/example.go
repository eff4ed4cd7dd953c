package rules

// Example is a file that breaks a rule, and the same file corrected.
type Example struct {
	Path         string
	Wrong, Right string
	Version      string // The target, when it is not the newest client.
	RightPath    string // When correcting it means renaming it.
	// Beside is another file that the mistake needs.
	BesidePath, BesideText string
}

const examplePath = ".claude/agents/reviewer.md"

// agentWith returns a small agent file that also has these lines.
func agentWith(lines string) string {
	return "---\nname: reviewer\ndescription: Reviews code\n" + lines + "\n---\nReview the change.\n"
}

func agentExample(wrong, right string) Example {
	return Example{Path: examplePath, Wrong: agentWith(wrong), Right: agentWith(right)}
}

const skillPath = ".claude/skills/ship/SKILL.md"

// skillWith returns a small skill that also has these lines.
func skillWith(lines string) string {
	return "---\ndescription: Ships a release\n" + lines + "\n---\nShip it.\n"
}

func skillExample(wrong, right string) Example {
	return Example{Path: skillPath, Wrong: skillWith(wrong), Right: skillWith(right)}
}

func settingsExample(wrong, right string) Example {
	return Example{Path: ".claude/settings.json", Wrong: wrong + "\n", Right: right + "\n"}
}
