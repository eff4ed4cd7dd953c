package lsp

import (
	"context"
	"errors"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/ide"
)

// corpus is every file that is shown, as the editor has it, for questions that reach across files.
type corpus struct {
	ide.Workspace
	server *server
	jobs   map[*ide.Document]*job
}

// corpus waits for the search, since an answer from some of the files would be wrong.
func (s *server) corpus() *corpus {
	s.catchUp()
	for _, w := range s.workspaces {
		if w.checker != nil {
			s.finishSearch(w)
		}
	}
	jobs := s.jobs()
	c := &corpus{server: s, jobs: make(map[*ide.Document]*job, len(jobs))}
	c.Folders = s.projectFolders()
	for i := range jobs {
		j := &jobs[i]
		if j.load() {
			d := s.documentOf(j)
			c.Documents = append(c.Documents, d)
			c.jobs[d] = j
		}
	}
	return c
}

// projectFolders returns the projects that the editor has open. With no folder, those are the open files'.
func (s *server) projectFolders() (folders []string) {
	for _, w := range s.folders {
		folders = append(folders, w.dir)
	}
	if folders != nil {
		return folders
	}
	for _, w := range s.workspaces {
		if w.dir != "" && !host.SamePath(w.dir, s.host.ConfigDir()) {
			folders = append(folders, w.dir)
		}
	}
	return folders
}

// place returns how the editor knows a document of the corpus.
func (c *corpus) place(d *ide.Document) target {
	if tab := c.tabOn(d); tab != nil {
		return target{tab.uri, &tab.version, newMapper(tab.hiddenMark(), tab.text)}
	}
	return target{uri.File(d.Path), nil, hidingMark(source.BOM, d.Source())}
}

// tabOn returns the tab whose text a document has, or nil. An imported file has no job.
func (c *corpus) tabOn(d *ide.Document) *document {
	if j := c.jobs[d]; j != nil {
		return j.doc
	}
	return c.server.lastTabOn(d.Path)
}

// nameAt returns a nil name where there is none.
func (s *server) nameAt(at protocol.TextDocumentPositionParams) (*view, *ide.Name) {
	v := s.viewOf(at.TextDocument.URI)
	if v == nil {
		return nil, nil
	}
	return v, v.NameAt(v.offset(at.Position))
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	all := s.corpus()
	v, name := s.nameAt(params.TextDocumentPositionParams)
	if name == nil {
		return nil, nil
	}
	var locations []protocol.Location
	if params.Context.IncludeDeclaration {
		locations = s.locations(v, name.Definition())
	}
	for _, reference := range all.References(name) {
		file := all.place(reference.In)
		for _, span := range reference.Spans {
			locations = append(locations, protocol.Location{URI: file.uri, Range: file.rangeOf(span)})
		}
	}
	return locations, nil
}

func (s *server) PrepareRename(
	_ context.Context, params *protocol.PrepareRenameParams,
) (protocol.PrepareRenameResult, error) {
	all := s.corpus()
	v, name := s.nameAt(params.TextDocumentPositionParams)
	if name == nil {
		return nil, nil
	}
	if err := all.CanRename(name); err != nil {
		return nil, refusal(err)
	}
	return &protocol.PrepareRenamePlaceholder{Range: v.rangeOf(name.Span), Placeholder: name.Text}, nil
}

func (s *server) Rename(_ context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	all, change, err := s.changeFromDisk(func(all *corpus) (*ide.Change, error) {
		_, name := s.nameAt(params.TextDocumentPositionParams)
		if name == nil {
			return nil, errors.New("here is no name of an agent, a skill, a command, an output style or an MCP server")
		}
		return all.Rename(name, params.NewName)
	})
	if err != nil {
		return nil, refusal(err)
	}
	if len(change.Moves) > 0 && !s.can.moves {
		return nil, refusal(errors.New("this name is that of a file or a folder, and the editor can't move those"))
	}
	return s.editOf(all, change), nil
}

func (s *server) WillRenameFiles(
	_ context.Context, params *protocol.RenameFilesParams,
) (*protocol.WorkspaceEdit, error) {
	var moves []ide.Move
	for _, file := range params.Files {
		move := ide.Move{From: pathOf(uri.URI(file.OldURI)), To: pathOf(uri.URI(file.NewURI))}
		if move.From != "" && move.To != "" {
			moves = append(moves, move)
		}
	}
	all, change, err := s.changeFromDisk(func(all *corpus) (*ide.Change, error) { return all.Moved(moves) })
	if err != nil {
		s.warn("not all that points to what was moved has followed it: " + err.Error())
	}
	if len(change.Files) == 0 {
		return nil, nil
	}
	return s.editOf(all, change), nil
}

// changeFromDisk works a change out again if it may rest on a text that has changed unnoticed, as
// one may just after a checkout or another rename. An edit to such a text would damage it.
func (s *server) changeFromDisk(workOut func(*corpus) (*ide.Change, error)) (*corpus, *ide.Change, error) {
	all := s.corpus()
	change, err := workOut(all)
	if err == nil && all.isCurrent(change) {
		return all, change, nil
	}
	s.lookAgain()
	all = s.corpus()
	change, err = workOut(all)
	return all, change, err
}

func (c *corpus) isCurrent(change *ide.Change) bool {
	hasChanged := make([]bool, len(change.Files))
	host.InParallel(len(change.Files), func(i int) {
		d := change.Files[i].In
		hasChanged[i] = c.tabOn(d) == nil && !isOnDisk(d.Path, d.Text)
	})
	hasGone := func(move ide.Move) bool { return !host.Exists(move.From) }
	return !slices.Contains(hasChanged, true) && !slices.ContainsFunc(change.Moves, hasGone)
}

func isOnDisk(path, text string) bool {
	saved, err := host.ReadFile(path, int64(len(text)))
	return err == nil && saved == text
}

func (s *server) editOf(all *corpus, change *ide.Change) *protocol.WorkspaceEdit {
	edit := &protocol.WorkspaceEdit{}
	for _, file := range change.Files {
		s.addEdits(edit, all.place(file.In), file.Edits)
	}
	for _, move := range change.Moves {
		addMove(edit, move)
	}
	return edit
}

// refusal is an answer that editors show to the user.
func refusal(why error) error {
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), source.Printable(why.Error()))
}

func (s *server) DocumentLink(_ context.Context, params *protocol.DocumentLinkParams) ([]protocol.DocumentLink, error) {
	v := s.viewOf(params.TextDocument.URI)
	if v == nil {
		return nil, nil
	}
	var links []protocol.DocumentLink
	for _, link := range v.Links() {
		links = append(links, protocol.DocumentLink{Range: v.rangeOf(link.Span), Target: new(s.uriOf(link.Target))})
	}
	return links, nil
}
