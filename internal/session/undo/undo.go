// Package undo copies a conversation, as it was before its last compaction, into a new session.
// It never changes the original.
//
// A transcript is a tree of records that is only ever added to, so it still has all that a
// compaction dropped. The copy has the records of the live branch in their own order and form,
// which leaves it to the client to put them together as it did before.
package undo

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// Why a conversation can't be copied.
var (
	ErrNoCompaction  = errors.New("it has no compaction to undo")
	ErrNoHistory     = errors.New("it is a copy that lacks what was compacted, and the original is gone")
	ErrUnknownFormat = errors.New("its transcript has a form that this cc-ls doesn't know")
)

// Plan is a copy that is not yet written. It must be closed.
type Plan struct {
	Compaction transcript.Record // Zero when the whole conversation is copied.
	Title      string            // Of the original, if it has one.
	Folder     string            // Where to resume it.
	Lacks      []string          // The start of each prompt or command that the copy doesn't have.
	LacksReply bool

	original string // The path of the session that was asked for.
	source   *index // The transcript that has its past.
	live     []bool
	leaf     int32
}

// Close closes the transcript.
func (p *Plan) Close() { _ = p.source.Close() }

// BeforeCompaction plans a copy of the conversation at path as it was before its last compaction.
func BeforeCompaction(path string) (*Plan, error) { return plan(path, (*Plan).cutAtCompaction) }

// Whole plans a copy of all of the conversation at path, for one whose summary is yet to be applied.
func Whole(path string) (*Plan, error) {
	return plan(path, func(p *Plan) error { return p.cutAt(p.source.leaf) })
}

func plan(path string, cut func(*Plan) error) (*Plan, error) {
	x, err := readIndex(path)
	if err != nil {
		return nil, err
	}
	p := &Plan{Title: x.title, Folder: x.folder, original: path, source: x}
	if err := cut(p); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Plan) cutAt(leaf int32) (err error) {
	p.leaf = leaf
	p.live, err = p.source.live(leaf)
	if err == nil && !p.hasReply() {
		return unknownFormat("no reply leads up to the compaction")
	}
	return err
}

func (p *Plan) hasReply() bool {
	for at, n := range p.source.nodes {
		if p.live[at] && n.kind == transcript.Reply {
			return true
		}
	}
	return false
}

func (p *Plan) cutAtCompaction() error {
	own := p.source
	b, err := own.compactionToUndo()
	if err != nil {
		return err
	}
	p.Compaction = b.Record
	since := own.said(own.leaf, b.line)
	p.LacksReply = own.hasReplySince(b)
	if b.before == none {
		source, found := findPast(own, b)
		if found == nil {
			return ErrNoHistory
		}
		defer own.Close()
		p.source = source
		b = found
	}
	leaf := p.source.leafBefore(b)
	if err := p.cutAt(p.source.withoutUnanswered(leaf)); err != nil {
		return err
	}

	told := map[uint64]bool{}
	for at, n := range p.source.nodes {
		if p.live[at] && n.fromUser {
			told[n.id] = true
		}
	}
	p.noteLacks(p.source, p.source.said(leaf, p.leaf), told)
	p.noteLacks(own, since, told)
	return nil
}

func (x *index) compactionToUndo() (*boundary, error) {
	b := x.lastCompaction()
	if b != nil {
		return b, x.checkLink(b.line, b.line)
	}
	// Where the records aren't linked as we know them, there is no telling what is live.
	at := slices.IndexFunc(x.nodes, func(n node) bool { return n.role == strange })
	if at >= 0 {
		return nil, unknownFormat("see " + atLine(int32(at)))
	}
	if x.last == none && len(x.buffer) > 0 {
		return nil, unknownFormat("it has no prompt or reply that can be read")
	}
	return nil, ErrNoCompaction
}

// findPast looks for the transcript in which a compaction happened. ← and --fork-session copy only what follows it.
func findPast(own *index, copied *boundary) (*index, *boundary) {
	project := filepath.Dir(own.Name())
	// It is usually near. But a session can be resumed from another folder, and /cd moves a transcript.
	isNear := func(path string) bool { return filepath.Dir(path) == project }
	far := slices.DeleteFunc(transcript.InAll(filepath.Dir(project)), isNear)
	for _, path := range slices.Concat(transcript.In(project), far) {
		if path == own.Name() || !mentions(path, copied.UUID) {
			continue
		}
		x, err := readIndex(path)
		if err != nil {
			continue
		}
		for i, b := range x.boundaries {
			if b.UUID == copied.UUID && b.before != none {
				return x, &x.boundaries[i]
			}
		}
		_ = x.Close()
	}
	return nil, nil
}

// mentions is quicker than an index, and a project can have gigabytes of transcripts.
func mentions(path, uuid string) bool {
	file, _, err := host.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	buffer := make([]byte, 256<<10)
	for offset := int64(0); ; offset += int64(len(buffer) - len(uuid)) {
		n, err := file.ReadAt(buffer, offset)
		found := bytes.Contains(buffer[:n], []byte(uuid))
		if found || err != nil || len(uuid) >= len(buffer) {
			return found
		}
	}
}
