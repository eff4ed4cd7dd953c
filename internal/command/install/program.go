package install

import (
	"debug/buildinfo"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Program is the name of the status-line program.
const Program = catalog.StatusLineProgram

// RunsOurs reports whether a statusLine command runs our cc-statusline, and not another program
// of that name.
func RunsOurs(h host.Host, command string) bool {
	_, ours := findOurs(h, command)
	return ours
}

func findOurs(h host.Host, command string) (shell.Call, bool) {
	call, named := shell.Find(command, Program)
	restore, _ := call.Flag(restoreFlag)
	if !named || strings.HasPrefix(restore.Value, restoreV1) {
		return call, named
	}
	ours := isInstallable(call.Program.Span.In(command)) // If it is gone, it has been moved.
	file := shell.Resolve(h, command, call)
	if file != "" {
		ours = isNative(file) || isLauncher(file) || isShim(file)
	}
	if !ours {
		return shell.Call{}, false
	}
	return call, true
}

// isInstallable reports whether Install could have written a program so: by name, or by its whole path.
func isInstallable(written string) bool {
	path := strings.Trim(written, `'"`)
	return !strings.ContainsAny(path, `/\`) || path[0] == '/' || strings.Index(path, ":") == 1
}

// isNative reports whether a file is a build of our cc-statusline, of any release.
func isNative(file string) bool {
	built, err := buildinfo.ReadFile(file)
	return err == nil && strings.HasSuffix(built.Path, "/cc-ls/cmd/"+Program)
}

// isLauncher reports whether a file is the script in our npm package, or one that a package manager wrote to start it.
func isLauncher(file string) bool {
	const largest = 16 << 10
	target, _ := filepath.EvalSymlinks(file)
	script, _ := host.ReadFile(file, largest)
	return strings.Contains(strings.ReplaceAll(target+script, `\`, "/"), "cc-ls/bin/"+Program+".js")
}

// isShim reports whether a version manager made a file, for both our programs: in a folder of
// shims, as asdf and Scoop do, or as links to one program of its own, as Volta does.
func isShim(file string) bool {
	dir := filepath.Dir(file)
	twin := filepath.Join(dir, "cc-ls"+filepath.Ext(file))
	return host.SameFile(file, twin) || (filepath.Base(dir) == "shims" && host.Exists(twin))
}

// locateStatusLine prefers the bare name, which works in every shell and on every machine that
// shares the settings, unless that names another program than the one that came with this cc-ls.
func locateStatusLine(h host.Host, executable string) (string, error) {
	beside := filepath.Join(filepath.Dir(behindLinks(executable)), Program)
	if shell.Native() == shell.Windows {
		beside += ".exe"
	}
	named := h.LookPath(Program)
	if isNative(beside) && !host.SameFile(named, beside) {
		return beside, lasting(beside)
	}
	if isNative(named) {
		return Program, lasting(named)
	}
	return "", fmt.Errorf("can't find %s on the PATH or in %s; install it first", Program, filepath.Dir(beside))
}

// locateSelf gives a whole path, since an editor or the desktop app has another PATH than a shell.
// It prefers a link on the PATH, which a package manager moves to each new release.
func locateSelf(h host.Host, executable string) (string, error) {
	executable = behindLinks(executable)
	named := h.LookPath("cc-ls")
	if host.SameFile(named, executable) && lasting(named) == nil {
		return named, lasting(executable)
	}
	if _, ok := shell.Find(programWord(executable), "cc-ls"); !ok {
		return "", fmt.Errorf("the hooks are known by the program's name; rename %s to cc-ls", executable)
	}
	return executable, lasting(executable)
}

// behindLinks gives a path as Linux gives a program's. On macOS, os.Executable gives it as it was
// typed: through any link, and through a working folder that may not last.
func behindLinks(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	return resolved
}

// lasting refuses a program that npx, pnpm dlx, yarn dlx, bunx or go run has unpacked for one run.
func lasting(path string) error {
	temporary := regexp.MustCompile(`/(_npx|dlx|dlx-\d+|xfs-[0-9a-f]+|bunx-[^/]+|go-build\d*)/`)
	if temporary.MatchString(filepath.ToSlash(path)) {
		return fmt.Errorf("%s is in a temporary folder; install cc-ls first, as with npm install --global cc-ls", path)
	}
	return nil
}

func programWord(path string) string { return shell.Native().Program(filepath.ToSlash(path)) }
