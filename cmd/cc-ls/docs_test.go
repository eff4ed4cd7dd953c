package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/session/holds"
)

var (
	readsTheClock = regexp.MustCompile(`^cc-ls (sessions|hold|undo)\b`)
	consoleBlock  = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	prompt        = regexp.MustCompile(`(?m)^\$ `)
	link          = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading       = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation   = regexp.MustCompile(`[^\w -]`)
)

// TestDocs runs the commands of each console block, page by page, in a copy of examples/project.
// In the output that a page shows, a line "..." stands for any lines.
func TestDocs(t *testing.T) {
	bin := buildPrograms(t)
	top, _ := filepath.Glob("../../*.md")
	forUsers, _ := filepath.Glob("../../docs/*.md")
	forDevelopers, _ := filepath.Glob("../../docs/dev/*.md")
	for _, page := range slices.Concat(top, forUsers, forDevelopers) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			checkLinks(t, page, string(text))
			project := copyExamples(t)
			env := environmentFor(t, string(text), bin)
			for _, block := range consoleBlock.FindAllSubmatch(text, -1) {
				for _, example := range prompt.Split(string(block[1]), -1)[1:] {
					runExample(t, example, project, env)
				}
			}
		})
	}
}

// environmentFor gives a page a home folder, with the sessions or transcripts that its examples read.
func environmentFor(t *testing.T, page, bin string) []string {
	t.Helper()
	home := t.TempDir()
	if strings.Contains(page, "$ cc-ls sessions") {
		if err := openExampleSessions(home, t.Cleanup); err != nil {
			t.Fatal(err)
		}
	}
	env := []string{"PATH=" + bin, "HOME=" + home, "NO_COLOR=1", "TZ=UTC"}
	if strings.Contains(page, "$ cc-ls history") {
		env = append(env, "CLAUDE_CONFIG_DIR=../transcripts")
	}
	return env
}

// runExample runs an example's first line, and requires the rest as its output.
func runExample(t *testing.T, example, dir string, env []string) {
	t.Helper()
	line, shown, _ := strings.Cut(example, "\n")
	command := exec.Command("sh", "-c", onFixedClock(line))
	command.Dir = dir
	command.Env = env
	output, _ := command.CombinedOutput() // Many examples show a failing check.
	pattern := strings.ReplaceAll(regexp.QuoteMeta("\n"+shown), "\n"+`\.\.\.`+"\n", `\n(?:.*\n)*`)
	if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString("\n" + string(output)) {
		t.Errorf("$ %s\nprints:\n%s\nbut the page shows:\n%s", line, output, shown)
	}
}

// onFixedClock runs a command at the time of the example payload, or of the example sessions.
func onFixedClock(line string) string {
	switch {
	case strings.HasPrefix(line, "cc-statusline"):
		return line + " --now 1798228294"
	case readsTheClock.MatchString(line):
		return line + " --now 1798251000"
	}
	return line
}

// checkLinks requires the file that each link names, and the heading too.
func checkLinks(t *testing.T, page, text string) {
	t.Helper()
	for _, found := range link.FindAllStringSubmatch(text, -1) {
		path, anchor := page, found[2]
		if found[1] != "" {
			path = filepath.Join(filepath.Dir(page), found[1])
		}
		headings := heading.FindAllStringSubmatch(readPage(t, path), -1)
		if anchor != "" && !slices.ContainsFunc(headings, func(h []string) bool {
			return anchor == strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-")
		}) {
			t.Errorf("%s has no heading for #%s", path, anchor)
		}
	}
}

func copyExamples(t *testing.T) (project string) {
	t.Helper()
	dir := t.TempDir()
	project = filepath.Join(dir, "project")
	if err := os.CopyFS(dir, os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(filepath.Join(project, "claude"), filepath.Join(project, ".claude")); err != nil {
		t.Fatal(err)
	}
	return project
}

func TestDocsHaveTheCatalogsFigures(t *testing.T) {
	known := fmt.Sprintf("Claude Code %s to %s", catalog.Oldest, catalog.Newest)
	idle := compaction.Config{Version: catalog.Newest}.IdleRule()
	for page, phrases := range map[string][]string{
		"README.md": {known},
		"docs/limits.md": {
			known,
			fmt.Sprintf("| %d MiB; Claude Code's is %d MiB", project.MaxFileBytes>>20, catalog.MaxAgentFileBytes>>20),
		},
		"docs/compaction.md": {
			fmt.Sprintf("window − %s for the reply − %s for the summary", tokens(catalog.MaxReplyReserve), tokens(catalog.SummaryReserve)),
			fmt.Sprintf("the %s default", tokens(catalog.TrialWindow)),
			fmt.Sprintf("%.0f minutes after the start", catalog.IdleDelay.Minutes()),
			fmt.Sprintf("has at least %s tokens", tokens(idle.Minimum)),
			fmt.Sprintf("from %s, in an editor", catalog.FirstDeferredIdleCompaction),
		},
		"docs/sessions.md": {fmt.Sprintf("%d pins, of %s bytes", holds.MaxPins, tokens(holds.MaxPinBytes))},
		"docs/loading.md":  {fmt.Sprintf("cut at %s characters", tokens(catalog.ListingMaxUnits))},
	} {
		text := strings.Join(strings.Fields(readPage(t, "../../"+page)), " ")
		for _, phrase := range phrases {
			if !strings.Contains(text, phrase) {
				t.Errorf("%s does not say %q", page, phrase)
			}
		}
	}
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
