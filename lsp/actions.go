package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/protocol"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/ide"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll

type actions = []protocol.CommandOrCodeAction

func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) (actions, error) {
	v := s.viewOf(params.TextDocument.URI)
	if v == nil || !s.can.actionEdits {
		return nil, nil
	}
	found := v.run()
	var offered actions
	if wanted(params.Context.Only, protocol.CodeActionKindQuickFix) {
		offered = s.quickFixes(v, found, params.Range)
	}
	if wanted(params.Context.Only, fixAllKind) {
		offered = append(offered, s.action(v, fixAllKind, s.fixAll(v, found))...)
	}
	return offered, nil
}

func (s *server) quickFixes(v *view, found []lint.Diagnostic, at protocol.Range) actions {
	var fixes, comments actions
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
func (s *server) fixAll(v *view, found []lint.Diagnostic) lint.Fix {
	all := lint.Fix{Title: "Make every safe fix"}
	change := v.checker.Fix(&v.file, found)
	if change == nil || v.checker.BrokenConfig() != "" {
		return all
	}
	if change.Refusal == "" {
		v.checker.Reconcile([]*lint.Change{change}, s.readByClient(v))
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

// readByClient returns the files through which a fix may reach the client: the workspace's and the user's.
func (s *server) readByClient(v *view) []project.File {
	s.finishSearch(v.workspace)
	snapshot := v.checker.Snapshot
	return snapshot.LoadAll(append(v.workspace.files(), snapshot.DiscoverUsers()...))
}

// action returns a fix as one code action, or as none if the editor can't make it.
func (s *server) action(v *view, kind protocol.CodeActionKind, fix lint.Fix, cures ...lint.Diagnostic) actions {
	edit := &protocol.WorkspaceEdit{}
	reachesHiddenMark := slices.ContainsFunc(fix.Edits, func(e source.Edit) bool { return e.Span.Start < v.mark })
	switch {
	case fix.Move != nil && s.can.moves:
		addMove(edit, ide.Move(*fix.Move))
	case len(fix.Edits) == 0 || reachesHiddenMark:
		return nil
	default:
		s.addEdits(edit, v.target(), fix.Edits)
	}
	action := &protocol.CodeAction{Title: fix.Title, Kind: &kind, Diagnostics: s.convert(&v.job, cures), Edit: edit}
	if fix.Certain && s.can.preferred {
		action.IsPreferred = new(true)
	}
	return actions{action}
}

// wanted reports whether kind is among those asked for, or below one, as source.fixAll is below source.
func wanted(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(asked protocol.CodeActionKind) bool {
		return strings.HasPrefix(string(kind)+".", string(asked)+".")
	})
}
