package catalog

// Feed is a key under sandbox.filesystem whose paths the client adds to an older list.
// An entry is a path, a list of paths, or a map with either under "path".
type Feed struct {
	From        string
	Since       Version
	TakesOne    bool   // An entry counts without a list around it.
	OnlyPlain   bool   // An entry with another key, or with a path that is no text, adds nothing.
	SkipsAccess string // Nor does one with this access.
}

const (
	firstSandboxLists = v21 + 353
	firstSandboxAsk   = v21 + 354
)

var (
	feedsAllowWrite = []Feed{{From: "allow", Since: firstSandboxLists, OnlyPlain: true}}
	feedsDenyWrite  = []Feed{
		{From: "deny", Since: firstSandboxLists},
		{From: "ask", Since: firstSandboxAsk, TakesOne: true},
	}
	feedsDenyRead = []Feed{
		{From: "deny", Since: firstSandboxLists, SkipsAccess: "write"},
		{From: "ask", Since: firstSandboxAsk, TakesOne: true, SkipsAccess: "write"},
	}
)
