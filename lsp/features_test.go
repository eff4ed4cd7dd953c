package lsp

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

type textEdit struct {
	Range   protocol.Range
	NewText string
}

type action struct {
	Title, Kind string
	IsPreferred bool
	Edit        struct {
		Changes         map[uri.URI][]textEdit
		DocumentChanges []struct {
			TextDocument struct{ Version int32 }
			Edits        []textEdit
		}
	}
}

func (e *editor) actions(name string, line uint32, only ...string) (actions []action) {
	params := e.about(name)
	params["range"] = between(line, 0, line, 0)
	params["context"] = object{"diagnostics": []any{}, "only": only}
	e.call("textDocument/codeAction", params, &actions)
	return actions
}

// apply makes a fix as an editor does, and returns the new text.
func (e *editor) apply(name, text string, fix action) string {
	change := fix.Edit.DocumentChanges[0]
	equal(e.t, change.TextDocument.Version, e.versions[name])
	var edits []source.Edit
	for _, edit := range change.Edits {
		edits = append(edits, source.Edit{Span: newMapper("", text).span(edit.Range), New: edit.NewText})
	}
	text = source.Apply(text, edits)
	e.change(name, object{"text": text})
	return text
}

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func TestFixesChangeOnlyWhatTheyMust(t *testing.T) {
	broken := crlf(agentText("digger", "maxturns: 5", typo))
	for name, marks := range map[string]struct{ saved, shown string }{
		"no mark": {}, "a hidden mark": {source.BOM, ""}, "a mark in the buffer": {source.BOM, source.BOM},
	} {
		t.Run(name, func(t *testing.T) {
			e := startEditor(t, "")
			e.write(digger, marks.saved+broken)
			text := marks.shown + broken
			e.open(digger, text)
			equal(t, e.latest(digger)[0].Range, between(3, 0, 3, 8))

			quick := e.actions(digger, 3, "quickfix")
			equal(t, len(quick), 2)
			equal(t, quick[0].IsPreferred, true)
			equal(t, e.apply(digger, text, quick[0]), marks.shown+crlf(agentText("digger", "maxTurns: 5", typo)))

			e.change(digger, object{"text": text})
			equal(t, e.apply(digger, text, e.actions(digger, 3, "quickfix")[1]),
				marks.shown+crlf(agentText("digger", "# cc-ls: ignore misspelled-key", "maxturns: 5", typo)))
			e.expect(digger, misspelt)

			e.change(digger, object{"text": text})
			fixAll := e.actions(digger, 0, "source")[0]
			equal(t, e.apply(digger, text, fixAll), marks.shown+crlf(agentText("digger", "maxTurns: 5", corrected)))
			e.expect(digger)
			equal(t, len(e.actions(digger, 3)), 0)
		})
	}
}

func TestFixAllSparesAnAgentThatIsAlsoACommand(t *testing.T) {
	for _, command := range []string{folder + ".claude/commands/dig.md", "home/.claude/commands/dig.md"} {
		e := newEditor(t, "")
		text := agentText("digger", "allowed-tools: Read")
		e.write(digger, text)
		e.link(command, digger)
		e.initialize(nil)
		e.open(digger, text)
		equal(t, len(e.actions(digger, 0, "source")), 0)
		equal(t, e.actions(digger, 3, "quickfix")[0].Title, `Change to "tools"`)
	}
}

func TestAMarkThatTheEditorHidesStillCounts(t *testing.T) {
	for mark, version := range map[string]string{source.BOM: "2.1.200", "\xff\xfe": "2.1.358"} {
		e := startEditor(t, file(cfgFile, "claude-version: "+version))
		e.write(digger, mark+agentText("digger"))
		e.open(digger, agentText("digger"))
		found := e.latest(digger)
		if len(found) != 1 || found[0].Severity != protocol.DiagnosticSeverityError || found[0].Range.Start != (protocol.Position{}) {
			t.Fatalf("%q: %v", mark, found)
		}
		equal(t, len(e.actions(digger, 0)), 0)
		e.write(digger, agentText("digger"))
		e.expect(digger)
	}
}

const (
	team     = folder + "team.agents.json"
	teamText = `{"scout": {"description": "日本😀", "autoCompactWindow": 150000, "prompt": "", "skills": ["pdf"]}}`
)

