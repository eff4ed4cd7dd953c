package userfile

import (
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

func TestDiff(t *testing.T) {
	const header = "--- a/a.md\n+++ b/a.md\n"
	for name, c := range map[string]struct{ before, after, want string }{
		"no change":  {"a\n", "a\n", ""},
		"a new file": {"", "a\n", header + "@@ -0,0 +1 @@\n+a\n"},
		"a secret above": {"TOKEN=abc\na\nb\n", "TOKEN=abc\nA\nb\n",
			header + "@@ -2,2 +2,2 @@\n-a\n+A\n b\n"},
		"a secret further below": {"a\nb\nc\nd\nTOKEN=abc\n", "a\nb\nC\nd\nTOKEN=abc\n",
			header + "@@ -2,3 +2,3 @@\n b\n-c\n+C\n d\n"},
		"a secret right below": {"a\nb\nTOKEN=abc\n", "a\nB\nTOKEN=abc\n",
			lacksContext + header + "@@ -2 +2 @@\n-b\n+B\n"},
		"a secret in the change": {"env:\n  A: abc,\n", "env:\n  A: abc\n",
			onlyForReading + "# --- a/a.md\n# +++ b/a.md\n# @@ -1,2 +1,2 @@\n#  env:\n# -  A: ***\n# +  A: ***\n"},
		"a secret that the change gives away": {`{"enw": {"A": "abc"}}`, `{"env": {"A": "abc"}}` + "\n",
			onlyForReading + "# --- a/a.md\n# +++ b/a.md\n# @@ -1 +1 @@\n# -{\"enw\": {\"A\": \"***\"}}\n" +
				"# \\ No newline at end of file\n# +{\"env\": {\"A\": \"***\"}}\n"},
	} {
		c.before = strings.ReplaceAll(c.before, "abc", "hunter2")
		c.after = strings.ReplaceAll(c.after, "abc", "hunter2")
		if got := Diff("a.md", c.before, c.after); got != c.want {
			t.Errorf("%s: got\n%swant\n%s", name, got, c.want)
		}
	}
}

func TestDiffEndsANameThatHasASpace(t *testing.T) {
	const want = "--- a/my a.md\t\n+++ b/my a.md\t\n@@ -0,0 +1 @@\n+a\n"
	if got := Diff("my a.md", "", "a\n"); got != want {
		t.Errorf("got %q", got)
	}
}

// randomChange returns two texts that differ in a few lines. A share of the lines that stay have a secret.
func randomChange(random *rand.Rand, secrets float64) (before, after string) {
	var from, to []string
	for i := range 1 + random.IntN(20) {
		text := "line " + strconv.Itoa(i) + "\n"
		n := random.IntN(12)
		switch {
		case random.Float64() < secrets:
			from = append(from, "TOKEN=hunter2 "+text)
			to = append(to, "TOKEN=hunter2 "+text)
		case n == 0:
			from = append(from, text)
		case n == 1:
			to = append(to, text)
		case n == 2:
			from = append(from, text)
			to = append(to, "new "+text)
		default:
			from = append(from, text)
			to = append(to, text)
		}
	}
	return strings.Join(from, ""), strings.Join(to, "")
}

func TestDiffWithoutSecretsIsTheUsualOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		before, after := randomChange(random, 0)
		if got, want := Diff("a.md", before, after), udiff.Unified("a/a.md", "b/a.md", before, after); got != want {
			t.Fatalf("got\n%swant\n%s", got, want)
		}
	}
}

func TestDiffApplies(t *testing.T) {
	for _, tool := range [][]string{{"git", "apply"}, {"patch", "-p1", "--fuzz=0"}} {
		t.Run(tool[0], func(t *testing.T) {
			if _, err := exec.LookPath(tool[0]); err != nil {
				t.Skip(err)
			}
			random := rand.New(rand.NewPCG(1, 1))
			for range 100 {
				before, after := randomChange(random, 0.2)
				if before != "" && after != "" && before != after {
					expectApplies(t, tool, before, after)
				}
			}
		})
	}
}

func expectApplies(t *testing.T, tool []string, before, after string) {
	t.Helper()
	diff := Diff("a.md", before, after)
	if strings.Contains(diff, "hunter2") {
		t.Fatalf("a secret is shown:\n%s", diff)
	}
	if tool[0] == "git" && strings.HasPrefix(diff, lacksContext) {
		tool = slices.Concat(tool, []string{"--unidiff-zero"})
	}
	path := savedFile(t, before)
	command := exec.Command(tool[0], tool[1:]...)
	command.Dir = filepath.Dir(path)
	command.Env = append(command.Environ(), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+path+".none")
	command.Stdin = strings.NewReader(Diff("a.md", before, "TOKEN=new\n") + diff) // The first must do nothing.
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s\n%s", err, out, diff)
	}
	expectText(t, path, after)
}
