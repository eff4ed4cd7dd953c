package document

import (
	"math"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

func (d *Document) walkHooks(n *Node, form *catalog.Field) {
	first := len(d.Flaws)
	isMap := n.Value.Kind == jsontree.Object
	switch {
	case form.Hooks.FalseIsNone && isFalsy(n.Value):
	case !isMap && (form.Hooks.GroupsOnly || (form.Hooks.DropsPlain && !d.listsHooks(n.Value))):
		d.flaw(Flaw{Cause: BadValue, Node: n}, catalog.LosesValue)
	case !isMap:
		d.flaw(Flaw{Cause: BadValue, Node: n}, form.Cost)
	case d.isGroup(n.Value) && form.Hooks.GroupsOnly:
		d.flaw(Flaw{Cause: LoneGroup, Node: n}, catalog.LosesValue)
	case d.isGroup(n.Value):
		d.flaw(Flaw{Cause: LoneGroup, Node: n}, form.Cost)
	default:
		for member := range n.Value.Effective() {
			d.walkEvent(d.add(n, member, form.Each), form)
		}
	}
	if form.Hooks.NoGuards {
		d.raise(first, n, form)
	}
}

func (d *Document) walkEvent(n *Node, form *catalog.Field) {
	event := d.event(n.Key)
	first := len(d.Flaws)
	guards := event != nil && event.Guard
	switch {
	case event == nil:
		d.flaw(Flaw{Cause: UnknownEvent, Node: n}, catalog.LosesValue)
		guards = d.hides(n.Value, search{groups: n.Value.Kind != jsontree.Array})
	case n.Value.Kind == jsontree.Null && !form.Hooks.NoGuards:
		// The client drops an event with nothing under it, and nothing is lost.
	case n.Value.Kind != jsontree.Array:
		d.flaw(Flaw{Cause: BadValue, Node: n}, catalog.LosesValue)
		guards = guards || d.hides(n.Value, search{})
	default:
		for _, item := range n.Value.Items {
			d.walkGroup(d.add(n, jsontree.Member{Value: item}, n.Field.Each), form)
		}
	}
	if form.Hooks.GroupsOnly {
		guards = event != nil && n.Value.Kind == jsontree.Array
	}
	if guards {
		d.raise(first, n.Parent, form)
	}
}

func (d *Document) walkGroup(n *Node, form *catalog.Field) {
	if form.Hooks.GroupsOnly || !d.hides(n.Value, search{}) {
		d.walk(n)
		return
	}
	d.flaw(Flaw{Cause: NestedEvent, Node: n}, catalog.LosesValue)
	d.raise(len(d.Flaws)-1, n.Parent.Parent, form)
}

// raise gives the flaws from first on the cost of a flaw in a guard: the file, or all the hooks.
func (d *Document) raise(first int, hooks *Node, form *catalog.Field) {
	for i := first; i < len(d.Flaws); i++ {
		switch flaw := &d.Flaws[i]; {
		case flaw.Cause == TooNew:
		case form.Cost == catalog.LosesFile:
			flaw.Fatal = true
			d.lose(flaw)
		case hooks != nil:
			flaw.Loses = hooks
			d.lose(flaw)
		}
	}
}

// findStrayHooks looks under the other top-level keys for hooks that are out of place.
func (d *Document) findStrayHooks(root *Node) {
	field := d.Kind.Field("hooks")
	if field == nil {
		return
	}
	form := field.On(d.Version)
	first := len(d.Flaws)
	if form.Hooks == nil || !form.Hooks.Searched {
		return
	}
	var hooks *Node
	for _, n := range d.Nodes {
		switch {
		case n.Parent != root, slices.Contains(form.Hooks.Unsearched, n.Key):
		case n.Field == field:
			hooks = n
		case d.isGuardEntry(n.Member):
			d.record(Flaw{Cause: StrayEvent, Node: n, Loses: n})
		case d.hides(n.Value, search{
			groups: d.event(n.Key) == nil,
			skip:   slices.Concat(form.Hooks.Unsearched, ruleLists(n)),
		}):
			d.record(Flaw{Cause: StrayHooks, Node: n, Loses: n})
		}
	}
	if !form.Hooks.NoGuards {
		d.raise(first, hooks, form)
	}
	if len(d.Flaws) > first || (hooks != nil && hooks.Lost) {
		d.loseWithHooks(root, form.Hooks.AlsoLoses)
	}
}

// loseWithHooks drops a key that the client won't honour without the hooks that may guard it.
func (d *Document) loseWithHooks(root *Node, key string) {
	for _, n := range d.Nodes {
		if n.Parent == root && n.Key == key && key != "" {
			d.lose(&Flaw{Loses: n})
			d.LostWithHooks = key
		}
	}
}

// ruleLists returns the keys of a map that hold permission rules. The client clears those of all
// but text before it looks for hooks.
func ruleLists(n *Node) (keys []string) {
	for _, field := range n.Keys {
		if field.Each != nil && field.Each.Values == catalog.NamesPermissions {
			keys = append(keys, field.Name)
		}
	}
	return keys
}

// listsHooks reports whether a list holds a map, or further down one that looks like a hook.
func (d *Document) listsHooks(list *jsontree.Value) bool {
	return slices.ContainsFunc(list.Items, func(item *jsontree.Value) bool {
		return item.Kind == jsontree.Object || d.holdsHooks(item)
	})
}

// holdsHooks reports whether a value, or an item at any depth of lists, is a group or has a guard event.
func (d *Document) holdsHooks(value *jsontree.Value) bool {
	if value == nil {
		return false
	}
	return d.isGroup(value) ||
		slices.ContainsFunc(value.Members, d.isGuardEntry) ||
		slices.ContainsFunc(value.Items, d.holdsHooks)
}

// RefusesPlugin reports whether a plugin's hooks file costs the whole plugin. It does when the
// file is not taken and may hold a guard event's hook.
func (d *Document) RefusesPlugin() bool {
	if d.Kind != catalog.PluginHooks || d.Loads || d.Version < catalog.BadHooksSkipFile {
		return false
	}
	hooks := d.Root.Get(catalog.KeyHooks)
	return d.holdsHooks(d.notAMap) || d.holdsHooks(hooks) || slices.ContainsFunc(d.Flaws, func(flaw Flaw) bool {
		inHooks := flaw.Top().Value == hooks && hooks.Kind != jsontree.Null
		return flaw.Fatal && (inHooks || flaw.Cause == StrayEvent || flaw.Cause == StrayHooks)
	})
}

// search is a look through a value for hooks that are out of place.
type search struct {
	groups   bool     // A hook group is out of place here, since no event names it.
	skip     []string // Keys to leave alone.
	depth    int
	handlers bool // The value is, or is in, a list of handlers.
}

func (d *Document) hides(value *jsontree.Value, s search) bool {
	if len(value.Items)+len(value.Members) == 0 {
		return false
	}
	members := slices.Collect(value.Effective())
	if slices.ContainsFunc(members, d.isGuardEntry) || (s.groups && d.isGroup(value)) {
		return true
	}
	if s.depth++; s.depth > catalog.HookSearchDepth || (s.handlers && value.Get("type").Is(jsontree.String)) {
		return false
	}
	return slices.ContainsFunc(value.Items, func(item *jsontree.Value) bool { return d.hides(item, s) }) ||
		slices.ContainsFunc(members, func(member jsontree.Member) bool {
			below := s
			below.groups = s.groups && d.event(member.Key) == nil
			below.handlers = member.Key == "hooks" && member.Value.Kind == jsontree.Array
			return !slices.Contains(s.skip, member.Key) && d.hides(member.Value, below)
		})
}

func (d *Document) isGuardEntry(member jsontree.Member) bool {
	event := d.event(member.Key)
	value := member.Value
	holdsNothing := value.Kind == jsontree.Null || (value.Kind == jsontree.Array && len(value.Items) == 0)
	return event != nil && event.Guard && !holdsNothing
}

// isGroup reports whether a value looks to the client like one hook group, well-formed or not.
func (d *Document) isGroup(value *jsontree.Value) bool {
	handlers := value.Get("hooks")
	if handlers == nil {
		return false
	}
	if value.Get("matcher") != nil {
		return len(handlers.Items) > 0 || handlers.Kind == jsontree.Object
	}
	isEvent := func(member jsontree.Member) bool { return d.event(member.Key) != nil }
	namesEvents := slices.ContainsFunc(value.Members, isEvent)
	return !namesEvents && (len(handlers.Items) > 0 || handlers.Get("type").Is(jsontree.String))
}

func (d *Document) event(name string) *catalog.HookEvent {
	if event := catalog.FindHookEvent(name); event != nil && event.Since <= d.Version {
		return event
	}
	return nil
}

func isFalsy(value *jsontree.Value) bool {
	switch value.Kind {
	case jsontree.Array, jsontree.Object:
		return false
	case jsontree.Number:
		return value.Number == 0 || math.IsNaN(value.Number)
	}
	return !value.Bool && value.Text == ""
}
