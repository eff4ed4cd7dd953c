package lsp

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

const (
	pdfSkill    = skills + "pdf/SKILL.md"
	ownSettings = folder + ".claude/settings.json"
)

type workspaceEdit struct {
	DocumentChanges []struct {
		TextDocument   struct{ URI uri.URI }
		Edits          []textEdit
		OldURI, NewURI uri.URI
	}
}

// applyOnDisk makes an edit as an editor does that hides a byte-order mark, and saves at once.
func (e *editor) applyOnDisk(edit workspaceEdit) {
	for _, change := range edit.DocumentChanges {
		if change.OldURI != "" {
			e.rename(e.name(change.OldURI), e.name(change.NewURI))
			continue
		}
		name := e.name(change.TextDocument.URI)
		text := e.read(name)
		var edits []source.Edit
		for _, each := range change.Edits {
			edits = append(edits, source.Edit{Span: hidingMark(source.BOM, text).span(each.Range), New: each.NewText})
		}
		e.write(name, source.Apply(text, edits))
	}
}

func (e *editor) read(name string) string {
	text, err := os.ReadFile(e.path(name))
	must(e.t, err)
	return string(text)
}

func (e *editor) renameAt(name string, line, character uint32, to string) (edit workspaceEdit, err error) {
	params := e.at(name, line, character)
	params["newName"] = to
	err = e.try("textDocument/rename", params, &edit)
	return edit, err
}

// moveInExplorer asks what must follow a move, and makes both.
func (e *editor) moveInExplorer(from, to string) {
	var edit workspaceEdit
	e.call("workspace/willRenameFiles", object{"files": []object{{"oldUri": e.uri(from), "newUri": e.uri(to)}}}, &edit)
	e.applyOnDisk(edit)
	e.rename(from, to)
}

func settingsAllowing(skill string) string {
	return source.BOM + `{"env": {"A": "日本😀"}, "permissions": {"allow": ["Skill(` + skill + `)"]}}`
}

func startWithSkill(t *testing.T) *editor {
	e := newEditor(t, file(pdfSkill, agentText("pdf")))
	e.write(digger, crlf(agentText("digger", "skills: [pdf]")))
	e.write(ownSettings, settingsAllowing("pdf"))
	return e
}

func TestReferencesIncludeUnsavedText(t *testing.T) {
	e := startWithSkill(t)
	e.initialize(nil)
	e.open(digger, agentText("digger", "model: opus", "skills: [pdf]"))
	params := e.at(pdfSkill, 1, 7)
	params["context"] = object{"includeDeclaration": true}
	var found []protocol.Location
	e.call("textDocument/references", params, &found)
	equal(t, fmt.Sprint(found), fmt.Sprint([]protocol.Location{
		{URI: e.uri(pdfSkill), Range: between(1, 6, 1, 9)},
		{URI: e.uri(digger), Range: between(4, 9, 4, 12)},
		{URI: e.uri(ownSettings), Range: between(0, 56, 0, 59)},
	}))
}

func TestRenameThereAndBack(t *testing.T) {
	e := startWithSkill(t)
	e.initialize(nil)
	e.open(digger, e.read(digger))
	var prepared protocol.PrepareRenamePlaceholder
	e.call("textDocument/prepareRename", e.at(digger, 3, 10), &prepared)
	equal(t, prepared, protocol.PrepareRenamePlaceholder{Range: between(3, 9, 3, 12), Placeholder: "pdf"})

	// The second rename comes before the server can have noticed the first on disk.
	for _, name := range []string{"papers", "pdf"} {
		edit, err := e.renameAt(digger, 3, 10, name)
		must(t, err)
		e.applyOnDisk(edit)
		e.change(digger, object{"text": e.read(digger)})
		equal(t, e.read(skills+name+"/SKILL.md"), agentText(name))
		equal(t, e.read(digger), crlf(agentText("digger", "skills: ["+name+"]")))
		equal(t, e.read(ownSettings), settingsAllowing(name))
	}
}

func TestRenameIsRefusedWhereTheEditorCannotMoveAFolder(t *testing.T) {
	e := startWithSkill(t)
	e.initialize(object{"capabilities": object{}})
	_, err := e.renameAt(digger, 3, 10, "papers")
	if err == nil || !strings.Contains(err.Error(), "the editor can't move") {
		t.Errorf("got %v", err)
	}
}

func TestAMoveInTheExplorerIsFollowed(t *testing.T) {
	e := startWithSkill(t)
	e.initialize(nil)
	e.moveInExplorer(skills+"pdf", skills+"papers")
	equal(t, e.read(skills+"papers/SKILL.md"), agentText("papers"))
	equal(t, e.read(ownSettings), settingsAllowing("papers"))
}

func TestANameThatIsDefinedNowhereShowsAsInformation(t *testing.T) {
	e := startWithSkill(t)
	e.initialize(nil)
	e.open(digger, e.read(digger))
	e.expect(digger)
	e.remove(skills + "pdf")
	e.expect(digger, "unknown-name")
	equal(t, e.latest(digger)[0].Severity, protocol.DiagnosticSeverityInformation)
}

func TestNoListOpensUnaskedWhereEnterComesNext(t *testing.T) {
	e := startEditor(t, "")
	e.open(digger, agentText("digger", "disallowedTools: "))
	offers := func(kind protocol.CompletionTriggerKind) int {
		params := e.at(digger, 3, 17)
		params["context"] = object{"triggerKind": kind}
		var list struct{ Items []any }
		e.call("textDocument/completion", params, &list)
		return len(list.Items)
	}
	equal(t, offers(protocol.CompletionTriggerKindTriggerCharacter), 0)
	equal(t, offers(protocol.CompletionTriggerKindInvoked) > 0, true)
}

func TestAMoveIsFollowedInAnImportedFileWithUnsavedText(t *testing.T) {
	const style = folder + "docs/style.md"
	e := startEditor(t, file(folder+"CLAUDE.md", "@docs/style.md\n")+file(style, "@go.md\n")+file(folder+"docs/go.md", "Go."))
	e.open(style, "Unsaved.\n@go.md\n")
	move := object{"oldUri": e.uri(folder + "docs/go.md"), "newUri": e.uri(folder + "docs/lang/go.md")}
	var edit workspaceEdit
	e.call("workspace/willRenameFiles", object{"files": []object{move}}, &edit)
	equal(t, len(edit.DocumentChanges), 1)
	equal(t, edit.DocumentChanges[0].Edits[0], textEdit{between(1, 1, 1, 6), "lang/go.md"})
}
