package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll

func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	v := s.viewOf(params.TextDocument.URI)
	if v == nil || !s.can.actionEdits {
		return nil, nil
	}
	found := v.run()
	var actions []protocol.CommandOrCodeAction
	if wanted(params.Context.Only, protocol.CodeActionKindQuickFix) {
		actions = s.quickFixes(v, found, params.Range)
	}
	if wanted(params.Context.Only, fixAllKind) {
		actions = append(actions, s.action(v, fixAllKind, v.fixAll(found))...)
	}
	return actions, nil
}

func (s *server) quickFixes(v *view, found []lint.Diagnostic, at protocol.Range) []protocol.CommandOrCodeAction {
	var fixes, comments []protocol.CommandOrCodeAction
	for _, d := range found {
		// Whole lines count, so that the cursor need not be on the underlined word.
		lines := v.rangeOf(d.Span)
		if lines.End.Line < at.Start.Line || lines.Start.Line > at.End.Line {
			continue
		}
		for _, fix := range d.Fixes {
			fixes = append(fixes, s.action(v, protocol.CodeActionKindQuickFix, fix, d)...)
		}
		if fix, ok := v.checker.Silence(&v.file, d); ok {
			comments = append(comments, s.action(v, protocol.CodeActionKindQuickFix, fix, d)...)
		}
	}
	return append(fixes, comments...)
}

// fixAll returns what --fix would do to the file. It has no edits when that is nothing.
func (v *view) fixAll(found []lint.Diagnostic) lint.Fix {
	all := lint.Fix{Title: "Make every safe fix"}
	change := v.checker.Fix(&v.file, found)
	if change == nil || v.checker.BrokenConfig() != "" {
		return all
	}
	if change.Refusal == "" {
		v.checker.Reconcile([]*lint.Change{change}, v.checker.Snapshot.LoadAll(v.workspace.files()))
	}
	if change.Refusal != "" {
		return all
	}
	for _, line := range udiff.Lines(v.text, strings.TrimPrefix(change.Text, v.Text[:v.mark])) {
		span := source.Span{Start: v.mark + line.Start, End: v.mark + line.End}
		all.Edits = append(all.Edits, source.Edit{Span: span, New: line.New})
	}
	return all
}

// action returns a fix as one code action, or as none if the editor can't make it.
func (s *server) action(v *view, kind protocol.CodeActionKind, fix lint.Fix, cures ...lint.Diagnostic) []protocol.CommandOrCodeAction {
	reachesHiddenMark := slices.ContainsFunc(fix.Edits, func(e source.Edit) bool { return e.Span.Start < v.mark })
	if len(fix.Edits) == 0 || reachesHiddenMark {
		return nil
	}
	action := &protocol.CodeAction{Title: fix.Title, Kind: &kind, Diagnostics: s.convert(&v.job, cures), Edit: s.workspaceEdit(v, fix.Edits)}
	if fix.Certain && s.can.preferred {
		action.IsPreferred = new(true)
	}
	return []protocol.CommandOrCodeAction{action}
}

// wanted reports whether kind is among those asked for, or below one, as source.fixAll is below source.
func wanted(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(asked protocol.CodeActionKind) bool {
		return strings.HasPrefix(string(kind)+".", string(asked)+".")
	})
}

// workspaceEdit names the version that the edits are for where it can, so that a late fix is refused.
func (s *server) workspaceEdit(v *view, edits []source.Edit) *protocol.WorkspaceEdit {
	var plain []protocol.TextEdit
	var versioned protocol.TextDocumentEdit
	for _, edit := range edits {
		plain, versioned.Edits = append(plain, v.edit(edit)), append(versioned.Edits, new(v.edit(edit)))
	}
	if v.doc == nil || !s.can.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{v.uri: plain}}
	}
	versioned.TextDocument.URI, versioned.TextDocument.Version = v.uri, new(v.doc.version)
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{&versioned}}
}
