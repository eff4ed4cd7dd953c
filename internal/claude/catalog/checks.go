package catalog

// Check is a test of a value that its type, words and bounds can't state. Package document runs it.
type Check uint8

// The checks.
const (
	PackageName Check = iota + 1
	MarketplaceName
	RemotePlugins
	Maskable
	DistinctVariables
	FinalWildcard
	SomePaths
	StaysInside
	VariableKeys
	DistinctNames
	SourceOrContent
	BareProgram
	FileEndings
	Choices
	FitsChoices
	NameAfterColon
	Dependency
	PlainPluginName
	CommitID
	FileDigest
	OneAtMost
)

// Wants says what the check asks of a value, as the end of a sentence that starts with the value's name.
func (c Check) Wants() string {
	return [...]string{
		PackageName:       "must be the name of an npm package",
		MarketplaceName:   "must be a name with no space or slash, and the same as any key that it stands under",
		OneAtMost:         "can have only one item",
		RemotePlugins:     `must list plugins that each have a "name" with no space, and a whole remote "source"`,
		Maskable:          `can be masked only as one file or variable, by an "extract" that has a group in parentheses, or by "decode" with any "maskClaims"`,
		DistinctVariables: "must name each variable only once",
		FinalWildcard:     "can have a * only at its end",
		SomePaths:         "must not be an empty list",
		StaysInside:       `must not have ".." in its path`,
		VariableKeys:      `can have only letters, digits and "_" in its keys, and no digit first`,
		DistinctNames:     `must not have two entries with one "name"`,
		SourceOrContent:   `needs one of "source" and "content", and not both`,
		BareProgram:       `can have a space only if it starts with "/"; put the arguments in "args"`,
		FileEndings:       `must have keys that are file endings with their dot, such as ".go"`,
		Choices:           "must list values that differ, each a short line with no space at its ends",
		FitsChoices:       `with "options" must be a "string", neither "multiple" nor "sensitive", and be "required" or have one of them as its "default"`,
		NameAfterColon:    "needs a skill's name after the colon",
		Dependency:        "must be NAME or NAME@MARKETPLACE, and a version after either must start with @^",
		PlainPluginName:   `can have only letters, digits, "-", "_" and ".", and must start with a letter or a digit`,
		CommitID:          "must be a commit's whole ID: 40 characters, in lower case",
		FileDigest:        "must be 64 hexadecimal digits",
	}[c]
}
