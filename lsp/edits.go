package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/ide"
)

// target is a file as the editor knows it.
type target struct {
	uri     uri.URI
	version *int32 // Nil when it is not open.
	mapper
}

// addEdits names the version that the edits are for where it can, so that late ones are refused.
func (s *server) addEdits(to *protocol.WorkspaceEdit, file target, edits []source.Edit) {
	if !s.can.versionedEdits {
		if to.Changes == nil {
			to.Changes = map[uri.URI][]protocol.TextEdit{}
		}
		for _, edit := range edits {
			to.Changes[file.uri] = append(to.Changes[file.uri], file.edit(edit))
		}
		return
	}
	change := &protocol.TextDocumentEdit{}
	change.TextDocument.URI = file.uri
	if file.version != nil {
		change.TextDocument.Version = new(*file.version)
	}
	for _, edit := range edits {
		change.Edits = append(change.Edits, new(file.edit(edit)))
	}
	to.DocumentChanges = append(to.DocumentChanges, change)
}

// addMove is only for an editor that can move files.
func addMove(to *protocol.WorkspaceEdit, move ide.Move) {
	rename := &protocol.RenameFile{Kind: "rename", OldURI: uri.File(move.From), NewURI: uri.File(move.To)}
	to.DocumentChanges = append(to.DocumentChanges, rename)
}
