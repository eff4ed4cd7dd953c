package script

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// interpreter is a program whose first argument is a script.
type interpreter struct {
	names    []string
	verb     string   // A word that may come first, as in "uv run".
	flags    []string // Those that take no value, and leave the script's place as it is.
	isShell  bool
	guesses  bool // It tries other endings than the one that is written.
	anyThing bool // Its argument may be another thing than a file, unless it has a script's ending.
}

var interpreters = []interpreter{
	{names: []string{"sh", "bash", "zsh", "dash"}, flags: []string{"-e", "-u", "-eu", "-x", "-l"}, isShell: true},
	{names: []string{".", "source"}, isShell: true},
	{names: []string{"python", "python3"}, flags: []string{"-u", "-B", "-I", "-S", "-E", "-O"}},
	{names: []string{"node"}, flags: []string{"--no-warnings", "--experimental-strip-types"}},
	{names: []string{"ruby", "perl", "php"}},
	{names: []string{"uv"}, verb: "run", flags: []string{"-q", "--quiet", "--script", "--no-project"}, anyThing: true},
	{
		names:    []string{"bun", "deno", "tsx"},
		verb:     "run",
		flags:    []string{"-A", "--silent"},
		guesses:  true,
		anyThing: true,
	},
	{
		names:    []string{"pwsh", "powershell"},
		flags:    []string{"-NoProfile", "-NoLogo", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File"},
		anyThing: true,
	},
}

var (
	scriptEndings = []string{".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".php", ".ps1"}
	assignment    = regexp.MustCompile(`^\w+=`)
	duration      = regexp.MustCompile(`^\d+[sm]?$`)
	pythonRelease = regexp.MustCompile(`^(python3)\.\d+$`)
)

func findInterpreter(program string) *interpreter {
	name := pythonRelease.ReplaceAllString(path.Base(program), "$1")
	isByName := !strings.Contains(program, "/")
	isSystems := isByName || strings.HasPrefix(program, "/") || strings.Contains(program, "/bin/")
	for i := range interpreters {
		if isSystems && slices.Contains(interpreters[i].names, name) {
			return &interpreters[i]
		}
	}
	return nil
}

// IsShell reports whether a program is a shell.
func IsShell(program string) bool {
	found := findInterpreter(program)
	return found != nil && found.isShell
}

// IsInterpreter reports whether a program runs a script that it is given.
func IsInterpreter(program string) bool { return findInterpreter(program) != nil }

// Target is the word of a call that names the file that is run.
type Target struct {
	Index   int
	Via     string // The program that reads the file, or "" when it is run by its path.
	Inexact bool   // That program may find it under another ending.
}

// FindTarget reports false for a call that runs no file by its path, or none that we can tell.
func FindTarget(words []string) (Target, bool) {
	at := skipWrappers(words)
	if at >= len(words) {
		return Target{}, false
	}
	program := words[at]
	found := findInterpreter(program)
	if found == nil {
		return Target{Index: at}, strings.ContainsAny(program, `/\`)
	}
	at++
	for at < len(words) && (words[at] == found.verb || slices.Contains(found.flags, words[at])) {
		at++
	}
	if at == len(words) || strings.HasPrefix(words[at], "-") || strings.Contains(words[at], "://") {
		return Target{}, false
	}
	hasEnding := slices.Contains(scriptEndings, path.Ext(words[at]))
	isFile := hasEnding || (strings.Contains(words[at], "/") && !found.anyThing)
	isGuessed := !hasEnding && !found.isShell
	mayBeCompiled := found.guesses && path.Ext(words[at]) == ".js"
	return Target{Index: at, Via: path.Base(program), Inexact: isGuessed || mayBeCompiled}, isFile
}

// skipWrappers returns where the program stands, after those that only pass the call on.
func skipWrappers(words []string) int {
	at := 0
	for at < len(words) {
		next := words[min(at+1, len(words)-1)]
		switch {
		case slices.Contains([]string{"exec", "env", "/usr/bin/env", "nohup", "command"}, words[at]):
		case at > 0 && assignment.MatchString(words[at]):
		case words[at] == "timeout" && duration.MatchString(next):
			at++
		case words[at] == "npx" && next == "tsx":
		default:
			return at
		}
		at++
	}
	return at
}

// inertPrograms make no file and change none, unless their output is sent to one.
var inertPrograms = []string{
	"echo", "printf", "cat", "jq", "grep", "read", "true", ":", "exit", "sleep", "set",
	"head", "tail", "cut", "tr", "date",
}
