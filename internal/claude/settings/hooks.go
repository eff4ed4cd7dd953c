package settings

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// OwnEvent is an event for which `cc-ls hook` must run, if holds and pins are to work.
type OwnEvent struct{ Name, Matcher string }

// OwnEvents are the two such events.
var OwnEvents = []OwnEvent{{"PreCompact", ""}, {"SessionStart", "compact"}}

// NewIDEvents are those at which a conversation takes a new ID. Holds and pins work without them,
// but then --fork-session loses them, and nobody is told when /clear leaves them behind.
var NewIDEvents = []OwnEvent{{"SessionStart", "fork|clear"}, {"SessionEnd", "clear"}}

// OwnHook is a handler that runs `cc-ls hook`.
type OwnHook struct {
	Group, Handler *jsontree.Value
	Command        string
	Call           shell.Call
}

// Find returns the handlers that run `cc-ls hook` among the event's groups, which may be absent.
func (OwnEvent) Find(groups *jsontree.Value) []OwnHook {
	var found []OwnHook
	for _, group := range itemsOf(groups) {
		for _, handler := range itemsOf(group.Get("hooks")) {
			command := CommandOf(handler)
			call, runsUs := shell.Find(command, "cc-ls")
			if runsUs && len(call.Args) > 0 && call.Args[0].Value == "hook" {
				found = append(found, OwnHook{group, handler, command, call})
			}
		}
	}
	return found
}

// Serves reports whether the client runs the hook each time that the event needs it, and waits for it.
func (e OwnEvent) Serves(hook OwnHook) bool {
	if isTrue(hook.Handler.Get("async")) {
		return false
	}
	matcher := hook.Group.Get("matcher")
	if matcher == nil {
		return true
	}
	return matcher.Is(jsontree.String) && slices.Contains([]string{"", "*", e.Matcher}, matcher.Text)
}

func isTrue(value *jsontree.Value) bool { return value != nil && value.Bool }

func itemsOf(list *jsontree.Value) []*jsontree.Value {
	if list == nil {
		return nil
	}
	return list.Items
}

// CommandOf returns the command that the client would run for a hook or a status line, or "".
func CommandOf(entry *jsontree.Value) string {
	if entry.TextAt("type") != "command" {
		return ""
	}
	return entry.TextAt("command")
}

// OwnHooks returns nil when the hooks that holds and pins need are in force. Otherwise the error
// gives the cause and the cure. It runs nothing, so it can't tell an older cc-ls from this one.
func (l *Layers) OwnHooks(h host.Host) error { return l.HooksFor(h, OwnEvents) }

// HooksFor is OwnHooks for any events.
func (l *Layers) HooksFor(h host.Host, events []OwnEvent) error {
	for _, event := range events {
		if _, _, err := l.OwnProgram(h, event); err != nil {
			return err
		}
	}
	return nil
}

// OwnProgram returns the cc-ls that runs for the event, and the settings file that names it.
func (l *Layers) OwnProgram(h host.Host, event OwnEvent) (string, Layer, error) {
	problem := "the hooks are not installed"
	for _, layer := range l.Files {
		for _, hook := range event.Find(layer.Member("hooks", event.Name).Value) {
			if !event.Serves(hook) || l.hooksOffBy(layer.Scope).IsSet() {
				continue
			}
			program := shell.Resolve(h, hook.Command, hook.Call)
			switch {
			case program == "":
				problem = "the hooks run " + hook.Call.Program.Value + ", which is not there"
			case !mayRun(program):
				problem = "the hooks run " + program + ", which is not executable"
			default:
				return program, layer, nil
			}
		}
	}
	if err := l.userHooksProblem(); err != nil {
		return "", Layer{}, err
	}
	return "", Layer{}, errors.New(problem + "; run: cc-ls hooks install")
}

// userHooksProblem says why no hook of the user's runs, whatever is installed.
func (l *Layers) userHooksProblem() error {
	off := l.hooksOffBy(User)
	if off.IsSet() {
		return fmt.Errorf("%s at %s:%d turns your hooks off; it must go first", off.Name, off.Path, off.Line)
	}
	for _, layer := range l.Skipped {
		if layer.Scope == User {
			const advice = "to see why, run: cc-ls check --user"
			return fmt.Errorf("all of %s is skipped by Claude Code, hooks included; %s", layer.Path, advice)
		}
	}
	return nil
}

func mayRun(program string) bool {
	info, err := os.Stat(program)
	return err == nil && (runtime.GOOS == "windows" || info.Mode()&0o111 != 0)
}

// hooksOffBy returns the setting that keeps the hooks of a scope from running, or none.
func (l *Layers) hooksOffBy(scope Scope) compaction.Setting {
	off := l.commandsOffBy(scope)
	if off.IsSet() || scope == Managed {
		return off
	}
	only, layer := l.Lookup("strictPluginOnlyCustomization")
	if layer.Scope != Managed {
		return compaction.Setting{}
	}
	namesHooks := slices.ContainsFunc(only.Value.Items, func(item *jsontree.Value) bool { return item.Text == "hooks" })
	if only.Value.Bool || namesHooks {
		return layer.Setting(only)
	}
	return compaction.Setting{}
}

// commandsOffBy returns the setting that turns off both the hooks and the status line of a scope, or none.
func (l *Layers) commandsOffBy(scope Scope) compaction.Setting {
	all, layer := l.Lookup(catalog.KeyDisableAllHooks)
	reachesScope := scope != Managed || layer.Scope == Managed
	if isTrue(all.Value) && reachesScope {
		return layer.Setting(all)
	}
	only, layer := l.Lookup(catalog.KeyManagedHooksOnly)
	if isTrue(only.Value) && layer.Scope == Managed && scope != Managed {
		return layer.Setting(only)
	}
	return compaction.Setting{}
}
