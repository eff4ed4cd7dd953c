package undo

import (
	"fmt"
	"hash/maphash"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// none stands where the number of a line would.
const none = -1

// role is what a line is to the copy.
type role uint8

const (
	dropped     role = iota // Bookkeeping that is the old session's alone, or a subagent's record.
	damaged                 // It is not a JSON object.
	message                 // Part of the tree of the conversation.
	strange                 // Part of that tree, in a form that we don't know.
	bookkeeping             // It is copied if it comes before the compaction.
	lasting                 // It is copied wherever it stands.
)

// roles has the types of record that a copy gets, which are much the same as those of /branch.
var roles = map[string]role{
	"user":       message,
	"assistant":  message,
	"system":     message,
	"attachment": message,
	"progress":   message,

	"content-replacement":   bookkeeping,
	"file-history-snapshot": bookkeeping,
	"file-history-delta":    bookkeeping,
	"agent-setting":         bookkeeping,
	"mode":                  bookkeeping,
	"memory-mode":           bookkeeping,
	"atis-latch":            bookkeeping,

	// These restrict a session, or say where it lives now.
	"history-suppression": lasting,
	"isolation-latch":     lasting,
	"ended-by-model":      lasting,
	"relocated":           lasting,
}

// node is what is kept in memory of a line.
type node struct {
	id       uint64 // A hash of its UUID.
	parent   int32
	role     role
	kind     transcript.Kind
	fromUser bool
	adopted  bool // Its parent is not the one that it names.
}

// isPrompt reports whether the user began a turn with it.
func (n node) isPrompt() bool { return n.kind == transcript.Prompt && n.fromUser }

// canBeRewound reports whether /rewind may have gone back to before it.
func (n node) canBeRewound() bool {
	return n.isPrompt() || n.kind == transcript.Shell || n.kind == transcript.Boundary
}

// boundary is a compaction.
type boundary struct {
	transcript.Record
	line               int32
	before             int32 // The last record of the conversation that it summarised, if the file has that.
	keptFrom, keptUpTo int32 // The records before it that stayed in the conversation.
	keptIDs            []uint64
}

// index is the tree of a transcript's records. Each parent comes before its children.
type index struct {
	*lineFile
	nodes      []node // One for each line.
	boundaries []boundary
	byID       map[uint64]int32 // The client sometimes writes a record again, so this has the latest.
	missing    map[int32]uint64 // The parents that lines name, and that had not come by then.
	last       int32            // The last message.
	hasPrompt  bool
	leaf       int32 // The one that the conversation goes on from.
	title      string
	folder     string // From which the client finds the transcript.
	decoder    *transcript.Decoder
}

// links are the members of a record that the transcript package doesn't give.
type links struct {
	Type          string         `json:"type"`
	UUID          string         `json:"uuid"`
	Parent        jsontext.Value `json:"parentUuid"`
	LogicalParent string         `json:"logicalParentUuid"`
	Sidechain     bool           `json:"isSidechain"`
	Version       string         `json:"version"`
	Dir           string         `json:"cwd"`
	Relocated     string         `json:"relocatedCwd"`
	AITitle       string         `json:"aiTitle"`
	Compaction    *struct {
		Segment struct {
			Anchor string `json:"anchorUuid"`
			Head   string `json:"headUuid"`
			Tail   string `json:"tailUuid"`
		} `json:"preservedSegment"`
		List struct {
			Anchor string   `json:"anchorUuid"`
			UUIDs  []string `json:"uuids"`
		} `json:"preservedMessages"`
	} `json:"compactMetadata"`
}

var seed = maphash.MakeSeed()

func idOf(uuid string) uint64 { return maphash.String(seed, uuid) }

func unknownFormat(cause string) error {
	return fmt.Errorf("%w: %s", ErrUnknownFormat, cause)
}

func readIndex(path string) (*index, error) {
	file, err := openLines(path)
	if err != nil {
		return nil, err
	}
	x, err := indexLines(file)
	if err == nil && x.putParentsFirst() {
		x, err = indexLines(file)
	}
	if err != nil {
		_ = file.Close()
	}
	return x, err
}

func indexLines(file *lineFile) (*index, error) {
	x := &index{
		lineFile: file,
		nodes:    make([]node, len(file.places)),
		byID:     map[uint64]int32{},
		missing:  map[int32]uint64{},
		last:     none,
		leaf:     none,
		decoder:  transcript.NewDecoder(),
	}
	for number := range int32(len(x.nodes)) {
		text, err := x.line(number)
		if err != nil {
			return nil, err
		}
		x.take(number, text)
	}
	return x, nil
}

func (x *index) find(uuid string) int32 {
	number, found := x.byID[idOf(uuid)]
	if !found {
		return none
	}
	return number
}

func (x *index) take(number int32, text []byte) {
	n := &x.nodes[number]
	n.parent = none
	var l links
	err := json.Unmarshal(text, &l, jsontree.AsJavaScript...)
	if len(text) == 0 || l.Sidechain {
		return
	}
	if err != nil && !jsontext.Value(text).IsValid(jsontree.AsJavaScript...) {
		n.role = damaged
		return
	}
	record, _ := x.decoder.Decode(text)
	x.takeNames(l, record)
	n.role = roles[l.Type]
	if n.role != message && (l.UUID == "" || l.Parent == nil) {
		return
	}

	knownRelease := l.Version == "" || strings.HasPrefix(l.Version, "2.")
	if err != nil || n.role != message || l.UUID == "" || l.Parent == nil || !knownRelease {
		n.role = strange
	}
	n.id = idOf(l.UUID)
	n.kind = record.Kind
	n.fromUser = record.FromUser || isQueuedPrompt(text)
	x.link(number, l)
	if record.Kind == transcript.Boundary {
		x.takeBoundary(number, l, record)
	}
	x.hasPrompt = x.hasPrompt || n.kind == transcript.Prompt
	x.byID[n.id] = number
	x.last = number
	x.leaf = number
}

func (x *index) takeNames(l links, record transcript.Record) {
	switch {
	case record.Kind == transcript.Renamed:
		x.title = record.Name
	case record.Kind == transcript.Rewind:
		x.leaf = x.find(record.Parent)
	case l.AITitle != "" && x.title == "":
		x.title = l.AITitle
	case l.Relocated != "":
		x.folder = l.Relocated
	case l.Dir == "" || l.Dir == x.folder:
	case x.folder == "", x.isNamedAfter(l.Dir) && !x.isNamedAfter(x.folder):
		x.folder = l.Dir
	}
}

// link hangs a record whose parent was never written on the one before it.
func (x *index) link(number int32, l links) {
	n := &x.nodes[number]
	parent, _ := jsontext.AppendUnquote(nil, l.Parent) // Empty for null.
	if len(parent) == 0 {
		return
	}
	n.parent = x.find(string(parent))
	if n.parent == none {
		n.parent = x.last
		n.adopted = true
		x.missing[number] = idOf(string(parent))
	}
}

func (x *index) takeBoundary(number int32, l links, record transcript.Record) {
	b := boundary{Record: record, line: number, before: x.last, keptFrom: none, keptUpTo: none}
	if l.Compaction == nil {
		x.nodes[number].role = strange
		x.boundaries = append(x.boundaries, b)
		return
	}
	segment := l.Compaction.Segment
	list := l.Compaction.List
	for _, uuid := range slices.Concat(list.UUIDs, []string{segment.Head, segment.Tail}) {
		b.keptIDs = append(b.keptIDs, idOf(uuid))
		kept := x.find(uuid)
		if kept != none && (b.keptFrom == none || kept < b.keptFrom) {
			b.keptFrom = kept
		}
		b.keptUpTo = max(b.keptUpTo, kept)
	}

	// "Summarize from here" keeps the start of the conversation, and names the end of that as its parent.
	keepsStart := list.Anchor == l.UUID || segment.Anchor == l.UUID
	// "Summarize up to here" names the end of what it summarised, and keeps what came after that.
	end := max(x.find(l.LogicalParent), x.nodes[number].parent, b.keptUpTo)
	if end != none && !keepsStart {
		b.before = end
	}
	// A copy that starts at its compaction can still have an attachment before it. And /branch
	// leaves out what "Summarize from here" summarised.
	if !x.hasPrompt || (keepsStart && x.last == end) {
		b.before = none
	}
	x.boundaries = append(x.boundaries, b)
}

// isNamedAfter reports whether the transcript lies in the folder that the client keeps for dir.
func (x *index) isNamedAfter(dir string) bool {
	const longest = 200 // A longer name is cut, and gets a hash.
	name := filepath.Base(filepath.Dir(x.Name()))
	return name[:min(len(name), longest)] == transcript.FolderName(dir)
}

func atLine(number int32) string { return "line " + source.Thousands(int(number)+1) }
