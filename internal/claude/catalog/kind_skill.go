package catalog

// Skill is a SKILL.md of a project, a user or an administrator. Its loader asks for no key.
var Skill = &Kind{
	Noun:     "skill",
	Places:   SkillPlaces,
	MaxBytes: 1_000_000,
	Skipped:  "won't load this skill",
	Keyless:  withoutSkillKeys,
	Defines:  NamesSkills,
	Prose:    true,
	Root: &Field{Type: Map, Lookalikes: skillLookalikes, Fields: []*Field{ // The commonest first.
		skillName,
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
		skillPaths,
		skillHooks,
		skillBackground,
		skillShell,
	}},
}

// PluginSkill is a SKILL.md of a plugin.
var PluginSkill = &Kind{
	Noun:    "plugin skill",
	Places:  PluginSkillPlaces,
	Like:    Skill,
	Skipped: "won't load this skill",
	Keyless: "Claude is not told of this skill",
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
		skillHooks,
		skillBackground,
		skillShell,
	}},
}

// The keys of skills and commands that the models read.
const (
	KeyWhenToUse       = "when_to_use"
	KeyManualOnly      = "disable-model-invocation"
	KeyUserInvocable   = "user-invocable"
	KeyAllowedTools    = "allowed-tools"
	KeyDisallowedTools = "disallowed-tools"
	KeyDisallowedCamel = "disallowedTools"
	KeyHint            = "argument-hint"
	KeyPaths           = "paths"
	KeyArguments       = "arguments"
	KeyContext         = "context"
	Fork               = "fork"
)

var skillLookalikes = []Lookalike{
	{Name: "denied-tools", Means: KeyDisallowedTools, Same: true},
	{
		Name:   "tools",
		Format: "agents",
		Cure:   `"allowed-tools" grants tools without asking, and "disallowed-tools" takes them away`,
	},
	{
		Name:   KeyWindow,
		Format: "agents",
		Cure:   `use "context: fork", and set it in the file of the agent that "agent" names`,
	},
	{Name: "hide-from-slash-command-tool", Means: KeyManualOnly},
	{Name: "globs", Means: KeyPaths, Format: inCursor},
	{Name: "subtask", Format: "OpenCode commands", Cure: `use "context: fork"`},
	{Name: "triggers", Means: KeyWhenToUse, Metadata: true},
	{Name: "agents", Metadata: true},
	{Name: "models", Metadata: true},
	{Name: "color", Metadata: true},
	{Name: "skills", Metadata: true},
}

const (
	withoutSkillKeys    = "its first line serves as the description, and Claude may run it unasked"
	skillDescriptionDoc = "Tells Claude when to use this, and the user what it does."
	skillDisallowedDoc  = "Permission rules that are denied for the turn in which this runs."
	ruleList            = "permission rules such as Read or Bash(git *), separated by commas or as a list"
	patternList         = "patterns such as src/**/*.ts, separated by commas or as a list"
)

