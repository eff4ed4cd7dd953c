package settings

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

// The client keeps its history in the state file too, so that can be megabytes.
const (
	maxStateBytes   = 256 << 20
	smallStateBytes = 256 << 10
	stateEndBytes   = 4 << 10
)

// stateKeys are the members of the state file that are settings.
var stateKeys = [...]string{catalog.KeyAutoCompact, catalog.KeyEnv}

// StatePath returns the path of the client's state file, or "" when there is no home folder.
func StatePath(h host.Host) string {
	dir := h.Home()
	if h.Getenv("CLAUDE_CONFIG_DIR") != "" {
		dir = h.ConfigDir()
	}
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, ".claude.json")
}

// lastRead is what was made of the state file when it was last read. Every folder of a project shares that file.
type lastRead[T any] struct {
	sync.Mutex
	path  string
	info  fs.FileInfo
	found T
}

// of reads the file again only after a change.
func (last *lastRead[T]) of(path string, read func() T) (found T) {
	info, err := os.Stat(path)
	if err != nil {
		return found
	}
	last.Lock()
	defer last.Unlock()
	if last.path != path || !sameContent(last.info, info) {
		last.path, last.info, last.found = path, info, read()
	}
	return last.found
}

var lastSettingsRead lastRead[[]compaction.Setting]

// wholeState returns the settings in the state file.
func wholeState(path string) []compaction.Setting {
	return lastSettingsRead.of(path, func() []compaction.Setting { return readState(path, maxStateBytes) })
}

func sameContent(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// runningState is wholeState without every position, and so quicker. The client writes its settings
// first, and a tool that adds one puts it last, so the rest seldom needs decoding.
func runningState(path string) []compaction.Setting { return readState(path, smallStateBytes) }

// readState decodes the whole of a file of up to limit bytes. Of a larger one it decodes the two
// ends, unless a setting is mentioned between them.
func readState(path string, limit int64) []compaction.Setting {
	file, size, err := host.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	textIfMentioned := func(start, length int64) string {
		part := io.NewSectionReader(file, start, length)
		if !mentionsSetting(part) {
			return ""
		}
		var text strings.Builder
		text.Grow(int(length))
		_, _ = io.Copy(&text, part) // What is cut short does not parse.
		return text.String()
	}
	if size > limit {
		first, head := firstSettings(path, textIfMentioned(0, stateEndBytes))
		last, tail := lastSettings(path, textIfMentioned(size-stateEndBytes, stateEndBytes))
		if size > maxStateBytes || !mentionsSetting(io.NewSectionReader(file, int64(head), size-int64(head+tail))) {
			return append(last, first...) // The last duplicate wins.
		}
	}
	text := textIfMentioned(0, size)
	if found, length := firstSettings(path, text); length == len(text) {
		return found
	}
	return nil
}

// firstSettings returns the settings of the object that text starts with, as far as it is valid,
// and how far that is. It passes over the other members without building them.
func firstSettings(path, text string) (found []compaction.Setting, length int) {
	if text == "" {
		return nil, 0
	}
	body := strings.TrimPrefix(text, source.BOM)
	in := jsontext.NewDecoder(strings.NewReader(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	offset := func() int { return len(text) - len(body) + int(in.InputOffset()) }
	if token, err := in.ReadToken(); err != nil || token.Kind() != '{' {
		return nil, 0
	}
	root := &jsontree.Value{Kind: jsontree.Object}
	for in.PeekKind() == '"' {
		start := offset()
		token, err := in.ReadToken()
		wanted := err == nil && slices.Contains(stateKeys[:], token.String())
		if in.SkipValue() != nil {
			break
		}
		if length = offset(); wanted {
			root.Members = append(root.Members, membersAt(text, start+strings.IndexByte(text[start:], '"'), offset())...)
		}
	}
	if in.StackDepth() == 1 && strings.TrimSpace(text[offset():]) == "}" {
		length = len(text)
	}
	return Layer{File: &File{Document: &document.Document{Text: text, Root: root, Version: catalog.Newest}}, Path: path}.settings(), length
}

// lastSettings returns the settings of the object that text is the end of, and how much of text that
// accounts for. They have no position.
func lastSettings(path, text string) ([]compaction.Setting, int) {
	if text == "" {
		return nil, 0
	}
	members := lastMembers(text)
	found, length := firstSettings(path, "{"+members)
	if length <= len(members) {
		return nil, 0
	}
	for i := range found {
		found[i].Line, found[i].Span = 0, source.Span{}
	}
	return found, len(members)
}

// lastMembers returns the whole top-level members at the end of an object, with its closing brace.
func lastMembers(text string) string {
	start, depth, inString := len(text), 0, false
	for at := len(text) - 1; at >= 0; at-- {
		switch c := text[at]; {
		case c == '"':
			if backslashes := at - len(strings.TrimRight(text[:at], `\`)); backslashes%2 == 0 {
				inString = !inString
			}
		case inString:
		case c == '}', c == ']':
			depth++
		case c == '{', c == '[':
			depth--
		case c == ',' && depth == 1:
			start = at + 1
		}
	}
	return text[start:]
}

func membersAt(text string, start, end int) []jsontree.Member {
	object, err := jsontree.Parse("{" + text[start:end] + "}")
	if err != nil {
		return nil
	}
	shift(object, start-len("{"))
	return object.Members
}

func shift(object *jsontree.Value, by int) {
	for i := range object.Members {
		member := &object.Members[i]
		for _, span := range []*source.Span{&member.KeySpan, &member.Value.Span} {
			span.Start += by
			span.End += by
		}
		shift(member.Value, by)
	}
}
