package document

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// passes runs the Check of a node whose value has the right type.
func (d *Document) passes(n *Node) bool {
	switch text := n.Value.Text; n.Field.Check {
	case catalog.PackageName:
		return isPackageName(text)
	case catalog.MarketplaceName:
		return text != "" && !strings.ContainsAny(text, ` /\`) && isKeyOfEntry(n)
	case catalog.OneAtMost:
		return len(n.Value.Items) <= 1
	case catalog.RemotePlugins:
		isLocal := func(plugin *jsontree.Value) bool { return !d.isRemotePlugin(plugin) }
		return !slices.ContainsFunc(n.Value.Items, isLocal)
	case catalog.Maskable:
		return textAt(n.Value, "mode") != "mask" || d.isMaskable(n)
	case catalog.DistinctVariables:
		return hasDistinctVariables(n.Value)
	case catalog.FinalWildcard:
		return !strings.Contains(strings.TrimSuffix(text, "*"), "*")
	case catalog.SomePaths:
		return n.Value.Kind != jsontree.Array || len(n.Value.Items) > 0
	}
	return passesInPlugin(n.Field.Check, n.Value)
}

// isKeyOfEntry reports whether a marketplace's name is the key that it stands under, where it has one.
func isKeyOfEntry(name *Node) bool {
	from := name.Parent
	return from.IsItem() || from.Parent.Key == name.Value.Text
}

func textAt(object *jsontree.Value, key string) string {
	if value := object.Get(key); value != nil {
		return value.Text
	}
	return ""
}

func isPackageName(text string) bool {
	isPart := func(part string) bool {
		if !isMadeOf(part, digits+"abcdefghijklmnopqrstuvwxyz-._") {
			return false
		}
		return !isMadeOf(part[:1], "-._") && !strings.Contains(part, "..")
	}
	if scoped, found := strings.CutPrefix(text, "@"); found {
		scope, name, _ := strings.Cut(scoped, "/")
		return isPart(scope) && (name == "*" || isPart(name))
	}
	return isPart(text)
}

func (d *Document) isMaskable(n *Node) bool {
	get := func(key string) *jsontree.Value {
		field := catalog.Find(n.Keys, key)
		if field == nil || field.Since > d.Version {
			return nil
		}
		return n.Value.Get(key)
	}
	extract := get("extract")
	claims := get("maskClaims")
	decodes := get("decode") != nil
	isBlank := func(claim *jsontree.Value) bool { return claim.Text == "" }
	switch {
	case get("path") != nil && strings.HasSuffix(get("path").Text, "/"):
		return false
	case extract != nil && !strings.Contains(extract.Text, "("):
		return false
	case claims != nil && (!decodes || len(claims.Items) == 0 || slices.ContainsFunc(claims.Items, isBlank)):
		return false
	}
	// A variable is either decoded whole or searched.
	onNoMatch := textAt(n.Value, "onExtractNoMatch")
	isSearched := extract != nil || onNoMatch == "deny" || onNoMatch == "error"
	return get("name") == nil || !decodes || !isSearched
}

func hasDistinctVariables(pairs *jsontree.Value) bool {
	var variables []*jsontree.Value
	for _, pair := range pairs.Items {
		for member := range pair.Effective() {
			if strings.HasSuffix(member.Key, "Var") {
				variables = append(variables, member.Value)
			}
		}
	}
	return allDiffer(variables, func(variable *jsontree.Value) string { return variable.Text })
}

func allDiffer(items []*jsontree.Value, textOf func(*jsontree.Value) string) bool {
	seen := map[string]bool{}
	for _, item := range items {
		seen[textOf(item)] = true
	}
	return len(seen) == len(items)
}
