package agent

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

var groupProperties = []catalog.Property{{Name: "matcher"}}

var eventNames = func() (names []string) {
	for _, event := range catalog.HookEvents {
		names = append(names, event.Name)
	}
	return names
}()

func (a *Agent) readHooks() {
	if a.Format == Project {
		a.findStrayHooks()
	}
	stray := len(a.Hooks.Flaws)
	hooks := a.Fields.Member("hooks")
	switch {
	case hooks.Value == nil, a.Format == Project && isFalsy(hooks.Value):
	case hooks.Value.Kind != jsontree.Object:
		a.loseHooks("the hooks", true, Flaw{Span: Place(hooks), Problem: `"hooks" must be a map from events to lists, not ` + hooks.Value.Kind.String()})
	case a.isGroup(hooks.Value):
		a.loseHooks("the hooks", true, Flaw{Span: Head(hooks.Value), Problem: "this hook group must be in a list under an event, such as PreToolUse"})
	default:
		for event := range hooks.Value.Effective() {
			a.readEvent(event)
		}
	}
	if a.Version < catalog.BadHooksSkipFile && len(a.Hooks.Flaws) > stray {
		a.Hooks.Active = nil
		for i := stray; i < len(a.Hooks.Flaws); i++ {
			a.Hooks.Flaws[i].Loses = "every hook of this agent"
		}
	}
}

// loseHooks records flaws. guarding says that a hook which can block an action may be among the lost.
func (a *Agent) loseHooks(what string, guarding bool, flaws ...Flaw) {
	a.Hooks.add(what, a.Format == JSON || (guarding && a.Version >= catalog.BadHooksSkipFile), flaws...)
}

func (a *Agent) readEvent(member jsontree.Member) {
	event, value := a.event(member.Key), member.Value
	switch {
	case event == nil:
		flaw := Flaw{Span: member.KeySpan, Problem: source.Quote(member.Key) + " is not a hook event", Word: member.Key, Choices: eventNames}
		if newer := catalog.FindHookEvent(member.Key); newer != nil {
			flaw.Since = newer.Since
		}
		a.loseHooks("these hooks", a.hides(value, search{groups: value.Kind != jsontree.Array}), flaw)
	case value.Kind == jsontree.Null && a.Format == Project && a.Version >= catalog.BadHooksSkipFile:
		// The client drops an event with nothing under it, and nothing is lost.
	case value.Kind != jsontree.Array:
		guarding := event.Guard || a.hides(value, search{})
		problem := fmt.Sprintf("%s must be a list of hook groups, not %s", event.Name, value.Kind)
		a.loseHooks("these hooks", guarding, Flaw{Span: Place(member), Problem: problem, Value: value, Form: catalog.TextList})
	default:
		for _, group := range value.Items {
			a.readGroup(event, group)
		}
	}
}

func (a *Agent) readGroup(event *catalog.HookEvent, group *jsontree.Value) {
	handlers := group.Member("hooks")
	switch {
	case a.hides(group, search{}):
		a.loseHooks("these hooks", true, Flaw{Span: Head(group), Problem: `an event must stand directly under "hooks", not inside ` + event.Name})
	case handlers.Value == nil:
		a.loseHooks("this hook", event.Guard, Flaw{Span: Head(group), Problem: fmt.Sprintf(`each item under %s must hold its handlers in a "hooks" list`, event.Name)})
	case handlers.Value.Kind != jsontree.Array:
		a.loseHooks("this hook", event.Guard, Flaw{Span: Place(handlers), Problem: `a group's "hooks" must be a list of handlers, not ` + handlers.Value.Kind.String()})
	default:
		groupFlaws := a.propertyFlaws("a hook group", group, groupProperties)
		a.loseHooks("this hook group", event.Guard, groupFlaws...)
		for _, handler := range handlers.Value.Items {
			flaws := a.shapeFlaws("a hook handler", handler, catalog.Handlers, catalog.HandlerProperties)
			a.loseHooks("this hook", event.Guard, flaws...)
			if len(flaws)+len(groupFlaws) == 0 {
				a.Hooks.Active = append(a.Hooks.Active, handler)
			}
		}
	}
}

func (a *Agent) findStrayHooks() {
	for member := range a.Fields.Effective() {
		flaw := Flaw{Span: member.KeySpan}
		switch {
		case a.isGuardEntry(member):
			flaw.Problem = member.Key + ` must be under "hooks"`
		case member.Key != "hooks" && !slices.Contains(catalog.UnguardedKeys, member.Key) &&
			a.hides(member.Value, search{groups: a.event(member.Key) == nil, skip: catalog.UnguardedKeys}):
			flaw.Problem = fmt.Sprintf(`hooks must be under "hooks", not under %s`, source.Quote(member.Key))
			flaw.Word, flaw.Choices = member.Key, []string{"hooks"}
		default:
			continue
		}
		a.loseHooks("these hooks", true, flaw)
	}
}

// searchDepth is how far down the client looks for hooks that are out of place.
const searchDepth = 3

// search is a look through a value for hooks that are out of place.
type search struct {
	groups   bool     // A hook group is out of place here, since no event names it.
	skip     []string // Keys to leave alone.
	depth    int
	handlers bool // The value is, or is in, a list of handlers.
}

func (a *Agent) hides(value *jsontree.Value, s search) bool {
	if len(value.Items)+len(value.Members) == 0 {
		return false
	}
	members := slices.Collect(value.Effective())
	if slices.ContainsFunc(members, a.isGuardEntry) || (s.groups && a.isGroup(value)) {
		return true
	}
	if s.depth++; s.depth > searchDepth || (s.handlers && value.Get("type").Is(jsontree.String)) {
		return false
	}
	return slices.ContainsFunc(value.Items, func(item *jsontree.Value) bool { return a.hides(item, s) }) ||
		slices.ContainsFunc(members, func(member jsontree.Member) bool {
			below := s
			below.groups = s.groups && a.event(member.Key) == nil
			below.handlers = member.Key == "hooks" && member.Value.Kind == jsontree.Array
			return !slices.Contains(s.skip, member.Key) && a.hides(member.Value, below)
		})
}

func (a *Agent) isGuardEntry(member jsontree.Member) bool {
	event, value := a.event(member.Key), member.Value
	return event != nil && event.Guard && value.Kind != jsontree.Null && (value.Kind != jsontree.Array || len(value.Items) > 0)
}

// isGroup reports whether a value looks to the client like one hook group, well-formed or not.
func (a *Agent) isGroup(value *jsontree.Value) bool {
	handlers := value.Get("hooks")
	if handlers == nil {
		return false
	}
	if value.Get("matcher") != nil {
		return len(handlers.Items) > 0 || handlers.Kind == jsontree.Object
	}
	namesEvents := slices.ContainsFunc(value.Members, func(member jsontree.Member) bool { return a.event(member.Key) != nil })
	return !namesEvents && (len(handlers.Items) > 0 || handlers.Get("type").Is(jsontree.String))
}

func (a *Agent) event(name string) *catalog.HookEvent {
	if event := catalog.FindHookEvent(name); event != nil && event.Since <= a.Version {
		return event
	}
	return nil
}

func isFalsy(value *jsontree.Value) bool {
	return value.Kind != jsontree.Array && value.Kind != jsontree.Object &&
		!value.Bool && value.Text == "" && !(value.Number < 0 || value.Number > 0)
}
