package catalog

// The client runs some commands unasked, by a long list of its own. These are known not to be on it.
var (
	// ProgramsThatAsk need a permission whatever their arguments, but for a flag that prints the version.
	ProgramsThatAsk = []string{
		"awk", "bash", "bun", "cargo", "cp", "curl", "gh", "go", "make", "mkdir", "mv", "node", "npm", "npx", "pnpm",
		"pytest", "python", "python3", "rm", "sh", "touch", "uv", "yarn",
	}
	// GitCommandsThatAsk need one too.
	GitCommandsThatAsk = []string{"add", "checkout", "commit", "fetch", "pull", "push"}
)
