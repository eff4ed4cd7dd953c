package install

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

const (
	keyHooks    = "hooks"
	hookTimeout = 10 // Seconds.
)

var events = slices.Concat(settings.OwnEvents, settings.NewIDEvents)

// A comment at the end of the command says that the file had an empty list or map where the hook
// went, which uninstalling must leave.
const (
	keepList = " # keep-list"
	keepMap  = " # keep-map"
)

// hookCommand returns the command of every hook, which is a stored format. Exit status 2 would
// block a compaction, and any text would go into the summary. So it always exits with 0, and
// passes on the output only of a cc-ls that succeeded.
func hookCommand(dialect shell.Dialect, program string) string {
	sh := `out=$(` + program + ` hook 2>/dev/null) && printf %s "$out"; exit 0`
	if dialect == shell.POSIX {
		return sh
	}
	// What lies between <# and #> is a comment to PowerShell, and what follows it is one to Git Bash.
	return "echo `# <#` >/dev/null; " + sh + " #> >$null; [Console]::OutputEncoding = [Text.UTF8Encoding]::new(); " +
		"$out = " + program + " hook 2>$null; if ($LASTEXITCODE -eq 0 -and $out) { $out -join [char]10 }; exit 0"
}

// InstallHooks returns the change that puts the hooks into the user's settings.
func InstallHooks(h host.Host, executable string) (Change, error) {
	program, err := locateSelf(h, executable)
	if err != nil {
		return Change{}, err
	}
	command := hookCommand(shell.Native(), programWord(program))
	change, err := edited(userFile(h), func(text string) (string, error) { return withHooks(text, command) })
	if err != nil {
		return Change{}, err
	}
	if err := settingsAfter(h, change).OwnHooks(h); err != nil {
		change.Notes = []string{"They won't run yet: " + err.Error()}
	}
	return change, nil
}

// UninstallHooks returns the change that takes them out again.
func UninstallHooks(h host.Host) (Change, error) { return edited(userFile(h), withoutHooks) }

// CheckHooks is Layers.OwnHooks, and also tries the cc-ls that the user's hooks run.
func CheckHooks(h host.Host, layers *settings.Layers) error {
	if err := layers.OwnHooks(h); err != nil {
		return err
	}
	program, layer, _ := layers.OwnProgram(h, settings.OwnEvents[0])
	if layer.Scope != settings.User { // A project must not choose a program for us to run.
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), hookTimeout*time.Second)
	defer cancel()
	trial := exec.CommandContext(ctx, program, "hook")
	trial.Env = h.Env
	trial.Stdin = strings.NewReader("{}")
	if err := trial.Run(); err != nil {
		return fmt.Errorf("the hooks run %s, which is older or broken (%w); run: cc-ls hooks install", program, err)
	}
	return nil
}

func withHooks(text, command string) (string, error) {
	err := checkEditable(text)
	for _, event := range events {
		if err == nil {
			text, err = withHook(text, event, command)
		}
	}
	return text, err
}

func withHook(text string, event settings.OwnEvent, command string) (string, error) {
	root := parsed(text)
	hooks := root.Get(keyHooks)
	groups := hooks.Get(event.Name)
	for _, hook := range event.Find(groups) {
		if event.Serves(hook) {
			keep, err := keptBy(hook)
			if hook.Command != command+keep {
				text = apply(text, hook.Handler.Set(text, keyCommand, jsontree.Quote(command+keep)))
			}
			return text, err
		}
	}
	switch {
	case hooks == nil:
		text = setAt(text, "{}", keyHooks)
	case !hooks.Is(jsontree.Object):
		return "", fmt.Errorf("its %q is %s, where Claude Code wants a map", keyHooks, hooks.Kind)
	case len(hooks.Members) == 0:
		command += keepMap
	}
	switch {
	case groups == nil:
		text = setAt(text, "[]", keyHooks, event.Name)
	case !groups.Is(jsontree.Array):
		return "", fmt.Errorf("its %q is %s, where Claude Code wants a list", event.Name, groups.Kind)
	case len(groups.Items) == 0:
		command += keepList
	}
	return appendGroup(text, event, command), nil
}

// appendGroup adds one part at a time, so that each follows the file's layout.
func appendGroup(text string, event settings.OwnEvent, command string) string {
	groups := func() *jsontree.Value { return parsed(text).Get(keyHooks).Get(event.Name) }
	last := func(list *jsontree.Value) *jsontree.Value { return list.Items[len(list.Items)-1] }
	text = apply(text, groups().Append(text, "{}"))
	if event.Matcher != "" {
		text = apply(text, last(groups()).Set(text, "matcher", jsontree.Quote(event.Matcher)))
	}
	text = apply(text, last(groups()).Set(text, keyHooks, "[]"))
	handler := fmt.Sprintf(`{"type": "command", "command": %s, "timeout": %d}`, jsontree.Quote(command), hookTimeout)
	return apply(text, last(groups()).Get(keyHooks).Append(text, handler))
}

// keptBy returns the comment that ends the hook's command. It fails if the user has built on the command.
func keptBy(hook settings.OwnHook) (string, error) {
	if hook.Call.Alone && len(hook.Call.Args) == 1 {
		return "", nil
	}
	program := hook.Call.Program.Span.In(hook.Command)
	for _, dialect := range []shell.Dialect{shell.POSIX, shell.Windows} {
		keep, found := strings.CutPrefix(hook.Command, hookCommand(dialect, program))
		if found && slices.Contains([]string{"", keepList, keepMap}, keep) {
			return keep, nil
		}
	}
	return "", fmt.Errorf("a command of your own runs cc-ls hook; edit it by hand: %s", secret.Hide(hook.Command))
}

// withoutHooks undoes withHooks. It returns text itself when there is no hook of ours.
func withoutHooks(text string) (string, error) {
	if err := checkEditable(text); err != nil {
		return "", err
	}
	keepsMap := false
	for _, event := range slices.Backward(events) {
		keepsList := false
		for {
			hooks := event.Find(parsed(text).Get(keyHooks).Get(event.Name))
			if len(hooks) == 0 {
				break
			}
			last := hooks[len(hooks)-1]
			keep, err := keptBy(last)
			if err != nil {
				return "", err
			}
			keepsList = keepsList || keep == keepList
			keepsMap = keepsMap || keep == keepMap
			text = withoutHook(text, event, last, keepsList, keepsMap)
		}
	}
	return text, nil
}

// withoutHook removes the handler, with each list and map that holds nothing else.
func withoutHook(text string, event settings.OwnEvent, hook settings.OwnHook, keepsList, keepsMap bool) string {
	root := parsed(text)
	hooks := root.Get(keyHooks)
	groups := hooks.Get(event.Name)
	handlers := hook.Group.Get(keyHooks)
	switch {
	case len(handlers.Items) > 1:
		return apply(text, handlers.Remove(text, hook.Handler))
	case len(groups.Items) > 1 || keepsList:
		return apply(text, groups.Remove(text, hook.Group))
	case len(hooks.Members) > 1 || keepsMap:
		return apply(text, hooks.Remove(text, groups))
	}
	return apply(text, root.Remove(text, hooks))
}
