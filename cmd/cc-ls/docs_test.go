package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	link         = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation  = regexp.MustCompile(`[^\w -]`)
)

// TestDocs runs the commands of each console block, page by page, in a copy of examples/project.
// In the output that a page shows, a line "..." stands for any lines.
func TestDocs(t *testing.T) {
	bin := buildPrograms(t)
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			checkLinks(t, page, string(text))
			project, home := copyExamples(t), t.TempDir()
			if strings.Contains(string(text), "$ cc-ls sessions") {
				if err := openExampleSessions(home, t.Cleanup); err != nil {
					t.Fatal(err)
				}
			}
			env := []string{"PATH=" + bin, "HOME=" + home, "NO_COLOR=1", "TZ=UTC"}
			for _, block := range consoleBlock.FindAllSubmatch(text, -1) {
				for _, example := range prompt.Split(string(block[1]), -1)[1:] {
					runExample(t, example, project, env)
				}
			}
		})
	}
}

// runExample runs an example's first line, and requires the rest as its output.
func runExample(t *testing.T, example, dir string, env []string) {
	t.Helper()
	line, shown, _ := strings.Cut(example, "\n")
	command := exec.Command("sh", "-c", line)
	command.Dir = dir
	command.Env = env
	output, _ := command.CombinedOutput() // Many examples show a failing check.
	pattern := strings.ReplaceAll(regexp.QuoteMeta("\n"+shown), "\n"+`\.\.\.`+"\n", `\n(?:.*\n)*`)
	if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString("\n" + string(output)) {
		t.Errorf("$ %s\nprints:\n%s\nbut the page shows:\n%s", line, output, shown)
	}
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
