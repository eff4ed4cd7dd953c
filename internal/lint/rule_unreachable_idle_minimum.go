package lint

import (
	"fmt"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

var unreachableIdleMinimum = &Rule{
	Name:    "unreachable-idle-minimum",
	Summary: "Idle compaction needs a larger conversation than there can ever be.",
	Help: "`" + catalog.EnvIdleMinimum + "` is the smallest conversation that is compacted while idle. " +
		"If the conversation compacts by itself before it is that large, idle compaction never happens. " +
		"The rule judges the main conversation's model, as the settings on this machine name it.",
	Example: settingsExample(`{"env": {"`+catalog.EnvIdleMinimum+`": "500000"}}`, `{"env": {"`+catalog.EnvIdleMinimum+`": "300000"}}`),
	kinds:   settingsKinds,
	across:  (*Checker).checkIdleMinimum,
}

func (c *Checker) checkIdleMinimum(file *checked) []Diagnostic {
	layers := c.settingsWith(file, catalog.EnvIdleMinimum)
	if layers == nil {
		return nil
	}
	rule, main := layers.IdleRule(), layers.Main("")
	if rule.MinimumBy.Path != file.Path || !rule.OutOfReach(main) {
		return nil
	}
	cure := "lower this"
	if main.Limit() <= catalog.LowestIdleMinimum {
		cure = "raise the window"
	}
	d := Diagnostic{Span: rule.MinimumBy.Span, Severity: Warning, Message: fmt.Sprintf(
		"idle compaction never happens: it needs %s tokens, and %s compacts by %s; %s, or set %q: false if you mean it",
		source.Thousands(rule.Minimum), source.Printable(main.Model.String()), source.Thousands(main.Limit()), cure, catalog.KeyIdleCompaction)}
	if by := main.Window.By; by.Path != "" {
		d.Related = []Related{{by.Path, by.Span, "the window"}}
	}
	return []Diagnostic{d}
}
