package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
)

var invalidSetting = &Rule{
	Name:    "invalid-setting",
	Summary: "A compaction or status-line setting has a value that Claude Code does not take.",
	Help: "Nothing is coerced: `\"false\"` is not a boolean and `\"150000\"` is not a number. A bad `autoCompactWindow` or `refreshInterval` is dropped without a word. " +
		"A bad `idleCompaction`, `autoCompactEnabled` or `statusLine` costs the whole file, permissions and hooks included.",
	Example:  settingsExample(`{"idleCompaction": "false"}`, `{"idleCompaction": false}`),
	settings: onDecoded(checkSettingValues),
}

func checkSettingValues(p *pass, file *settings.File) {
	for _, fault := range file.Faults {
		setting, value := fault.Setting, fault.Member.Value
		name := source.Quote(fault.Member.Key)
		d := Diagnostic{Span: value.Span, Severity: Error, Effect: Ignored}
		switch {
		case fault.Cause == settings.TooNew:
			d.Span, d.Message = fault.Member.KeySpan, name
			if fault.Parent != "" {
				d.Message += " under " + source.Quote(fault.Parent)
			}
			p.tooNew(d, setting.Since, "ignore it")
			continue
		case fault.Cause == settings.Missing && p.isExplained(setting.Name):
			continue
		case fault.Cause == settings.Missing:
			d.Span, d.Message = fault.Member.KeySpan, name+" has no "+source.Quote(setting.Name)
			if len(setting.Values) == 1 {
				member := source.Quote(setting.Name) + ": " + source.Quote(setting.Values[0])
				d.Message += "; add " + member
				d.Fixes = []Fix{{Title: "Add " + member, Edits: []source.Edit{p.addMember(value, member)}}}
			}
		case settings.Accepts(setting, value, catalog.Newest):
			d.Message = name + " above " + source.Thousands(catalog.EarlyMaxWindow)
			d.Fixes = settingFix(p, setting, value)
			p.tooNew(d, catalog.WindowAboveMillion, "ignore it")
			continue
		case fault.Member.Key != setting.Name:
			d.Message = name + ` must be a map such as {"autoCompactWindow": 300000}`
		default:
			d.Message, d.Fixes = name+" must be "+setting.Accepts+", not "+describeValue(value), settingFix(p, setting, value)
		}
		reportFault(p, fault, d)
	}
	checkModelNames(p, file)
}

func reportFault(p *pass, fault settings.Fault, d Diagnostic) {
	switch {
	case fault.Rejects:
		d.Effect, d.Message = Skipped, losesFile+d.Message
	case fault.Setting.Name == catalog.KeyRefreshInterval:
		d.Severity, d.Message = Warning, "the status line is not refreshed by the clock: "+d.Message
	default:
		d.Message = "Claude Code ignores this setting: " + d.Message
	}
	p.report(d)
}

func describeValue(value *jsontree.Value) string {
	switch value.Kind {
	case jsontree.String:
		return "the text " + source.Quote(value.Text)
	case jsontree.Array, jsontree.Object:
		return value.Kind.String()
	default:
		return value.AsText()
	}
}

// settingFix writes a value in the form that its setting takes.
func settingFix(p *pass, setting *catalog.Setting, value *jsontree.Value) []Fix {
	text := strings.ToLower(js.Trim(value.AsText()))
	switch {
	case value.Kind == jsontree.Array:
		return nil
	case slices.Contains(setting.Values, text):
		return replaceWithText(value, text, !setting.Required)
	case setting.Takes == catalog.TakesWindow:
		return windowFix(p, value)
	case setting.Name == catalog.KeyStatusLine && value.Kind == jsontree.String:
		return edit("Make it a command", value.Span, `{"type": "command", "command": `+value.Span.In(p.Text)+"}", false)
	}
	// What is left to mend is a number or a boolean in quotes.
	if unquoted, err := jsontree.Parse(text); err == nil && unquoted.Kind != jsontree.Object && value.Kind == jsontree.String && setting.Takes != catalog.TakesText && settings.Accepts(setting, unquoted, p.version) {
		return edit("Remove the quotes", value.Span, text, setting.Name != catalog.KeyDisableAllHooks)
	}
	return nil
}

// checkModelNames finds slips in the names of models. Any other name may be a gateway's.
func checkModelNames(p *pass, file *settings.File) {
	check := func(span source.Span, name string, effect Effect, consequence string) {
		bare, large := cutSuffixFold(strings.ToLower(js.Trim(name)), catalog.LargeContextSuffix)
		meant, _ := meantModel(bare)
		if meant == "" || meant == bare || meant == catalog.InheritModel || slices.Contains(p.config.ExtraModels, name) ||
			wellFormedID().MatchString(bare) || catalog.FindModel(bare, catalog.Newest).Class != catalog.UnknownModel {
			return
		}
		if large {
			meant += catalog.LargeContextSuffix
		}
		p.report(Diagnostic{
			Span: span, Severity: Warning, Effect: effect, Fixes: p.respell(span, name, meant, false),
			Message: consequence + " unless your provider has a model " + source.Quote(name) + didYouMean(meant),
		})
	}
	if model := file.Member(catalog.KeyModel).Value; model != nil {
		check(model.Span, model.Text, Fails, "every request fails")
	}
	for model := range file.Member(catalog.KeyModelSettings).Value.Effective() {
		check(model.KeySpan, model.Key, Ignored, "these settings apply to nothing")
	}
}