func TestAnswersCountInUTF16(t *testing.T) {
	e := startEditor(t, file(folder+".claude/skills/pdf/SKILL.md", source.BOM+"---\nname: pdf\n---\n"))
	e.open(team, teamText)

	var hover struct {
		Contents protocol.MarkupContent
		Range    protocol.Range
	}
	e.call("textDocument/hover", e.at(team, 0, 35), &hover)
	equal(t, hover.Range, between(0, 35, 0, 52))
	equal(t, hover.Contents.Kind, protocol.MarkupKindMarkdown)
	equal(t, strings.Contains(hover.Contents.Value, "compacts at 117,000 tokens instead of 367,000"), true)

	var hints []struct {
		Position protocol.Position
		Label    string
	}
	params := e.about(team)
	params["range"] = between(0, 0, 1, 0)
	e.call("textDocument/inlayHint", params, &hints)
	equal(t, fmt.Sprint(hints), "[{{0 61} compacts at 117,000 instead of 367,000}]")

	var list struct{ Items []struct{ TextEdit textEdit } }
	e.call("textDocument/completion", e.at(team, 0, 90), &list)
	equal(t, fmt.Sprint(list.Items), fmt.Sprint([]struct{ textEdit }{{textEdit{between(0, 89, 0, 92), "pdf"}}}))

	var locations []protocol.Location
	e.call("textDocument/definition", e.at(team, 0, 90), &locations)
	equal(t, locations[0], protocol.Location{URI: e.uri(pdfSkill), Range: between(1, 6, 1, 9)})

	var symbols []protocol.DocumentSymbol
	e.call("textDocument/documentSymbol", e.about(team), &symbols)
	equal(t, symbols[0].Name, "scout")
	equal(t, symbols[0].Children[1].Range, between(0, 34, 0, 61))
}

func TestAPersonalAgentHasTheOpenProjectsSettings(t *testing.T) {
	const mine = "home/.claude/agents/mine.md"
	e := startEditor(t, file(folder+".claude/settings.json", `{"autoCompactWindow": 200000}`))
	e.open(mine, agentText("mine", corrected))
	var hover struct{ Contents protocol.MarkupContent }
	e.call("textDocument/hover", e.at(mine, 3, 1), &hover)
	if !strings.Contains(hover.Contents.Value, "117,000 tokens instead of 167,000") {
		t.Error(hover.Contents.Value)
	}
}

func TestWorkspaceSymbols(t *testing.T) {
	e := startEditor(t, file(digger, agentText("Log-Digger", typo))+file(team, teamText))
	e.expect(digger, misspelt)
	for query, want := range map[string]string{"": "Log-Digger scout", "ldig": "Log-Digger", "SC": "scout", "gl": ""} {
		var symbols []protocol.SymbolInformation
		e.call("workspace/symbol", object{"query": query}, &symbols)
		var names []string
		for _, symbol := range symbols {
			names = append(names, symbol.Name)
		}
		equal(t, strings.Join(names, " "), want)
	}
}

func TestOnlyAnnouncedCapabilitiesAreUsed(t *testing.T) {
	everything := func(e *editor) string {
		e.open(digger, agentText("other", typo))
		e.open(agents+"empty.md", "")
		params := e.at(digger, 1, 1)
		params["range"] = between(3, 0, 3, 0)
		params["context"] = object{"diagnostics": []any{}}
		var all []any
		for _, method := range []string{"hover", "completion", "documentSymbol", "codeAction"} {
			var answer any
			e.call("textDocument/"+method, params, &answer)
			all = append(all, answer)
		}
		var skeleton any
		e.call("textDocument/completion", e.at(agents+"empty.md", 0, 0), &skeleton)
		return fmt.Sprint(all, skeleton, e.latest(digger))
	}
	other := file(agents+"other.md", agentText("other"))
	able := startEditor(t, other)
	plain := newEditor(t, other)
	plain.initialize(object{"capabilities": object{}})
	toAble := everything(able)
	toPlain := everything(plain)
	for _, sign := range []string{"markdown", "${1:empty}", "children", "documentChanges", "isPreferred", "other.md {"} {
		if !strings.Contains(toAble, sign) || strings.Contains(toPlain, sign) {
			t.Errorf("%q does not follow the capabilities:\n%s\n%s", sign, toAble, toPlain)
		}
	}
	plain.sync()
	equal(t, len(plain.received), 0)
}

func TestCodeActionsComeOnlyInAnAnnouncedForm(t *testing.T) {
	literals := object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{}}}}
	for _, test := range []struct {
		textDocument object
		want         bool
	}{{object{}, false}, {object{"codeAction": object{}}, false}, {object{"codeAction": literals}, true}} {
		e := newEditor(t, "")
		e.initialize(object{"capabilities": object{"textDocument": test.textDocument}})
		e.open(digger, agentText("digger", typo))
		actions := e.actions(digger, 3)
		equal(t, len(actions) > 0, test.want)
		for _, action := range actions {
			equal(t, len(action.Edit.Changes), 1)
			equal(t, action.IsPreferred, false)
		}
	}
}
