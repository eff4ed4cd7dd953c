package lint

import (
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

var laterCompaction = &Rule{
	Name:    "later-compaction",
	Summary: "A percentage makes the conversation compact later than it would without one.",
	Help: "`" + catalog.EnvPercent + "` turns off the smaller default window of models with a large context, and is then a share of the whole context. " +
		"So a value that once made a conversation compact sooner now delays it. `autoCompactWindow` has no such effect. " +
		"The rule judges the main conversation's model, as the settings on this machine name it.",
	Example: settingsExample(`{"env": {"`+catalog.EnvPercent+`": "50"}}`, `{"autoCompactWindow": 200000}`),
	kinds:   settingsKinds,
	across:  (*Checker).checkPercent,
}

func (c *Checker) checkPercent(file *checked) []Diagnostic {
	layers := c.settingsWith(file, catalog.EnvPercent)
	if layers == nil {
		return nil
	}
	main := layers.Main("")
	if main.PercentBy.Path != file.Path || !main.PercentDelays() {
		return nil
	}
	return []Diagnostic{{Span: main.PercentBy.Span, Severity: Warning, Message: fmt.Sprintf(
		"this makes %s compact later, at %s tokens and not %s, since any percentage turns off the smaller default; remove it, and set %q to compact sooner",
		source.Printable(main.Model.String()), source.Thousands(main.CompactsAt), source.Thousands(main.WithoutPercent), catalog.KeyWindow)}}
}

// settingsWith returns the settings of a session that reads the file as it is being checked. It
// returns nil when there is none, or the file does not mention the variable.
func (c *Checker) settingsWith(file *checked, variable string) *settings.Layers {
	if !strings.Contains(file.Text, variable) {
		return nil
	}
	layers := c.Settings(file.Path)
	for _, layer := range layers.Files {
		if layer.Path == file.Path && layer.Text == file.Text {
			return layers
		}
	}
	return nil
}
