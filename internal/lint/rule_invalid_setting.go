package lint

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
)

var invalidSetting = &Rule{
	Name:    "invalid-setting",
	Summary: "A setting has a value that Claude Code does not take.",
	Help: "Nothing is coerced: `\"false\"` is not a boolean and `\"150000\"` is not a number. Under most keys one bad value costs the whole file, permissions and hooks included, even where the key itself does nothing. " +
		"A few, such as `autoCompactWindow`, `effortLevel` and `theme`, are dropped without a word. A managed file loses only the bad value.",
	Example: settingsExample(`{"idleCompaction": "false"}`, `{"idleCompaction": false}`),
	kinds:   settingsKinds,
	keys:    checkSettingValues,
}

func checkSettingValues(p *pass) {
	for _, flaw := range p.Flaws {
		switch {
		case isHookFlaw(flaw):
		case flaw.Cause == document.TooNew:
			reportNewSetting(p, flaw)
		case flaw.Cause == document.FailsCheck:
			reportFault(p, flaw, Diagnostic{Span: document.Place(flaw.Member), Message: settingName(flaw.Node) + " " + flaw.Field.Check.Wants()})
		case flaw.Cause == document.Missing:
			reportMissingSetting(p, flaw)
		default:
			reportSettingValue(p, flaw)
		}
	}
	checkModelNames(p)
}

func reportNewSetting(p *pass, flaw document.Flaw) {
	d := Diagnostic{Span: flaw.KeySpan, Severity: Error, Effect: Ignored, Keys: []string{flaw.Key}, Message: source.Quote(flaw.Key)}
	top := flaw.Top()
	if top != flaw.Node {
		d.Message += " under " + source.Quote(top.Key)
	}
	// Without most keys, an older client only lacks a feature.
	if !strings.Contains(flaw.Key, "Compact") && !strings.Contains(flaw.Key, "Cache") && top.Key != catalog.KeyPermissions {
		d.Severity = Warning
	}
	p.tooNew(d, flaw.Field.Since, "ignore it")
}

func reportMissingSetting(p *pass, flaw document.Flaw) {
	missing := flaw.Missing
	d := Diagnostic{Span: flaw.KeySpan, Message: settingName(flaw.Node) + " has no " + source.Quote(missing.Name)}
	if flaw.IsItem() {
		d.Span, d.Message = document.Head(flaw.Value), settingName(flaw.Node)+" needs "+source.Quote(missing.Name)
	}
	d.overlap = overlap{yields: flaw.Value.Span, absent: missing.Name}
	if len(missing.Words) == 1 {
		member := source.Quote(missing.Name) + ": " + source.Quote(missing.Words[0])
		d.Message += "; add " + member
		d.Fixes = []Fix{{Title: "Add " + member, Edits: []source.Edit{flaw.Value.Append(p.Text, member)}}}
	}
	reportFault(p, flaw, d)
}

func reportSettingValue(p *pass, flaw document.Flaw) {
	field, value := flaw.Field, flaw.Value
	d := Diagnostic{Span: document.Place(flaw.Member), Severity: Error, Effect: Ignored, Fixes: settingFix(p, field, value)}
	if !strings.Contains(value.Span.In(p.Text), "\n") {
		d.Span = value.Span
	}
	since, works := firstVersion(p.Version, func(v catalog.Version) bool {
		return document.Read(p.Kind, field, value, v).OK || (value.Kind == jsontree.Null && field.On(v).NullIsOff)
	})
	if works && (flaw.Fatal || value.Kind != jsontree.Null) {
		olderClient := "ignore it"
		if d.Message = settingName(flaw.Node) + " as " + describeValue(value); field.Name == catalog.KeyWindow {
			d.Message = source.Quote(flaw.Key) + " above " + source.Thousands(catalog.EarlyMaxWindow)
		}
		if flaw.Fatal {
			d.Effect, olderClient = Skipped, "skip this whole file"
		}
		p.tooNew(d, since, olderClient)
		return
	}
	d.Message = settingName(flaw.Node) + " must be " + field.Wants() + ", not " + describeValue(value)
	if meant := spelling.NearMiss(value.Text, field.Words); meant != "" && d.Fixes == nil {
		d.Message, d.Fixes = d.Message+didYouMean(meant), replaceWithText(value, meant, false)
	}
	reportFault(p, flaw, d)
}

func reportFault(p *pass, flaw document.Flaw, d Diagnostic) {
	d.Severity, d.Effect = Error, Ignored
	switch lost := flaw.Loses; {
	case flaw.Fatal:
		p.reportLost(d)
		return
	case flaw.Key == catalog.KeyRefreshInterval:
		d.Severity, d.Message = Warning, "the status line is not refreshed by the clock: "+d.Message
	case lost.IsItem():
		d.Message = "Claude Code drops this entry: " + d.Message
	case lost != flaw.Node:
		d.Message = "Claude Code ignores all of " + source.Quote(lost.Key) + ": " + d.Message
	case p.Kind.Lenient && !lost.Field.Harmless:
		d.Message = "Claude Code may ignore this setting, or take its strictest value: " + d.Message
	case flaw.Value.Kind == jsontree.Null && !strings.Contains(flaw.Key, "Compact"):
		d.Severity, d.Message = Info, "Claude Code takes this as not set: "+d.Message
	default:
		d.Message = "Claude Code ignores this setting: " + d.Message
	}
	// A word that the catalog lacks may be newer than it.
	if flaw.Field.Words != nil && flaw.Value.Kind == jsontree.String && d.Fixes == nil && !p.known {
		d.Severity = Warning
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
	case value.Kind == jsontree.Array, value.Kind == jsontree.Object:
		return nil
	case setting.Type == catalog.List && value.Kind == jsontree.String:
		return edit("Make it a list", value.Span, "["+value.Span.In(p.Text)+"]", setting.Harmless && !strings.Contains(value.Text, ","))
	case isWordOf(setting, text, p.Version):
		return replaceWithText(value, text, true)
	case setting.Name == catalog.KeyWindow:
		return windowFix(p, value)
	case catalog.Find(setting.Fields, "type") != nil && value.Kind == jsontree.String:
		return edit("Make it a command", value.Span, `{"type": "command", "command": `+value.Span.In(p.Text)+"}", false)
	}
	if value.Kind != jsontree.String {
		return nil
	}
	return quotingFix(p, setting, &jsontree.Value{Kind: jsontree.String, Span: value.Span, Text: text})
}

func isWordOf(setting *catalog.Field, text string, v catalog.Version) bool {
	form := document.Read(catalog.Settings, setting, &jsontree.Value{Kind: jsontree.String, Text: text}, v).Form
	return form != nil && form.Type == catalog.Word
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
