package settings

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// modelOverrides merges the maps of all files, key by key.
func (l *Layers) modelOverrides() []compaction.Setting {
	var entries []compaction.Setting
	for _, layer := range l.Files {
		for member := range layer.Member(catalog.KeyModelOverrides).Value.Effective() {
			hidden := slices.ContainsFunc(entries, func(higher compaction.Setting) bool {
				return higher.Model == member.Key
			})
			known := catalog.FindModel(member.Key, l.Version).Class != catalog.UnknownModel
			if hidden || !known || member.Value.Kind != jsontree.String {
				continue
			}
			entry := layer.Setting(member)
			entry.Name = catalog.KeyModelOverrides
			entry.Model = member.Key
			entries = append(entries, entry)
		}
	}
	return entries
}

// availableModels joins the lists of all files, lowest first. No other file can add to a managed list.
func (l *Layers) availableModels() compaction.ModelList {
	var list compaction.ModelList
	managed := false
	for _, layer := range l.Files {
		member := layer.Member(catalog.KeyAvailableModels)
		if !member.Value.Is(jsontree.Array) || (managed && layer.Scope != Managed) {
			continue
		}
		managed = layer.Scope == Managed
		if !list.By.IsSet() {
			list.By = layer.Setting(member)
		}
		var entries []string
		for _, item := range member.Value.Items {
			if item.Kind == jsontree.String {
				entries = append(entries, item.Text)
			}
		}
		list.Entries = append(entries, list.Entries...)
	}
	// Where there is a managed file, only that can enforce the list.
	enforce, layer := l.Lookup(catalog.KeyEnforceModels)
	if isTrue(enforce.Value) {
		list.Enforced = layer.Scope == Managed || l.Files[0].Scope != Managed
	}
	return list
}
