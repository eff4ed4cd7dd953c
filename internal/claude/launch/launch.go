// Package launch finds the programs that a file has Claude Code start: hooks, the status line,
// the other command settings, and servers with their helpers.
package launch

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

// Command is something that the client starts.
type Command struct {
	*catalog.Runner
	Written *jsontree.Value
	Holder  *jsontree.Value    // The map that holds Written, if it has one of its own.
	Event   *catalog.HookEvent // Of a hook.
	Offer   *jsontree.Value    // The marketplace's entry that it stands in, if any.
}

// Run is a file that a command runs. Its spans are in the text of In.
type Run struct {
	script.Run
	In      *jsontree.Value
	NoShell bool
}

// Nodes calls visit with each value that the client looks at, and the marketplace's entry that it stands in.
// It includes the hooks of such an entry, which are judged only when the plugin loads.
func Nodes(d *document.Document, visit func(n *document.Node, offer *jsontree.Value)) {
	var offer *jsontree.Value
	for _, n := range d.Nodes {
		if n.IsTopLevel() {
			offer = nil
		}
		if n.Field == catalog.Offer {
			offer = n.Value
		}
		visit(n, offer)
		isOffersHooks := n.Key == catalog.KeyHooks && n.Parent.Field == catalog.Offer
		if !isOffersHooks || !n.Value.Is(jsontree.Object) || !n.InForce() {
			continue
		}
		hooks := &document.Document{Kind: catalog.PluginHooks, Version: d.Version, Text: d.Text}
		hooks.Judge(&jsontree.Value{Kind: jsontree.Object, Members: []jsontree.Member{n.Member}})
		for _, inner := range hooks.Nodes {
			visit(inner, offer)
		}
	}
}

// EventOf returns the event that a node is, or stands under. The walker enters no unknown event.
func EventOf(n *document.Node) *catalog.HookEvent {
	for n.Field != catalog.HookGroups {
		n = n.Parent
	}
	if event := catalog.FindHookEvent(n.Key); event != nil {
		return event
	}
	return &catalog.HookEvent{}
}

// Commands returns those of a document that no flaw loses.
func Commands(d *document.Document) []Command {
	var commands []Command
	Nodes(d, func(n *document.Node, offer *jsontree.Value) {
		if n.Field == nil {
			return
		}
		command, isCommand := commandAt(n)
		if isCommand && command.Written.Is(jsontree.String) && n.InForce() && !d.Drops(command.Written) {
			command.Offer = offer
			commands = append(commands, command)
		}
	})
	return commands
}

func commandAt(n *document.Node) (Command, bool) {
	switch {
	case n.Field == catalog.Handler:
		hook := Command{Runner: catalog.HookRunner, Written: n.Value.Get("command"), Holder: n.Value, Event: EventOf(n)}
		return hook, n.Value.TextAt("type") == "command"
	case catalog.IsServer(n.Field):
		server := Command{Runner: catalog.ServerRunner, Written: n.Value.Get("command"), Holder: n.Value}
		return server, n.Value.Get("url") == nil
	case catalog.IsHeadersHelper(n.Field):
		return Command{Runner: catalog.HeadersRunner, Written: n.Value}, catalog.IsMCPServer(n.Parent.Field)
	case !n.IsTopLevel():
		return Command{}, false
	}
	at := slices.IndexFunc(catalog.CommandSettings, func(s catalog.CommandSetting) bool { return s.Key == n.Key })
	if at < 0 {
		return Command{}, false
	}
	runner := catalog.CommandSettings[at].Runner
	if n.Value.Is(jsontree.Object) {
		return Command{Runner: runner, Written: n.Value.Get("command"), Holder: n.Value}, true
	}
	return Command{Runner: runner, Written: n.Value}, true
}

// NoShell reports whether Written is the name of a program, and no command for a shell.
func (c Command) NoShell() bool {
	return c.Runner == catalog.ServerRunner || (c.Event != nil && c.Holder.Get("args").Is(jsontree.Array))
}

// Words returns Written, and the arguments if there is no shell.
func (c Command) Words() []*jsontree.Value {
	words := []*jsontree.Value{c.Written}
	if args := c.Holder.Get("args"); args != nil && c.NoShell() {
		words = append(words, args.Items...)
	}
	return words
}

// ForShell returns the text that a POSIX shell is given, or nil.
func (c Command) ForShell() *jsontree.Value {
	words := c.Words()
	switch {
	case !c.NoShell() && c.Holder.TextAt("shell") != "powershell":
		return c.Written
	case len(words) > 2 && script.TakesCommand(c.Written.Text, words[1].Text):
		return words[2]
	}
	return nil
}

// Runs returns the files that the command runs, as far as it can be followed.
func (c Command) Runs() []Run {
	var runs []Run
	if text := c.ForShell(); text != nil {
		for _, run := range script.Runs(text.Text) {
			runs = append(runs, Run{Run: run, In: text})
		}
		return runs
	}
	if !c.NoShell() || c.HoldsArguments() {
		return nil
	}
	words := c.Words()
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	target, found := script.FindTarget(texts)
	if !found {
		return nil
	}
	word := words[target.Index]
	run := Run{In: word, NoShell: true}
	run.Path, found = c.filledPath(word.Text)
	run.Span = source.Span{End: len(word.Text)}
	run.Via = target.Via
	run.Optional = target.Inexact
	if !found {
		return nil
	}
	return []Run{run}
}

var (
	leadingVariable = lazy.Regexp(`^\$\{(\w+)\}/`)
	// A space in a folder's name is followed by the rest of that name, and none of these starts one.
	startOfArgument = lazy.Regexp(`^[^/\\ ]+ +\S| +(-\w|--\w|["'$])`)
)

// HoldsArguments reports whether a program's name has arguments in it, which only a shell would take apart.
func (c Command) HoldsArguments() bool {
	return c.NoShell() && startOfArgument().MatchString(c.Written.Text) && !strings.Contains(c.Written.Text, ":-")
}

// filledPath reads a word in which the client, and no shell, fills in the variables.
func (c Command) filledPath(text string) (script.Path, bool) {
	path := script.Path{Rest: text}
	if found := leadingVariable().FindStringSubmatch(text); found != nil {
		path = script.Path{From: found[1], Rest: text[len(found[0]):]}
	}
	isFilled := path.From == "" || path.From == catalog.PluginRootVariable ||
		(path.From == catalog.ProjectDirVariable && c.Follows)
	hasBackslash := strings.Contains(path.Rest, `\`) && !path.IsAbsolute()
	return path, isFilled && !hasBackslash && !strings.ContainsAny(path.Rest, `$%"'`)
}
