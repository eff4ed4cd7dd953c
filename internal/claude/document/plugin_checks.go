package document

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// passesInPlugin runs the checks of a plugin's manifest and of its source.
func passesInPlugin(check catalog.Check, value *jsontree.Value) bool {
	switch text := value.Text; check {
	case catalog.StaysInside:
		return !slices.Contains(strings.Split(strings.ReplaceAll(text, `\`, "/"), "/"), "..")
	case catalog.VariableKeys:
		return allKeys(value, func(key string) bool { return TextFault(key, catalog.NotVariableName) == 0 })
	case catalog.DistinctNames:
		return allDiffer(value.Items, func(item *jsontree.Value) string { return textAt(item, "name") })
	case catalog.SourceOrContent:
		return (textAt(value, "source") == "") != (textAt(value, "content") == "")
	case catalog.BareProgram:
		return !strings.Contains(text, " ") || strings.HasPrefix(text, "/")
	case catalog.FileEndings:
		return len(value.Members) > 0 && allKeys(value, func(key string) bool { return len(key) > 1 && key[0] == '.' })
	case catalog.Choices:
		differ := allDiffer(value.Items, func(item *jsontree.Value) string { return strings.ToLower(item.Text) })
		return len(value.Items) > 0 && differ && !slices.ContainsFunc(value.Items, isBadChoice)
	case catalog.FitsChoices:
		return value.Get("options") == nil || fitsChoices(value)
	case catalog.NameAfterColon:
		_, name, hasColon := strings.Cut(text, ":")
		return !hasColon || name != ""
	case catalog.Dependency:
		return value.Kind != jsontree.String || isDependency(text)
	case catalog.PlainPluginName:
		return isPlainPluginName(text)
	case catalog.CommitID:
		return len(text) == 40 && isMadeOf(text, digits+"abcdef")
	case catalog.FileDigest:
		return len(text) == 64 && isMadeOf(text, digits+"abcdefABCDEF")
	}
	return true
}

func allKeys(object *jsontree.Value, fits func(string) bool) bool {
	return !slices.ContainsFunc(object.Members, func(member jsontree.Member) bool { return !fits(member.Key) })
}

func isBadChoice(choice *jsontree.Value) bool {
	text := choice.Text
	hasBadLength := text == "" || js.Len(text) > catalog.MaxChoiceUnits
	return hasBadLength || js.Trim(text) != text || strings.ContainsFunc(text, unicode.IsControl)
}

func fitsChoices(option *jsontree.Value) bool {
	isOn := func(key string) bool { return option.Get(key) != nil && option.Get(key).Bool }
	if textAt(option, "type") != "string" || isOn("multiple") || isOn("sensitive") {
		return false
	}
	if option.Get("default") == nil {
		return isOn("required")
	}
	isDefault := func(choice *jsontree.Value) bool { return choice.Text == textAt(option, "default") }
	return slices.ContainsFunc(option.Get("options").Items, isDefault)
}

func isDependency(text string) bool {
	id, version, _ := strings.Cut(text, "@^")
	name, marketplace, hasBoth := strings.Cut(id, "@")
	return isPlainPluginName(name) && (!hasBoth || isPlainPluginName(marketplace)) && !strings.Contains(version, "@")
}

func isPlainPluginName(text string) bool {
	return isMadeOf(text, wordCharacters+"-.") && !isMadeOf(text[:1], "-._")
}

func (d *Document) isRemotePlugin(plugin *jsontree.Value) bool {
	apart := &Document{Kind: d.Kind, Version: d.Version}
	apart.walk(apart.add(nil, jsontree.Member{Value: plugin}, catalog.ListedPlugin))
	return len(apart.Flaws) == 0 && plugin.Get("source").Is(jsontree.Object)
}
