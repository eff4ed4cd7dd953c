package document

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

func (d *Document) walkRoot() {
	root := d.add(nil, jsontree.Member{Value: d.Root}, d.Kind.Root)
	d.walk(root)
	d.findStrayHooks(root)
	if d.Kind.Lenient {
		d.failClosed()
	}
}

func (d *Document) add(parent *Node, member jsontree.Member, field *catalog.Field) *Node {
	n := &Node{Member: member, Parent: parent, Field: field}
	d.Nodes = append(d.Nodes, n)
	return n
}

// walk judges a value, and then what is inside it.
func (d *Document) walk(n *Node) {
	if n.Field == nil {
		return
	}
	if n.Field.Since > d.Version {
		d.record(Flaw{Cause: TooNew, Node: n, Loses: n})
		return
	}
	form := n.Field.On(d.Version)
	if form.NullIsOff && n.Value.Kind == jsontree.Null {
		d.lose(&Flaw{Loses: n}) // The key is unset, which is no mistake.
		return
	}
	if form.Type == catalog.Hooks && (form.Or == nil || n.Value.Kind == jsontree.Object) {
		d.walkHooks(n, form)
		return
	}
	flaws := len(d.Flaws)
	switch fit := Read(d.Kind, n.Field, n.Value, d.Version).Form; {
	case fit == nil && form.OneName, fit != nil && fit.OneName && !holdsOnlyMaps(n.Value):
		d.flaw(Flaw{Cause: NotNamed, Node: n}, form.Cost)
	case fit == nil:
		d.flaw(Flaw{Cause: BadValue, Node: n}, form.Cost)
	case fit.Type == catalog.Map:
		d.walkMap(n, fit)
	case fit.Type == catalog.List && fit.Each != nil:
		for _, item := range n.Value.Items {
			d.walk(d.add(n, jsontree.Member{Value: item}, fit.Each))
		}
	}
	if len(d.Flaws) == flaws && form.Type != catalog.Any && !d.passes(n) {
		d.failCheck(n, form.Cost)
	}
}

// failCheck records a failed Check. In a list of plugins, an unknown kind of source costs more than any other flaw.
func (d *Document) failCheck(n *Node, cost catalog.Cost) {
	if n.Field.Check == catalog.RemotePlugins {
		for _, plugin := range n.Value.Items {
			kind := plugin.Get("source").Member("source")
			if kind.Value.Is(jsontree.String) && !Read(d.Kind, catalog.SourceKind, kind.Value, d.Version).OK {
				d.flaw(Flaw{Cause: BadValue, Node: d.add(n, kind, catalog.SourceKind)}, catalog.LosesFile)
				return
			}
		}
	}
	d.flaw(Flaw{Cause: FailsCheck, Node: n}, cost)
}

func (d *Document) walkMap(n *Node, form *catalog.Field) {
	n.Keys = form.Fields
	if form.Variants != nil && !d.chooseVariant(n, form) {
		return
	}
	count := 0
	for member := range n.Value.Effective() {
		field := findKey(n.Keys, member.Key)
		if field == nil && !isLifted(form, n.Value) {
			field = form.Each
		}
		child := d.add(n, member, d.asFed(field, n.Value))
		switch {
		case form.Closed && (field == nil || field.Since > d.Version):
			d.flaw(Flaw{Cause: StrayKey, Node: child}, form.Cost)
		case yields(field, n.Value) && field.Since <= d.Version:
			d.lose(&Flaw{Loses: child})
		default:
			d.walk(child)
		}
		count++
	}
	for _, field := range n.Keys {
		if field.Required || field.Earlier != nil { // Most keys need no closer look.
			d.require(n, field)
		}
	}
	if form.OneName && count != 1 && !n.Lost {
		d.record(Flaw{Cause: ManyNames, Node: n, Loses: n}) // Well-formed, so found only when it is used.
	}
}

func (d *Document) require(n *Node, field *catalog.Field) {
	form := field.On(d.Version)
	if form.Required && field.Since <= d.Version && n.Value.Get(field.Name) == nil && !isLifted(form, n.Value) {
		d.flaw(Flaw{Cause: Missing, Node: n, Missing: field}, form.Cost)
	}
}

func isLifted(field *catalog.Field, in *jsontree.Value) bool {
	return field.Unless != "" && in.Get(field.Unless) != nil
}

// chooseVariant adds the keys that the map's first field chooses. With no choice, the rest can't be judged.
func (d *Document) chooseVariant(n *Node, form *catalog.Field) bool {
	chooser := form.Fields[0]
	member := n.Value.Member(chooser.Name)
	variant := form.Variant("")
	switch {
	case member.Value == nil && (variant == nil || isMeantAsAnother(n.Value, form, variant)):
		d.flaw(Flaw{Cause: Missing, Node: n, Missing: chooser}, chooser.Cost)
		return false
	case member.Value == nil:
	case member.Value.Text == "" || form.Variant(member.Value.Text) == nil:
		cost := chooser.Cost
		if member.Value.Kind == jsontree.String {
			cost = max(cost, form.OtherVariant)
		}
		d.flaw(Flaw{Cause: BadValue, Node: d.add(n, member, chooser)}, cost)
		return false
	default:
		variant = form.Variant(member.Value.Text)
	}
	n.Keys = slices.Concat(form.Fields, variant.Fields)
	return true
}

// isMeantAsAnother reports whether a map lacks what the implicit variant needs and has what the next
// one needs, as a server with a URL and no command does. What is missing is then the choice.
func isMeantAsAnother(value *jsontree.Value, form *catalog.Field, implicit *catalog.Variant) bool {
	hasRequired := func(variant catalog.Variant) bool {
		return slices.ContainsFunc(variant.Fields, func(f *catalog.Field) bool {
			return f.Required && value.Get(f.Name) != nil
		})
	}
	return !hasRequired(*implicit) && hasRequired(form.Variants[1])
}

func findKey(keys []*catalog.Field, name string) *catalog.Field {
	for _, field := range keys {
		if field.Name == name || (field.Loose&catalog.AnySpelling != 0 && spelling.Same(field.Name, name)) {
			return field
		}
	}
	return nil
}

func holdsOnlyMaps(value *jsontree.Value) bool {
	for member := range value.Effective() {
		if member.Value.Kind != jsontree.Object {
			return false
		}
	}
	return true
}

// flaw records a flaw with what it loses.
func (d *Document) flaw(f Flaw, cost catalog.Cost) {
	f.Loses = f.Node
	f.Fatal = cost == catalog.LosesFile || d.Kind.Strict
	for above := f.Node; above != nil && cost == catalog.LosesItem; above = above.Parent {
		if above.Field != nil && above.Field.Item != "" {
			f.Loses = above
			f.Fatal = f.Fatal || above.Parent == nil
			break
		}
	}
	d.record(f)
}

func (d *Document) record(f Flaw) {
	d.Flaws = append(d.Flaws, f)
	d.lose(&d.Flaws[len(d.Flaws)-1])
}

func (d *Document) lose(f *Flaw) {
	if f.Fatal && d.Kind.Lenient {
		f.Fatal = false
		if !slices.Contains(catalog.ManagedInParts, f.Top().Key) {
			f.Loses = f.Top()
		}
	}
	d.Loads = d.Loads && !f.Fatal
	if f.Loses.Parent == nil {
		return // The other keys are still worth judging.
	}
	if d.lost == nil {
		d.lost = map[*jsontree.Value]bool{}
	}
	f.Loses.Lost = true
	d.lost[f.Loses.Value] = true
}
