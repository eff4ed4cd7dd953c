package host

import (
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

const composed, decomposed = "/caf\u00e9", "/cafe\u0301"

func TestPathsCompareAsThisSystemDoes(t *testing.T) {
	if want := runtime.GOOS == "windows" || runtime.GOOS == "darwin"; Within("/Work", "/work/a") != want {
		t.Errorf("case is ignored: want %v", want)
	}
	if want := runtime.GOOS == "darwin"; SamePath(composed, decomposed) != want {
		t.Errorf("the encoding of accents is ignored: want %v", want)
	}
}

func TestBelowKeepsThePathsOwnSpelling(t *testing.T) {
	likeMacOS := func(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }
	for _, c := range []struct{ dir, path, want string }{
		{"/work", "/Work/a/B.md", "a/B.md"},
		{"/work", "/work", ""},
		{"/", "/work", "work"},
		{"/", "/", ""},
		{"c:/", "C:/work", "work"},
		{composed, decomposed + "/A", "A"},
		{decomposed, composed + "/a", "a"},
		{"/work", "/workshop/a", "elsewhere"},
		{"/work/a/b", "/work", "elsewhere"},
		{"", "/work", "elsewhere"},
	} {
		got, found := below(likeMacOS, c.dir, c.path)
		if !found {
			got = "elsewhere"
		}
		if got != c.want {
			t.Errorf("%s below %s is %q, want %q", c.path, c.dir, got, c.want)
		}
	}
}
