package markdown_test

import (
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/markdown"
)

const head = "---\nname: a\ndescription: Works\n"

// The releases are written out, so that a boundary that moves in the catalog fails here.
func TestFirstReleaseThatSkipsAFile(t *testing.T) {
	for release, text := range map[string]string{
		"2.1.218": "---\nname: team:a\ndescription: Works\n---\n",
		"2.1.257": head + "hooks: []\n---\n",
		"2.1.292": "---\nname: " + strings.Repeat("a", 257) + "\ndescription: Works\n---\n",
		"2.1.332": head + "hooks: {PreSkillShellCommand: true}\n---\n",
		"2.1.340": head + "notes: " + strings.Repeat("a", 65_536) + "\n---\n",
	} {
		first, _ := catalog.ParseVersion(release)
		if before, from := markdown.Read(catalog.Agent, text, first-1), markdown.Read(catalog.Agent, text, first); !before.Loads || from.Loads {
			t.Errorf("loads is %v before %s and %v from it: %.60q", before.Loads, release, from.Loads, text)
		}
	}
}

func TestHowDeepStrayHooksAreFound(t *testing.T) {
	for lines, loads := range map[string]bool{
		"x: {a: {b: {c: {PreToolUse: true}}}}":                    false,
		"x: {a: {b: {c: {d: {PreToolUse: true}}}}}":               true,
		"hooks: {Stop: [{a: {b: {c: {PreToolUse: true}}}}]}":      false,
		"hooks: {Stop: [{a: {b: {c: {d: {PreToolUse: true}}}}}]}": true,
	} {
		if got := markdown.Read(catalog.Agent, head+lines+"\n---\n", catalog.Newest).Loads; got != loads {
			t.Errorf("%s: loads is %v", lines, got)
		}
	}
}

func TestColonsAreAllThatNormaliseToOne(t *testing.T) {
	for r := range rune(0x20000) {
		if want := strings.Contains(norm.NFKC.String(string(r)), ":"); strings.ContainsRune(document.Colons, r) != want {
			t.Errorf("%U holds a colon: %v", r, want)
		}
	}
}
