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
	path, checker, m := v.Path, v.checker, v.mapper
	if file, _, _ := checker.File(path); file.Text != v.Text {
		return nil, nil // The fixes are for another tab on the same file, or the file has gone.
	}
	var actions []protocol.CommandOrCodeAction
	offer := func(kind protocol.CodeActionKind, fix lint.Fix, cures ...lint.Diagnostic) {
		// No edit can reach a hidden byte-order mark.
		if len(fix.Edits) == 0 || slices.ContainsFunc(fix.Edits, func(e source.Edit) bool { return e.Span.Start < m.mark }) {
			return
		}
		action := &protocol.CodeAction{Title: fix.Title, Kind: &kind, Diagnostics: s.convert(checker, path, cures), Edit: s.workspaceEdit(v, fix.Edits)}
		if fix.Certain && s.can.preferred {
			action.IsPreferred = new(true)
		}
		actions = append(actions, action)
	}

	if wanted(params.Context.Only, protocol.CodeActionKindQuickFix) {
		// Whole lines count, so that the cursor need not be on the underlined word.
		here := slices.DeleteFunc(checker.Diagnostics(path), func(d lint.Diagnostic) bool {
			lines := m.rangeOf(d.Span)
			return lines.End.Line < params.Range.Start.Line || lines.Start.Line > params.Range.End.Line
		})
		for _, d := range here {
			for _, fix := range d.Fixes {
				offer(protocol.CodeActionKindQuickFix, fix, d)
			}
		}
		for _, d := range here {
			if fix, ok := checker.Silence(path, d); ok {
				offer(protocol.CodeActionKindQuickFix, fix, d)
			}
		}
	}
	if wanted(params.Context.Only, fixAllKind) {
		fixed := strings.TrimPrefix(checker.FixAll(path), v.Text[:m.mark])
		all := lint.Fix{Title: "Make every safe fix"}
		for _, change := range udiff.Lines(m.text, fixed) {
			all.Edits = append(all.Edits, source.Edit{Span: source.Span{Start: m.mark + change.Start, End: m.mark + change.End}, New: change.New})
		}
		offer(fixAllKind, all)
	}
	return actions, nil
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
