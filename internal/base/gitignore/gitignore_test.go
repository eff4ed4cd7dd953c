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

// randomText joins up to so many of the parts.
func randomText(random *rand.Rand, most int, between string, parts ...string) string {
	picked := make([]string, 1+random.IntN(most))
	for i := range picked {
		picked[i] = parts[random.IntN(len(parts))]
	}
	return strings.Join(picked, between)
}

var starsInName = regexp.MustCompile(`([^/*\n])\*+`) // Releases of git differ on "a**/b".

func randomFile(random *rand.Rand) string {
	var text strings.Builder
	for range 3 {
		text.WriteString(randomText(random, 1, "", "", "", "!", "/"))
		text.WriteString(randomText(random, 4, "", "a", "b", "a", "/", "/", "*", "*", "**", "**/", "/**", "?",
			"[ab]", "[!a]", "[a-c]", "[", "[]a]", "[[:digit:]]", `\a`, `\ `, " ", "#"))
		text.WriteString(randomText(random, 1, "", "\n", "\n", "\r\n", " \n"))
	}
	return starsInName.ReplaceAllString(text.String(), "$1*")
}

func ignoredByGit(t *testing.T, dir string, paths []string) map[string]bool {
	git := func(stdin string, args ...string) string {
		command := exec.Command("git", args...)
		command.Dir = dir
		command.Stdin = strings.NewReader(stdin)
		command.Env = []string{"HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
		output, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(output)
	}
	git("", "init", "-q")
	output := git(strings.Join(paths, "\x00"), "check-ignore", "-z", "--stdin")
	ignored := map[string]bool{}
	for path := range strings.SplitSeq(output, "\x00") {
		ignored[path] = true
	}
	return ignored
}

func TestAgreesWithGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	dir := t.TempDir()
	texts := map[string]string{}
	var paths []string
	for i := range 600 {
		folder := fmt.Sprint(i)
		texts[folder] = randomFile(random)
		if err := os.Mkdir(filepath.Join(dir, folder), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, folder, ".gitignore"), []byte(texts[folder]), 0o644); err != nil {
			t.Fatal(err)
		}
		for range 12 {
			paths = append(paths, folder+"/"+randomText(random, 4, "/", "a", "b", "ab", "ba", "c", "1", "a b", "]"))
		}
	}
	byGit := ignoredByGit(t, dir, paths)
	for _, whole := range paths {
		folder, path, _ := strings.Cut(whole, "/")
		patterns := Parse(texts[folder])
		ignored := false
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
