package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/document"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

var invalidSetting = &Rule{
	Name:    "invalid-setting",
	Summary: "A compaction or status-line setting has a value that Claude Code does not take.",
	Help: "Nothing is coerced: `\"false\"` is not a boolean and `\"150000\"` is not a number. A bad `autoCompactWindow` or `refreshInterval` is dropped without a word. " +
		"A bad `idleCompaction`, `autoCompactEnabled` or `statusLine` costs the whole file, permissions and hooks included.",
	Example: settingsExample(`{"idleCompaction": "false"}`, `{"idleCompaction": false}`),
	kinds:   settingsKinds,
	keys:    checkSettingValues,
}

func checkSettingValues(p *pass) {
	for _, fault := range p.Flaws {
		setting, value := cmp.Or(fault.Missing, fault.Field), fault.Value
		name := source.Quote(fault.Key)
		d := Diagnostic{Span: value.Span, Severity: Error, Effect: Ignored}
		switch {
		case fault.Cause == document.TooNew:
			d.Span, d.Message = fault.KeySpan, name
			if top := fault.Top(); top != fault.Node {
				d.Message += " under " + source.Quote(top.Key)
			}
			p.tooNew(d, setting.Since, "ignore it")
			continue
		case fault.Cause == document.Missing:
			d.Span, d.Message = fault.KeySpan, name+" has no "+source.Quote(setting.Name)
			d.overlap = overlap{yields: value.Span, absent: setting.Name}
			if len(setting.Words) == 1 {
				member := source.Quote(setting.Name) + ": " + source.Quote(setting.Words[0])
				d.Message += "; add " + member
				d.Fixes = []Fix{{Title: "Add " + member, Edits: []source.Edit{value.Append(p.Text, member)}}}
			}
		case document.Read(p.Kind, setting, value, catalog.Newest).OK:
			d.Message = name + " above " + source.Thousands(catalog.EarlyMaxWindow)
			d.Fixes = settingFix(p, setting, value)
			p.tooNew(d, catalog.WindowAboveMillion, "ignore it")
			continue
		case fault.Key != setting.Name:
			d.Message = name + " must be " + setting.Wants()
		default:
			d.Message, d.Fixes = name+" must be "+setting.Wants()+", not "+describeValue(value), settingFix(p, setting, value)
		}
		reportFault(p, fault, d)
	}
	checkModelNames(p)
}

func reportFault(p *pass, fault document.Flaw, d Diagnostic) {
	switch {
	case fault.Fatal:
		p.reportLost(d)
		return
	case fault.Key == catalog.KeyRefreshInterval:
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
func settingFix(p *pass, setting *catalog.Field, value *jsontree.Value) []Fix {
	text := strings.ToLower(js.Trim(value.AsText()))
	switch {
	case value.Kind == jsontree.Array:
		return nil
	case document.Read(p.Kind, setting, &jsontree.Value{Kind: jsontree.String, Text: text}, p.Version).OK && setting.Type != catalog.Text:
		return replaceWithText(value, text, true)
	case setting.Name == catalog.KeyWindow:
		return windowFix(p, value)
	case setting.Name == catalog.KeyStatusLine && value.Kind == jsontree.String:
		return edit("Make it a command", value.Span, `{"type": "command", "command": `+value.Span.In(p.Text)+"}", false)
	}
	if value.Kind != jsontree.String {
		return nil
	}
	return quotingFix(p, setting, &jsontree.Value{Kind: jsontree.String, Span: value.Span, Text: text})
}

// checkModelNames finds typos in the names of models. Any other name may be a gateway's.
func checkModelNames(p *pass) {
	check := func(span source.Span, name string, effect Effect, consequence string) {
		bare, large := agent.CutLarge(strings.ToLower(js.Trim(name)))
		meant, _ := meantModel(bare)
		isKnown := agent.IsModelID(bare) || catalog.FindModel(bare, catalog.Newest).Class != catalog.UnknownModel || slices.Contains(p.config.ExtraModels, name)
		if isKnown || slices.Contains([]string{"", bare, catalog.InheritModel}, meant) {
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
	if model := p.Member(catalog.KeyModel).Value; model != nil {
		check(model.Span, model.Text, Fails, "every request fails")
	}
	for model := range p.Member(catalog.KeyModelSettings).Value.Effective() {
		check(model.KeySpan, model.Key, Ignored, "these settings apply to nothing")
	}
}
