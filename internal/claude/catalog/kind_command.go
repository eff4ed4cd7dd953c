package catalog

// Command is a Markdown file in a commands folder. It is read as a skill is, with fewer keys.
var Command = &Kind{
	Noun:    "command",
	Places:  CommandPlaces,
	Like:    Skill,
	Skipped: "won't load this command",
	Keyless: withoutSkillKeys,
	Defines: NamesSkills,
	Prose:   true,
	Root: &Field{Type: Map, Lookalikes: skillLookalikes, Fields: []*Field{
		skillDescription,
		skillAllowed,
		skillHint,
		skillManualOnly,
		skillUserInvocable,
		skillModel,
		skillContext,
		skillAgent,
		skillWhenToUse,
		skillEffort,
		skillArguments,
		skillDisallowed,
		skillDisallowedCamel,
		skillHooks,
		skillBackground,
		skillShell,
	}},
}

// PluginCommand is a Markdown file among a plugin's commands.
var PluginCommand = &Kind{
	Noun:    "plugin command",
	Places:  PluginCommandPlaces,
	Like:    Skill,
	Skipped: "won't load this command",
	Keyless: "Claude is not told of this command",
	Defines: NamesSkills,
	Prose:   true,
	Root: &Field{Type: Map, Lookalikes: skillLookalikes, Fields: []*Field{
		skillName,
		pluginSkillDescription,
		skillAllowed,
		skillHint,
		skillManualOnly,
		skillUserInvocable,
		skillModel,
		skillContext,
		skillAgent,
		skillWhenToUse,
		skillEffort,
		skillArguments,
		skillDisallowed,
		skillDisallowedCamel,
		skillBackground,
		skillShell,
	}},
}
