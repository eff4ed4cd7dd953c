package script

import (
	"path"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
)

// interpreter is a program whose first argument is a script. Of its flags we know those that leave the
// script's place as it is. One that ends in * is a prefix.
type interpreter struct {
	names    []string
	verb     string // A word that may come first, as in "uv run".
	flags    []string
	valued   []string // Flags that take the next word.
	isShell  bool
	guesses  bool // It tries other endings than the one that is written.
	anyThing bool // Its argument may be another thing than a file, unless it has a script's ending.
}

var interpreters = []interpreter{
	{
		names:   []string{"sh", "bash", "zsh", "dash"},
		flags:   []string{"-e", "-u", "-eu", "-x", "-l", "--login", "--norc", "--noprofile"},
		valued:  []string{"-o", "-eo", "-euo"},
		isShell: true,
	},
	{names: []string{".", "source"}, isShell: true},
	{
		names:  []string{"python", "python3", "py"},
		flags:  []string{"-u", "-B", "-I", "-S", "-E", "-O", "-3*"},
		valued: []string{"-X", "-W"},
	},
	{
		names: []string{"node"},
		flags: []string{"--no-warnings", "--no-deprecation", "--enable-source-maps", "--experimental-*", "--max-*"},
	},
	{names: []string{"ruby", "perl", "php", "fish", "lua"}},
	{
		names:    []string{"uv"},
		verb:     "run",
		flags:    []string{"-q", "--quiet", "--script", "--no-project", "--no-sync", "--frozen", "--locked"},
		valued:   []string{"--with", "--python", "--project"},
		anyThing: true,
	},
	{
		names:    []string{"bun", "deno", "tsx", "ts-node"},
		verb:     "run",
		flags:    []string{"-A", "--allow-*", "--silent", "--quiet"},
		guesses:  true,
		anyThing: true,
	},
	{
		names:    []string{"pwsh", "powershell"},
		flags:    []string{"-NoProfile", "-NoLogo", "-NonInteractive", "-File"},
		valued:   []string{"-ExecutionPolicy"},
		anyThing: true,
	},
}

// skipFlags returns where the first word stands, from at on, that is no flag that we know.
func (i *interpreter) skipFlags(words []string, at int) int {
	for at < len(words) {
		switch {
		case slices.Contains(i.valued, words[at]):
			at += 2
		case words[at] == i.verb, IsAmong(words[at], i.flags):
			at++
		default:
			return at
		}
	}
	return len(words)
}

// IsAmong reports whether a list has a name. An entry that ends in * is a prefix.
func IsAmong(name string, names []string) bool {
	return slices.ContainsFunc(names, func(listed string) bool {
		prefix, isPrefix := strings.CutSuffix(listed, "*")
		return name == listed || (isPrefix && strings.HasPrefix(name, prefix))
	})
}

var (
	scriptEndings = []string{".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".php", ".ps1"}
	assignment    = lazy.Regexp(`^\w+=`)
	duration      = lazy.Regexp(`^\d+[sm]?$`)
	pythonRelease = lazy.Regexp(`^(python3)\.\d+$`)
)

func findInterpreter(program string) *interpreter {
	name := pythonRelease().ReplaceAllString(strings.TrimSuffix(path.Base(program), ".exe"), "$1")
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

var commandFlag = lazy.Regexp(`^-[elux]*c$`)

// TakesCommand reports whether a program is a shell, and the flag after it makes the next word its command.
func TakesCommand(program, flag string) bool {
	return IsShell(program) && commandFlag().MatchString(flag)
}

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
		mayBePackage := slices.ContainsFunc(words[:at], func(word string) bool { return IsAmong(word, fetchers) })
		return Target{Index: at}, strings.ContainsAny(program, `/\`) && !mayBePackage
	}
	at = found.skipFlags(words, at+1)
	if found.verb != "" && at < len(words) && IsInterpreter(words[at]) { // As in "uv run python".
		target, isFile := FindTarget(words[at:])
		target.Index += at
		return target, isFile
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

// fetchers run a package's program, whose name may have a slash.
var fetchers = []string{"npx", "bunx", "pnpm", "poetry", "pipenv"}

// skipWrappers returns where the program stands, after those that only pass the call on.
func skipWrappers(words []string) int {
	at := 0
	for at < len(words) {
		next := words[min(at+1, len(words)-1)]
		switch {
		case slices.Contains([]string{"exec", "env", "/usr/bin/env", "nohup", "nice", "command"}, words[at]):
		case at > 0 && assignment().MatchString(words[at]):
		case words[at] == "timeout" && duration().MatchString(next):
			at++
		case slices.Contains([]string{"poetry run", "pipenv run", "pnpm exec"}, words[at]+" "+next):
			at++
		case words[at] == "npx" && slices.Contains([]string{"-y", "--yes"}, next):
			at++
		case words[at] == "npx", words[at] == "bunx":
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
	"head", "tail", "cut", "tr", "date", "pwd",
}
