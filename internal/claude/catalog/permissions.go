package catalog

// The first release with each change to how permission rules are read.
const (
	RuleEndsAtParenthesis = v21 + 260 // Before it, parentheses must pair up, and text may follow them.
	InnerPrefixMarkKept   = v21 + 282
	MCPRuleParameters     = v21 + 354
)

// PatternKind is what stands between the parentheses of a permission rule.
type PatternKind uint8

// The kinds of pattern.
const (
	NamePattern PatternKind = iota
	CommandPattern
	PathPattern
	DomainPattern
	SearchPattern
)

// DomainMark begins a DomainPattern.
const DomainMark = "domain:"

// RuleSyntax says how the permission rules of one tool are written.
type RuleSyntax struct {
	Tool      string
	Takes     PatternKind
	Names     Subject  // What a NamePattern names.
	Inputs    []string // Of a tool with Names: what a rule such as Agent(model:opus) can test. The first is the name.
	Parameter string   // The input that its patterns test. Naming it, as in Bash(command:ls), matches nothing.
	PathsGoTo string   // Only that other tool's rules are asked about a path.
	Unchecked bool     // The client keeps a rule whatever its pattern.
}

// RuleSyntaxes are the tools whose rules take a pattern of their own.
var RuleSyntaxes = []RuleSyntax{
	{Tool: "Bash", Takes: CommandPattern, Parameter: "command"},
	{Tool: "PowerShell", Takes: CommandPattern, Parameter: "command", Unchecked: true},
	{Tool: "Read", Takes: PathPattern, Parameter: "file_path"},
	{Tool: "Edit", Takes: PathPattern, Parameter: "file_path"},
	{Tool: "Cd", Takes: PathPattern},
	{Tool: "WebFetch", Takes: DomainPattern},
	{Tool: "WebSearch", Takes: SearchPattern},
	{Tool: "Agent", Names: NamesAgents, Inputs: []string{
		"subagent_type", "model", "isolation", "run_in_background", "description", "prompt",
	}},
	{Tool: "Skill", Names: NamesSkills, Inputs: []string{"skill", "args"}},
	{Tool: "Write", Takes: PathPattern, Parameter: "file_path", PathsGoTo: "Edit"},
	{Tool: "MultiEdit", Takes: PathPattern, PathsGoTo: "Edit", Unchecked: true},
	{Tool: "NotebookEdit", Takes: PathPattern, Parameter: "notebook_path", PathsGoTo: "Edit"},
	{Tool: "NotebookRead", Takes: PathPattern, PathsGoTo: "Read"},
	{Tool: "Glob", Takes: PathPattern, Parameter: "path", PathsGoTo: "Read"},
	{Tool: "Grep", Takes: PathPattern, Parameter: "path", PathsGoTo: "Read", Unchecked: true},
}

// FindRuleSyntax returns the syntax of that tool's rules, or nil.
func FindRuleSyntax(tool string) *RuleSyntax {
	for i := range RuleSyntaxes {
		if RuleSyntaxes[i].Tool == tool {
			return &RuleSyntaxes[i]
		}
	}
	return nil
}

// RuleInputs returns the Inputs of a tool or its alias, for which NamedInRules has a subject.
func RuleInputs(name string) []string { return FindRuleSyntax(FindTool(name).Name).Inputs }

// NamedInRules returns what stands between the parentheses after a tool or its alias, where files define that.
func NamedInRules(name string) Subject {
	tool := FindTool(name)
	if tool == nil || FindRuleSyntax(tool.Name) == nil {
		return 0
	}
	return FindRuleSyntax(tool.Name).Names
}
