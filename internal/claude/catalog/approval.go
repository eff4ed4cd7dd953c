package catalog

// The client runs some commands unasked, by a long list of its own. These are known not to be on it.
var (
	// ProgramsThatAsk need a permission whatever their arguments, but for a flag that prints the version.
	ProgramsThatAsk = []string{
		"awk", "bash", "bun", "cargo", "cp", "curl", "gh", "go", "make", "mkdir", "mv", "node", "npm", "npx", "pnpm",
		"pytest", "python", "python3", "rm", "sh", "touch", "uv", "yarn",
		"aws", "az", "brew", "bundle", "bunx", "chmod", "composer", "deno", "dotnet", "eslint", "flutter", "gcloud",
		"glab", "gradle", "helm", "java", "jest", "just", "kubectl", "ln", "mix", "mvn", "perl", "php", "pip", "poetry",
		"prettier", "psql", "ruby", "ruff", "sqlite3", "ssh", "swift", "tee", "terraform", "tsc", "uvx", "wget",
	}
	// GitCommandsThatAsk need one too.
	GitCommandsThatAsk = []string{
		"add", "checkout", "clean", "clone", "commit", "fetch", "init", "merge", "pull", "push", "rebase", "reset",
		"restore", "rm", "switch",
	}
)
