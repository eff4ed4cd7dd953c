package settings

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/compaction"
	"github.com/cc-ls/cc-ls/internal/host"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/source"
)

const maxStateBytes = 256 << 20

// stateSettings returns the settings that count in .claude.json. The client keeps its history
// there too, so the file can be megabytes: it is decoded only when a search finds a reason.
func stateSettings(h host.Host, v catalog.Version) []compaction.Setting {
	dir := h.Home()
	if h.Getenv("CLAUDE_CONFIG_DIR") != "" {
		dir = h.ConfigDir()
	}
	path := filepath.Join(dir, ".claude.json")
	if dir == "" || !fileMentionsSetting(path) {
		return nil
	}
	text, err := host.ReadFile(path, maxStateBytes)
	if err != nil {
		return nil
	}
	return Layer{File: &File{Text: text, Root: stateMembers(text), version: v}, Path: path}.settings()
}

func fileMentionsSetting(path string) bool {
	const overlap = 256 // Longer than any name.
	file, size, err := host.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	// Each fresh page of memory delays the status line, and so does each read.
	buffer := make([]byte, min(max(size/64, 8<<10), 64<<10))
	for at := int64(0); at < size; at += int64(len(buffer) - overlap) {
		n, err := file.ReadAt(buffer, at)
		if mentionsOff(buffer[:n]) || mentionsVariable(buffer[:n]) {
			return true
		}
		if err != nil {
			break
		}
	}
	return false
}

// mentionsOff looks for autoCompactEnabled: false. As the lowest layer, true changes nothing.
func mentionsOff(text []byte) bool {
	// A search is fastest from a rare first letter.
	needle := []byte(strings.TrimPrefix(catalog.KeyAutoCompact, "auto") + `"`)
	for {
		var found bool
		if _, text, found = bytes.Cut(text, needle); !found {
			return false
		}
		if bytes.HasPrefix(bytes.TrimLeft(text, ": \t\r\n"), []byte("false")) {
			return true
		}
	}
}

// mentionsVariable looks for a known variable as a key. "env" itself is too common, since every
// MCP server has one.
func mentionsVariable(text []byte) bool {
	inName := func(c byte) bool { return c == '_' || ('A' <= c && c <= 'Z') || ('0' <= c && c <= '9') }
	for {
		start := bytes.IndexByte(text, '_')
		if start < 0 {
			return false
		}
		end := start
		for start > 0 && inName(text[start-1]) {
			start--
		}
		for end < len(text) && inName(text[end]) {
			end++
		}
		if end < len(text) && text[end] == '"' && catalog.FindVariable(string(text[start:end])) != nil {
			return true
		}
		text = text[end:]
	}
}

// stateMembers returns the top-level members that are settings, and passes over the rest
// without building them. It returns nil for a broken file.
func stateMembers(text string) *jsontree.Value {
	body := strings.TrimPrefix(text, source.BOM)
	in := jsontext.NewDecoder(strings.NewReader(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	offset := func() int { return len(text) - len(body) + int(in.InputOffset()) }
	if token, err := in.ReadToken(); err != nil || token.Kind() != '{' {
		return nil
	}
	var wanted []source.Span
	for in.PeekKind() != '}' {
		start := offset()
		token, err := in.ReadToken()
		if err != nil {
			return nil
		}
		key := token.String()
		if in.SkipValue() != nil {
			return nil
		}
		if key == catalog.KeyAutoCompact || key == catalog.KeyEnv {
			wanted = append(wanted, source.Span{Start: start + strings.IndexByte(text[start:], '"'), End: offset()})
		}
	}
	root := &jsontree.Value{Kind: jsontree.Object}
	for _, span := range wanted {
		if object, err := jsontree.Parse("{" + span.In(text) + "}"); err == nil {
			shift(object, span.Start-len("{"))
			root.Members = append(root.Members, object.Members...)
		}
	}
	return root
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
