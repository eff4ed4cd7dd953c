package host

import (
	"runtime"
	"testing"
)

const composed, decomposed = "/caf\u00e9", "/cafe\u0301"

func TestPathsCompareAsEachSystemDoes(t *testing.T) {
	for name, c := range map[string]struct {
		rules                       PathRules
		ignoresCase, ignoresAccents bool
	}{
		"Linux":       {LinuxPaths(), false, false},
		"Windows":     {WindowsPaths(), true, false},
		"macOS":       {MacPaths(), true, true},
		"this system": {PathRules{}, runtime.GOOS == "windows" || runtime.GOOS == "darwin", runtime.GOOS == "darwin"},
	} {
		if c.rules.Within("/Work", "/work/a") != c.ignoresCase {
			t.Errorf("%s ignores case: want %v", name, c.ignoresCase)
		}
		if c.rules.Same(composed, decomposed) != c.ignoresAccents {
			t.Errorf("%s ignores the encoding of accents: want %v", name, c.ignoresAccents)
		}
	}
}

func TestBelowKeepsThePathsOwnSpelling(t *testing.T) {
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
		got, found := MacPaths().Below(c.dir, c.path)
		if !found {
			got = "elsewhere"
		}
		if got != c.want {
			t.Errorf("%s below %s is %q, want %q", c.path, c.dir, got, c.want)
		}
	}
}
