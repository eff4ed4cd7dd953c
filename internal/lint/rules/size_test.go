package rules_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// crowds are files with one part, which takes a number, repeated many times.
var crowds = []struct {
	name             string
	kind             *catalog.Kind
	head, part, tail string
}{
	{"keys", catalog.Agent, agentHead, "key %d: 1\n", "---\n"},
	{"events", catalog.Agent, agentHead + "hooks:\n", "  Event%d: []\n", "---\n"},
	{"patterns", catalog.Agent, agentHead + "tools: ", "Bash(%d), ", "Bash\n---\n"},
	{"escapes", catalog.Agent, agentHead + `tools: "`, `\x41%d, `, "\"\n---\n"},
	{"items", catalog.Agent, agentHead + "tools: [", "%d, ", "]\n---\n"},
	{"denied", catalog.Agent, agentHead + "tools: &all [", "mcp__s%d, ", "]\ndisallowedTools: *all\n---\n"},
	{"definitions", catalog.AgentsJSON, "{", `"a%d": {"description": "d", "prompt": "", "maxturns": 3}, `, `"z": {"description": "d", "prompt": ""}}`},
	{"json-keys", catalog.AgentsJSON, `{"a": {`, `"key%d": 1, `, `"description": "d", "prompt": ""}}`},
	{"variables", catalog.Settings, `{"env": {`, `"CLAUDE_AUTOCOMPACT_%d": "1", `, `"A": "1"}}`},
	{"config", catalog.Config, "{", "key%d: 1, ", "}"},
}

const agentHead = "---\nname: a\ndescription: Works\n"

func repeated(part string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, part, i)
	}
	return text.String()
}

// checkAndFix uses a client with no limit on the size of frontmatter.
func checkAndFix(tb testing.TB, kind *catalog.Kind, text string) (fixed string) {
	const version = catalog.FrontmatterSizeLimited - 1
	snapshot := project.Open(host.Host{}, tb.TempDir())
	checker := rules.NewChecker(snapshot, &config.Config{}, config.Target{Low: version, High: version})
	path := filepath.Join(snapshot.Root, "a.md")
	return fixAll(checker, &project.File{Path: path, Kind: kind, Text: text})
}

// BenchmarkCrowdedFile reports how much longer ten times the parts take: about 10, where quadratic work gives 100.
func BenchmarkCrowdedFile(b *testing.B) {
	for _, crowd := range crowds {
		b.Run(crowd.name, func(b *testing.B) {
			var took [2]time.Duration
			for b.Loop() {
				for i, count := range []int{3000, 30_000} {
					text, start := crowd.head+repeated(crowd.part, count)+crowd.tail, time.Now()
					checkAndFix(b, crowd.kind, text)
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "x-tenth")
		})
	}
}

func TestFixAllIsWholeOrNothing(t *testing.T) {
	// A long prompt leaves four rounds, each of which removes four commas.
	file := func(commas int) string {
		return "{" + repeated(`"a%d": {"description": "d", "prompt": "",}, `, commas) + `"z": {"description": "d", "prompt": "` + strings.Repeat("x", 600_000) + `"}}`
	}
	if few := file(16); checkAndFix(t, catalog.AgentsJSON, few) != strings.ReplaceAll(few, ",}", "}") {
		t.Error("a few mistakes were not all fixed")
	}
	if many := file(17); checkAndFix(t, catalog.AgentsJSON, many) != many {
		t.Error("a file was fixed in part, so a second run would change it again")
	}
}
