package settings

import (
	"iter"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

var lastServersRead lastRead[map[string][]jsontree.Member]

// StateServers returns the MCP servers in the state file, without their values, by project folder.
// Those for every project are under "".
func StateServers(path string) map[string][]jsontree.Member {
	return lastServersRead.of(path, func() map[string][]jsontree.Member {
		text, _ := host.ReadFile(path, maxStateBytes) // What can't be read has none.
		return serversIn(text)
	})
}

// serversIn builds no tree, which would take ten times the memory of the text.
func serversIn(text string) map[string][]jsontree.Member {
	body := strings.TrimPrefix(text, source.BOM)
	in := jsontext.NewDecoder(strings.NewReader(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	servers := map[string][]jsontree.Member{}
	take := func(folder string) {
		for name, span := range keysOf(in, len(text)-len(body)) {
			servers[folder] = append(servers[folder], jsontree.Member{Key: name, KeySpan: span})
		}
	}
	for key := range keysOf(in, 0) {
		switch key {
		case "mcpServers":
			take("")
		case "projects":
			for folder := range keysOf(in, 0) {
				for key := range keysOf(in, 0) {
					if key == "mcpServers" {
						take(folder)
					}
				}
			}
		}
	}
	return servers
}

// keysOf gives the keys of the next value, if that is an object, up to any bad syntax. It skips
// each value that the caller leaves unread.
func keysOf(in *jsontext.Decoder, shift int) iter.Seq2[string, source.Span] {
	return func(yield func(string, source.Span) bool) {
		if in.PeekKind() != '{' {
			return
		}
		_, _ = in.ReadToken()
		for in.PeekKind() == '"' {
			quoted, err := in.ReadValue()
			end := int(in.InputOffset())
			key, _ := jsontext.AppendUnquote(nil, quoted) // Bad UTF-8 is replaced.
			if err != nil || !yield(string(key), source.Span{Start: shift + end - len(quoted), End: shift + end}) {
				return
			}
			if int(in.InputOffset()) == end && in.SkipValue() != nil {
				return
			}
		}
		_, _ = in.ReadToken() // The closing brace.
	}
}
