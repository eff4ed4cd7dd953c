package ide

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

var codeSpan = regexp.MustCompile("`[^`\n]+`")

// Whatever the text, answers stay within it, and editors reject none of them.
func FuzzCursor(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if at := marker.FindIndex(file.Data); at != nil {
				f.Add(marker.ReplaceAllString(string(file.Data), ""), uint(at[0]))
			}
		}
	}
	snapshot := project.Open(host.Host{}, f.TempDir())
	f.Fuzz(func(t *testing.T, text string, cursor uint) {
		offset := int(cursor % uint(len(text)+1))
		for _, kind := range catalog.Kinds {
			d := &Document{
				File:     project.File{Path: filepath.Join(snapshot.Root, "a"), Kind: kind, Text: text},
				Snapshot: snapshot, Target: config.Target{Low: testedClient, High: testedClient},
			}
			expectEditsAtCursor(t, d, offset)
			expectInertHover(t, d, offset)
			expectNestedSymbols(t, d)
		}
	})
}

func expectEditsAtCursor(t *testing.T, d *Document, offset int) {
	for _, completion := range d.Complete(offset) {
		span := completion.Edit.Span
		if !span.Touches(offset) || strings.ContainsAny(span.In(d.Text), "\r\n") {
			t.Fatalf("an edit of %v for a cursor at %d", span, offset)
		}
	}
}

func expectInertHover(t *testing.T, d *Document, offset int) {
	hover := d.Hover(offset)
	if hover == nil {
		return
	}
	if !hover.Span.Touches(offset) || hover.Span.End > len(d.Text) {
		t.Fatalf("a hover on %v for a cursor at %d", hover.Span, offset)
	}
	if strings.ContainsAny(codeSpan.ReplaceAllString(hover.Text, ""), "`<\r\x1b") {
		t.Fatalf("text broke out of %q", hover.Text)
	}
}

func expectNestedSymbols(t *testing.T, d *Document) {
	for _, agent := range d.Symbols() {
		for _, symbol := range append(agent.Keys, agent) {
			isNested := within(symbol.Span, symbol.NameSpan) && within(agent.Span, symbol.Span)
			if !isNested || strings.TrimSpace(symbol.Name) == "" {
				t.Fatalf("symbol %+v in %v", symbol, agent.Span)
			}
		}
	}
}

func within(outer, inner source.Span) bool {
	return outer.Touches(inner.Start) && outer.Touches(inner.End)
}
