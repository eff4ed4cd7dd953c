package rules

import (
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

// tryPathAsKey is for a key such as "permissions.deny", which VS Code's settings would take.
func (k unknownKeyAt) tryPathAsKey() bool {
	outer, inner, dotted := strings.Cut(k.Key, ".")
	if !dotted {
		return false
	}
	next, _, _ := strings.Cut(inner, ".")
	holder := catalog.Find(k.Parent.Keys, outer)
	alone := catalog.Find(k.Parent.Keys, inner)
	d := k.ignored(k.names.misplaced, lint.Error)
	d.Keys = []string{next}
	switch {
	case holder != nil && (holder.Each != nil || catalog.Find(holder.Fields, next) != nil):
		d.Message += ", since a dot doesn't nest keys"
		d.Message += "; put " + source.Quote(next) + " in a map under " + source.Quote(outer)
		if next == inner {
			d.Fixes = nestFix(k.Pass, k.Node, outer, next)
		}
	case alone != nil && alone.Stakes == catalog.Vital:
		d.Message += "; write " + source.Quote(inner) + " alone"
		d.Fixes = respell(k.Pass, k.KeySpan, k.Key, inner, slices.Contains(settingsHolders, spelling.Fold(outer)))
	default:
		return false
	}
	return k.report(d)
}

func (k unknownKeyAt) tryMisplacedEvent() bool {
	takesHooks := k.Kind.Field(catalog.KeyHooks) != nil && k.names != inHooks
	if !takesHooks || catalog.FindHookEvent(k.Key) == nil {
		return false
	}
	d := k.ignored(k.names.misplaced, lint.Error)
	d.Keys = []string{k.Key, catalog.KeyHooks}
	isMap := func(value *jsontree.Value) bool { return value.Is(jsontree.Object) }
	switch {
	case slices.ContainsFunc(k.Node.Value.Items, isMap), isMap(k.Node.Value) && k.names.hasFewKeys:
		d.Message += ` here, so these hooks never run; nest it under "hooks"`
		d.Fixes = moveFix(k.Pass, k.Node, []string{catalog.KeyHooks}, k.Key)
		if k.reportAsMissing(k.Kind.Field(catalog.KeyHooks), d, `the events must be in a map under "hooks"`) {
			return true
		}
	case k.names.hasFewKeys: // Without the shape of hooks below it, a word such as "Setup" may be the author's own.
		d.Severity = lint.Warning
		d.Message += ` here; if it is a hook event, nest it under "hooks"`
	default:
		return false
	}
	return k.report(d)
}

// tryMisplacedHookKey is for a group's key on a handler, and a handler's on a group.
func (k unknownKeyAt) tryMisplacedHookKey() bool {
	d := k.ignored(k.names.misplaced, lint.Warning)
	isHandlerOption := catalog.Find(catalog.Handler.Fields, k.Key) != nil && k.Key != "type"
	switch {
	case !k.InForce():
		return false
	case k.Parent.Field == catalog.Handler && k.Key == catalog.Matcher.Name && k.Node.Value.Text != "":
		d.Message += " on a handler; move it to the group around it"
	case k.Parent.Field == catalog.HookGroup && isHandlerOption:
		d.Message += " on a group; move it to each handler"
	default:
		return false
	}
	return k.report(d)
}

func (k unknownKeyAt) tryMisplacedKey() bool {
	home, severity := k.findHome()
	if home == nil {
		return false
	}
	d := k.ignored(k.names.misplaced, severity)
	d.Keys = []string{home.field.Name}
	d.Message += " here" + soThat(k.Pass, home.field.Without) + "; move it " + whereTo(home.path)
	d.Fixes = moveFix(k.Pass, k.Node, home.path, home.field.Name)
	return k.report(d)
}

func whereTo(path []string) string {
	if len(path) == 0 {
		return "to the top level"
	}
	return "into " + source.Quote(strings.Join(path, "."))
}

// findHome returns the place where the key is a real one and was meant to stand, or nil.
func (k unknownKeyAt) findHome() (*keyHome, lint.Severity) {
	if k.names == inHooks {
		return nil, 0
	}
	env := k.Kind.Field(catalog.KeyEnv)
	if env != nil && !k.IsVariable() {
		asVariable := &keyHome{field: &catalog.Field{Name: k.Key}, path: []string{env.Name}}
		if catalog.FindVariable(k.Key) != nil {
			return asVariable, lint.Error
		}
		if strings.HasPrefix(k.Key, "CLAUDE_") || strings.HasPrefix(k.Key, "ANTHROPIC_") {
			return asVariable, lint.Warning
		}
	}
	for _, home := range homesOf(k.Kind)[spelling.Fold(k.Key)] {
		if k.wasMeantFor(home) {
			return home, lint.Error
		}
	}
	return nil, 0
}

func (k unknownKeyAt) wasMeantFor(home *keyHome) bool {
	field := home.field
	isSpelledSo := field.Name == k.Key || (k.names.hasFewKeys && !k.IsVariable())
	if !isSpelledSo || catalog.Find(k.Parent.Keys, field.Name) != nil {
		return false
	}
	// A lone option of something that the file doesn't set up is no part of that.
	if home.needsSiblings && k.Root.Get(home.path[0]) == nil {
		return false
	}
	if field.Stakes != catalog.Vital && !fitsNewest(k.Pass, field, k.Node.Value) {
		return false
	}
	// A plain word, such as "enabled" or "language", has other uses, but for a step to or from the top level.
	isPlainWord := field.Name == strings.ToLower(field.Name)
	stepsDown := len(home.path) == 1 && slices.Contains(catalog.NearTop, home.path[0]) && !k.IsVariable()
	stepsUp := len(home.path) == 0 && slices.Contains(catalog.NearTop, k.Parent.Key)
	isMapInEnv := k.IsVariable() && k.Node.Value.Is(jsontree.Object)
	return !isPlainWord || stepsDown || stepsUp || isMapInEnv
}

// keyHome is where a real key stands.
type keyHome struct {
	field         *catalog.Field
	path          []string // The keys of the maps above it.
	needsSiblings bool
}

var homesByRoot sync.Map

// homesOf returns the homes of each key that stands in no list and under no name of the author's,
// by its folded name and the shallowest first.
func homesOf(kind *catalog.Kind) map[string][]*keyHome {
	if known, found := homesByRoot.Load(kind.Root); found {
		return known.(map[string][]*keyHome)
	}
	homes := map[string][]*keyHome{}
	for queue := []*keyHome{{field: kind.Root}}; len(queue) > 0; queue = queue[1:] {
		holder := queue[0]
		path := slices.Clone(holder.path)
		if holder.field != kind.Root {
			path = append(path, holder.field.Name)
		}
		hasRequired := slices.ContainsFunc(holder.field.Fields, func(f *catalog.Field) bool { return f.Required })
		for _, field := range holder.field.Fields {
			if field.Internal {
				continue
			}
			home := &keyHome{field, path, hasRequired && len(path) > 0}
			name := spelling.Fold(field.Name)
			homes[name] = append(homes[name], home)
			queue = append(queue, home)
		}
	}
	homesByRoot.Store(kind.Root, homes)
	return homes
}

// tryWrapper is for a map of the author's with top-level keys in it. Under a name such as "metadata",
// a word such as "model" may be the author's own, so only a Vital key counts there.
func (k unknownKeyAt) tryWrapper() bool {
	if k.Node.Value.Kind != jsontree.Object || !k.IsTopLevel() {
		return false
	}
	if k.names.hasFewKeys {
		return k.tryNestedVitalKeys(k.Node)
	}
	// As in a workspace file of VS Code.
	if !slices.Contains([]string{"settings", "claude", "claudecode"}, spelling.Fold(k.Key)) {
		return false
	}
	for member := range k.Node.Value.Effective() {
		field := k.Kind.Field(member.Key)
		if field != nil && fitsNewest(k.Pass, field, member.Value) {
			d := k.ignored(k.names.misplaced, lint.Warning)
			d.Message = "Claude Code ignores all of " + source.Quote(k.Key)
			d.Message += "; move " + source.Quote(member.Key) + " to the top level"
			return k.report(d)
		}
	}
	return false
}

func (k unknownKeyAt) tryNestedVitalKeys(parent *document.Node) (found bool) {
	for member := range parent.Value.Effective() {
		nested := unknownKeyAt{k.Pass, &document.Node{Member: member, Parent: parent}, k.names}
		if member.Value.Kind == jsontree.Object {
			if k.tryNestedVitalKeys(nested.Node) {
				found = true
			}
			continue
		}
		key, _ := spelling.MeantKey(k.Kind, member.Key)
		isVitalKey := key != nil && key.Stakes == catalog.Vital
		if !isVitalKey || k.Root.Get(key.Name) != nil || nested.asksForDefault(key) {
			continue
		}
		d := nested.ignored(k.names.misplaced, lint.Error)
		d.Keys = []string{key.Name}
		d.Message += " under " + source.Quote(parent.Key) + soThat(k.Pass, key.Without)
		d.Message += "; move " + source.Quote(key.Name) + " to the top level"
		d.Fixes = moveFix(k.Pass, nested.Node, nil, key.Name)
		found = k.report(d)
	}
	return found
}
