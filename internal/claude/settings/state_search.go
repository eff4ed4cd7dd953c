package settings

// Decoding 5 MB of state takes several times as long as the rest of a status line's refresh, and a
// search of its bytes takes less than that rest. So a running session's settings are found by a
// search, which chooses the parts to decode. The client writes its settings near the start, and a
// tool that adds one puts it last.

import (
	"bytes"
	"io"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// stateMargin is longer than any setting with its value, and than the usual "env".
const stateMargin = 4 << 10

// searchState is stateSettings without the positions, and without proof that the whole file parses.
func searchState(path string) []compaction.Setting {
	file, size, err := host.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	var found []compaction.Setting
	// Each fresh page of memory delays the status line, and so does each read.
	buffer := make([]byte, min(max(size/64, 8<<10), 64<<10))
	end := mentionsEnd(file, min(size, maxStateBytes), buffer)
	if end > 0 && end > size-stateMargin {
		last, length := lastSettings(path, readPart(file, max(0, size-stateMargin), size))
		found = last
		end = mentionsEnd(file, size-length, buffer)
	}
	if end > 0 {
		first := decodeState(path, readPart(file, 0, min(size, end+stateMargin)))
		found = append(found, first.settings...)
	}
	for i := range found {
		found[i] = compaction.Setting{Name: found[i].Name, Value: found[i].Value, Path: path}
	}
	return found
}

// lastSettings returns the settings at the end of the file, and the length of the end that they are in.
// What follows a key is one whole object, less its opening brace, only if that key is a top-level one.
func lastSettings(path, end string) (found []compaction.Setting, length int64) {
	for at := range len(end) {
		rest := end[at:]
		startsWith := func(key string) bool { return strings.HasPrefix(rest, `"`+key+`"`) }
		if !startsWith(catalog.KeyEnv) && !startsWith(catalog.KeyAutoCompact) {
			continue
		}
		last := decodeState(path, "{"+rest)
		if last.whole {
			return last.settings, int64(len(rest))
		}
	}
	return nil, 0
}

func readPart(file io.ReaderAt, start, end int64) string {
	part := make([]byte, end-start)
	n, _ := file.ReadAt(part, start) // What is cut short does not parse.
	return string(part[:n])
}

// mentionsEnd returns where the last name of a setting before limit ends, or 0 if there is none.
func mentionsEnd(file io.ReaderAt, limit int64, buffer []byte) int64 {
	const overlap = 256 // Longer than any name.
	for end := limit; ; {
		start := max(0, end-int64(len(buffer)))
		n, _ := file.ReadAt(buffer[:end-start], start)
		mention := lastMention(buffer[:n])
		if mention > 0 || start == 0 {
			return start + int64(mention)
		}
		end = start + overlap
	}
}

// rareLetter is in the name of every setting that the state file can hold, and in little else there.
const rareLetter = 'E'

// lastMention looks for a known variable as a key, and for autoCompactEnabled: false. "env" itself
// is too common, since every MCP server has one. As the lowest layer, true changes nothing.
func lastMention(text []byte) (mentionEnd int) {
	for end := 0; ; {
		letter := bytes.IndexByte(text[end:], rareLetter)
		if letter < 0 {
			return mentionEnd
		}
		start := end + letter
		end = start
		for start > 0 && isInName(text[start-1]) {
			start--
		}
		for end < len(text) && isInName(text[end]) {
			end++
		}
		afterKey, isKey := bytes.CutPrefix(text[end:], []byte(`"`))
		if isKey && isSetting(string(text[start:end]), afterKey) {
			mentionEnd = end
		}
	}
}

func isSetting(name string, afterKey []byte) bool {
	if name == catalog.KeyAutoCompact {
		return bytes.HasPrefix(bytes.TrimLeft(afterKey, ": \t\r\n"), []byte("false"))
	}
	return catalog.FindVariable(name) != nil
}

func isInName(c byte) bool {
	return c == '_' || ('A' <= c && c <= 'Z') || ('a' <= c && c <= 'z') || ('0' <= c && c <= '9')
}
