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
)

// Wants says what the check asks of a value, as the end of a sentence that starts with the value's name.
func (c Check) Wants() string {
	return [...]string{
		PackageName:       "must be the name of an npm package",
		MarketplaceName:   "must be a name with no space or slash",
		RemotePlugins:     `must list plugins that each have a "name" with no space, and a whole remote "source"`,
		Maskable:          `can be masked only as one file or variable, by an "extract" that has a group in parentheses, or by "decode" with any "maskClaims"`,
		DistinctVariables: "must name each variable only once",
		FinalWildcard:     "can have a * only at its end",
		SomePaths:         "must not be an empty list",
	}[c]
}

// RemoteSources are where a plugin that is listed in settings can come from, each with the keys that it needs.
var RemoteSources = [][]string{
	{"github", "repo"}, {"url", "url"}, {"git-subdir", "url", "path"}, {"npm", "package"}, {"archive", "url"}, {"command", "command"},
}
