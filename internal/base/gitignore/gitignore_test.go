package gitignore

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestAgreesWithGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	join := func(most int, between string, parts ...string) string {
		picked := make([]string, 1+random.IntN(most))
		for i := range picked {
			picked[i] = parts[random.IntN(len(parts))]
		}
		return strings.Join(picked, between)
	}
	starsInName := regexp.MustCompile(`([^/*\n])\*+`) // Releases of git differ on "a**/b".
	dir := t.TempDir()
	texts, paths := map[string]string{}, []string{}
	for i := range 600 {
		folder := fmt.Sprint(i)
		for range 3 {
			texts[folder] += join(1, "", "", "", "!", "/") +
				join(4, "", "a", "b", "a", "/", "/", "*", "*", "**", "**/", "/**", "?", "[ab]", "[!a]", "[a-c]", "[", "[]a]", "[[:digit:]]", `\a`, `\ `, " ", "#") +
				join(1, "", "\n", "\n", "\r\n", " \n")
		}
		texts[folder] = starsInName.ReplaceAllString(texts[folder], "$1*")
		if err := os.Mkdir(filepath.Join(dir, folder), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, folder, ".gitignore"), []byte(texts[folder]), 0o644); err != nil {
			t.Fatal(err)
		}
		for range 12 {
			paths = append(paths, folder+"/"+join(4, "/", "a", "b", "ab", "ba", "c", "1", "a b", "]"))
		}
	}
	git := func(stdin string, args ...string) string {
		command := exec.Command("git", args...)
		command.Dir, command.Stdin = dir, strings.NewReader(stdin)
		command.Env = []string{"HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
		output, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(output)
	}
	git("", "init", "-q")
	byGit := map[string]bool{}
	for path := range strings.SplitSeq(git(strings.Join(paths, "\x00"), "check-ignore", "-z", "--stdin"), "\x00") {
		byGit[path] = true
	}
	for _, whole := range paths {
		folder, path, _ := strings.Cut(whole, "/")
		patterns, ignored := Parse(texts[folder]), false
		for end := len(path); end > 0 && !ignored; end = strings.LastIndexByte(path[:end], '/') {
			ignored, _ = patterns.Match(path[:end], end < len(path))
		}
		if ignored != byGit[whole] {
			t.Errorf("%q under %q: ignored is %v, unlike in git", path, texts[folder], ignored)
		}
	}
}

func TestCoversLetsAFileBeTakenBack(t *testing.T) {
	patterns := Parse("drafts/\n!drafts/keep.md\n*.old.md")
	for path, want := range map[string]bool{"x/drafts/a/b.md": true, "drafts/keep.md": false, "drafts": false, "a/b.old.md": true} {
		if patterns.Covers(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}
