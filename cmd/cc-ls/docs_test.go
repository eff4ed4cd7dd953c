package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	link         = regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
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
			for _, target := range link.FindAllSubmatch(text, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(target[1]))); err != nil {
					t.Error(err)
				}
			}
			project, home := copyExamples(t), t.TempDir()
			if strings.Contains(string(text), "$ cc-ls sessions") {
				if err := openExampleSessions(home, t.Cleanup); err != nil {
					t.Fatal(err)
				}
			}
			for _, block := range consoleBlock.FindAllSubmatch(text, -1) {
				for _, example := range prompt.Split(string(block[1]), -1)[1:] {
					line, shown, _ := strings.Cut(example, "\n")
					command := exec.Command("sh", "-c", line)
					command.Dir, command.Env = project, []string{"PATH=" + bin, "HOME=" + home, "NO_COLOR=1", "TZ=UTC"}
					output, _ := command.CombinedOutput() // Many examples show a failing check.
					pattern := strings.ReplaceAll(regexp.QuoteMeta("\n"+shown), "\n"+`\.\.\.`+"\n", `\n(?:.*\n)*`)
					if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString("\n" + string(output)) {
						t.Errorf("$ %s\nprints:\n%s\nbut the page shows:\n%s", line, output, shown)
					}
				}
			}
		})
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
