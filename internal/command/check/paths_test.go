package check

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

func TestExpandDoesWhatAShellWould(t *testing.T) {
	h := host.Host{Dir: filepath.Join(t.TempDir(), "[app]")}
	for _, name := range []string{"one/a.md", "one/[b].md", "one/c.txt", "two/d.md"} {
		if err := os.MkdirAll(filepath.Dir(h.Abs(name)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(h.Abs(name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for pattern, want := range map[string]string{
		"one/*.md": "one/[b].md one/a.md", "*/?.md": "one/a.md two/d.md", "one/[b]*": "one/[b].md", "one/*.json": "one/*.json", "-": "-",
	} {
		var got []string
		for _, path := range expand(h, filepath.FromSlash(pattern)) {
			got = append(got, h.Rel(h.Abs(path)))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", pattern, got, want)
		}
	}
}
