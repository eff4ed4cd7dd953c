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
			if call, ok := shell.Find(command, "cc-ls"); ok && len(call.Args) > 0 && call.Args[0].Value == "hook" {
				found = append(found, OwnHook{group, handler, command, call})
			}
		}
	}
	return found
}

// Serves reports whether the client runs the hook each time that the event needs it, and waits for it.
func (e OwnEvent) Serves(hook OwnHook) bool {
	if async := hook.Handler.Get("async"); async != nil && async.Bool {
		return false
	}
	matcher := hook.Group.Get("matcher")
	return matcher == nil || (matcher.Is(jsontree.String) && slices.Contains([]string{"", "*", e.Matcher}, matcher.Text))
}

func itemsOf(list *jsontree.Value) []*jsontree.Value {
	if list == nil {
		return nil
	}
	return list.Items
}

// CommandOf returns the command that the client would run for a hook or a status line, or "".
func CommandOf(entry *jsontree.Value) string {
	kind, command := entry.Get("type"), entry.Get("command")
	if !kind.Is(jsontree.String) || kind.Text != "command" || !command.Is(jsontree.String) {
		return ""
	}
	return command.Text
}

// OwnHooks returns nil when the hooks that holds and pins need are in force. Otherwise the error
// gives the cause and the cure. It runs nothing, so it can't tell an older cc-ls from this one.
func (l *Layers) OwnHooks(h host.Host) error {
	for _, event := range OwnEvents {
		if _, _, err := l.OwnProgram(h, event); err != nil {
			return err
		}
	}
	return nil
}

// OwnProgram returns the cc-ls that runs for the event, and the settings file that names it.
func (l *Layers) OwnProgram(h host.Host, event OwnEvent) (string, Layer, error) {
	var problem error
	for _, layer := range l.Files {
		for _, hook := range event.Find(layer.Member("hooks", event.Name).Value) {
			program := shell.Resolve(h, hook.Command, hook.Call)
			switch {
			case !event.Serves(hook), l.hooksOffBy(layer.Scope).IsSet():
			case program == "":
				problem = fmt.Errorf("the hooks run %s, which is not there; run: cc-ls hooks install", hook.Call.Program.Value)
			case !mayRun(program):
				problem = fmt.Errorf("the hooks run %s, which is not executable; run: cc-ls hooks install", program)
			default:
				return program, layer, nil
			}
		}
	}
	if off := l.hooksOffBy(User); off.IsSet() {
		problem = fmt.Errorf("%s at %s:%d turns your hooks off; it must go first", off.Name, off.Path, off.Line)
	} else if at := slices.IndexFunc(l.Skipped, func(layer Layer) bool { return layer.Scope == User }); at >= 0 {
		problem = fmt.Errorf("all of %s is skipped by Claude Code, hooks included; to see why, run: cc-ls check --user", l.Skipped[at].Path)
	} else if problem == nil {
		problem = errors.New("the hooks are not installed; run: cc-ls hooks install")
	}
	return "", Layer{}, problem
}

func mayRun(program string) bool {
	info, err := os.Stat(program)
	return err == nil && (runtime.GOOS == "windows" || info.Mode()&0o111 != 0)
}

// hooksOffBy returns the setting that keeps the hooks of a scope from running, or none.
func (l *Layers) hooksOffBy(scope Scope) compaction.Setting {
	if off := l.commandsOffBy(scope); off.IsSet() || scope == Managed {
		return off
	}
	only, layer := l.Lookup("strictPluginOnlyCustomization")
	if layer.Scope == Managed && (only.Value.Bool || slices.ContainsFunc(only.Value.Items, func(v *jsontree.Value) bool { return v.Text == "hooks" })) {
		return layer.Setting(only)
	}
	return compaction.Setting{}
}

// commandsOffBy returns the setting that turns off both the hooks and the status line of a scope, or none.
func (l *Layers) commandsOffBy(scope Scope) compaction.Setting {
	isOn := func(key string) (compaction.Setting, Scope) {
		if member, layer := l.Lookup(key); member.Value != nil && member.Value.Bool {
			return layer.Setting(member), layer.Scope
		}
		return compaction.Setting{}, ""
	}
	if off, by := isOn(catalog.KeyDisableAllHooks); off.IsSet() && (scope != Managed || by == Managed) {
		return off
	}
	if only, by := isOn(catalog.KeyManagedHooksOnly); by == Managed && scope != Managed {
		return only
	}
	return compaction.Setting{}
}