var (
	skillName = &Field{
		Name:     "name",
		Loose:    FromScalar,
		Refuses:  LongName,
		Earlier:  &Field{Until: NameLengthLimited, Loose: FromScalar},
		Harmless: true,
		Accepts:  "text of up to 256 characters",
		Doc:      "A second name, which the menu shows. The name that its place gives it works too.",
	}
	skillDescription = &Field{
		Name:     "description",
		Loose:    FromScalar | DropsBlank,
		Harmless: true,
		Without:  "the body's first line serves as the description",
		Doc:      skillDescriptionDoc + " Without the key it is the body's first line.",
	}
	pluginSkillDescription = &Field{
		Name:     "description",
		Loose:    FromScalar | DropsBlank,
		Harmless: true,
		Without:  "Claude is not told what this is for",
		Doc:      skillDescriptionDoc + " Without it or `when_to_use`, Claude is not told of this at all.",
	}
	skillWhenToUse = &Field{
		Name:     KeyWhenToUse,
		Loose:    FromScalar,
		Or:       &Field{Type: List},
		Harmless: true,
		Doc:      "More for Claude on when to use this, after the description. Together they are cut at 1,536 characters.",
	}
	skillManualOnly = &Field{
		Name:    KeyManualOnly,
		Type:    Boolean,
		Loose:   YesOrNo,
		Limits:  true,
		Without: "Claude may run this unasked",
		Stakes:  Vital,
		Doc:     "When true, only the user can run this: Claude is not told of it, and no agent can preload it.",
	}
	skillUserInvocable = &Field{
		Name:       KeyUserInvocable,
		Type:       Boolean,
		Loose:      YesOrNo,
		BadIsFalse: true,
		Default:    "true",
		Stakes:     Vital,
		Doc:        "When false, only Claude can run this: it is not in the menu, and typing it is refused.",
	}
	skillAllowed = &Field{
		Name:    KeyAllowedTools,
		Type:    Names,
		Loose:   FromText,
		Values:  NamesPermissions,
		Accepts: ruleList,
		Without: "it grants nothing",
		Doc:     "Permission rules that are granted for the turn in which this runs. It takes no tool away.",
	}
	skillDisallowed = &Field{
		Name:    KeyDisallowedTools,
		Type:    Names,
		Loose:   FromText,
		Values:  NamesPermissions,
		Limits:  true,
		Accepts: ruleList,
		Without: "it denies nothing",
		Doc:     skillDisallowedDoc,
	}
	skillDisallowedCamel = &Field{
		Name:     KeyDisallowedCamel,
		Type:     Names,
		Loose:    FromText,
		Values:   NamesPermissions,
		Limits:   true,
		Internal: true,
		Accepts:  ruleList,
		Without:  "it denies nothing",
		Doc:      skillDisallowedDoc + " It counts only without `disallowed-tools`.",
	}
	skillHint = &Field{
		Name:     KeyHint,
		Type:     Any,
		Harmless: true,
		Doc:      "Shown after the name as the user types it: `<file> [line]`.",
	}
	skillArguments = &Field{
		Name:    KeyArguments,
		Type:    List,
		Each:    &Field{Type: Any},
		Or:      &Field{Or: &Field{Type: Map}},
		Accepts: "a list of names, or names separated by spaces",
		Without: "its $names in the body are not filled in",
		Doc:     "Names for the arguments, in order. `$name` in the body stands for one, as do `$0` for the first and `$1` for the second.",
	}
	skillModel = &Field{
		Name:     "model",
		Refuses:  Blank,
		Values:   NamesModels,
		Harmless: true,
		Accepts:  "inherit, an alias such as sonnet, or a model ID",
		Doc:      "The model for the turn, when the user types this or it runs in a subagent. When Claude calls it inline, the model stays.",
	}
	skillEffort = &Field{
		Name:     "effort",
		Type:     Word,
		Loose:    AnyCase,
		Words:    efforts,
		Synonyms: []string{"med"},
		Or:       &Field{Type: Integer, Loose: FromText},
		Harmless: true,
		Doc:      "How hard the model thinks, for the turn.",
	}
	skillContext = &Field{
		Name:    KeyContext,
		Type:    Word,
		Words:   []string{Fork, "inline"},
		Without: "this runs in the main conversation",
		Doc:     "With `fork`, this runs in a subagent, which does not see the conversation.",
	}
	skillAgent = &Field{
		Name:      KeyAgent,
		Loose:     FromScalar,
		Values:    NamesAgents,
		NeedsFork: true,
		Unfound:   "Claude Code runs this in the general-purpose agent",
		Doc:       "The agent that runs this, with `context: fork`. Its `autoCompactWindow` applies. An unknown name gives `general-purpose`.",
	}
	skillBackground = &Field{
		Name:      "background",
		Type:      Boolean,
		Loose:     YesOrNo,
		NeedsFork: true,
		Doc:       "With `context: fork`, false makes Claude wait for the subagent.",
	}
	skillPaths = &Field{
		Name:    KeyPaths,
		Type:    List,
		Each:    someText,
		Or:      someText,
		Accepts: patternList,
		Without: "this skill is always offered",
		Doc:     "Keeps this skill out of the menu and from Claude until a matching file is read. The patterns are those of `.gitignore`.",
	}
	skillHooks = &Field{
		Name:   "hooks",
		Type:   Hooks,
		Each:   HookGroups,
		Cost:   LosesValue,
		Limits: true,
		Doc:    "Commands and prompts that run on events, from when this runs until the session ends.",
		Hooks: &HookRules{
			FalseIsNone: true,
			Searched:    true,
			Unsearched:  unsearchedInAgents,
			AlsoLoses:   KeyAllowedTools,
		},
		Earlier: &Field{
			Until: BadHooksSkipFile,
			Type:  Hooks,
			Each:  HookGroups,
			Cost:  LosesValue,
			Hooks: &HookRules{FalseIsNone: true, Searched: true, Unsearched: unsearchedInAgents, NoGuards: true},
		},
	}
	skillShell = &Field{
		Name:  "shell",
		Type:  Word,
		Loose: AnyCase,
		Words: []string{"bash", "powershell"},
		Doc:   "The shell that runs the body's `` !`command` `` parts.",
	}
)
