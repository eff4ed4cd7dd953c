package settings

import (
	"bytes"
	"io"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// rareLetter is in the name of every setting that the state file can hold, and in little else there.
const rareLetter = "E"

// mentionsSetting reports whether a part of the state file is worth decoding.
func mentionsSetting(part *io.SectionReader) bool {
	const overlap = 256 // Longer than any name.
	// Each fresh page of memory delays the status line, and so does each read.
	buffer := make([]byte, min(max(part.Size()/64, 8<<10), 64<<10))
	for at := int64(0); ; at += int64(len(buffer) - overlap) {
		n, err := part.ReadAt(buffer, at)
		if hasSetting(buffer[:n]) {
			return true
		}
		if err != nil {
			return false
		}
	}
}

// hasSetting looks for a known variable as a key, and for autoCompactEnabled: false. "env" itself
// is too common, since every MCP server has one. As the lowest layer, true changes nothing.
func hasSetting(text []byte) bool {
	inName := func(c byte) bool { return c == '_' || ('A' <= c && c <= 'Z') || ('0' <= c && c <= '9') }
	beforeLetter, afterLetter, _ := strings.Cut(catalog.KeyAutoCompact+`"`, rareLetter)
	for {
		start := bytes.IndexByte(text, rareLetter[0])
		if start < 0 {
			return false
		}
		end := start + 1
		if value, found := bytes.CutPrefix(text[end:], []byte(afterLetter)); found && bytes.HasSuffix(text[:start], []byte(beforeLetter)) {
			if bytes.HasPrefix(bytes.TrimLeft(value, ": \t\r\n"), []byte("false")) {
				return true
			}
		}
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
