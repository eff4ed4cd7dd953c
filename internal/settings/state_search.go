package settings

import (
	"bytes"
	"io"
	"strings"

	"github.com/cc-ls/cc-ls/internal/catalog"
)

// mentionsSetting reports whether a part of the state file is worth decoding.
func mentionsSetting(part *io.SectionReader) bool {
	const overlap = 256 // Longer than any name.
	// Each fresh page of memory delays the status line, and so does each read.
	buffer := make([]byte, min(max(part.Size()/64, 8<<10), 64<<10))
	for at := int64(0); ; at += int64(len(buffer) - overlap) {
		n, err := part.ReadAt(buffer, at)
		if mentionsOff(buffer[:n]) || mentionsVariable(buffer[:n]) {
			return true
		}
		if err != nil {
			return false
		}
	}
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
