package userfile

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func setAccessList(t *testing.T, path string, arguments ...string) {
	t.Helper()
	if out, err := exec.Command("setfacl", append(arguments, path)...).CombinedOutput(); err != nil {
		t.Skipf("no access lists here: %v: %s", err, out)
	}
}

func accessList(t *testing.T, path string) string {
	t.Helper()
	out, err := exec.Command("getfacl", "--numeric", path).Output()
	must(t, err)
	return string(out)
}

func TestWriteKeepsTheAccessList(t *testing.T) {
	for name, c := range map[string]struct{ ofFile, ofFolder string }{
		"the file's own":             {ofFile: "user:1234:rw,group::---"},
		"none, under a default":      {ofFolder: "default:user:1234:rw"},
		"another than the default's": {ofFile: "user:1234:r", ofFolder: "default:user:5678:rw"},
	} {
		t.Run(name, func(t *testing.T) {
			path := savedFile(t, "old")
			if c.ofFile != "" {
				setAccessList(t, path, "--modify", c.ofFile)
			}
			if c.ofFolder != "" {
				setAccessList(t, filepath.Dir(path), "--modify", c.ofFolder)
			}
			want := accessList(t, path)
			must(t, Write(path, "old", "new"))
			expectText(t, path, "new")
			if got := accessList(t, path); got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
}

func TestWriteKeepsExtendedAttributes(t *testing.T) {
	path := savedFile(t, "old")
	if err := syscall.Setxattr(path, "user.note", []byte("mine"), 0); err != nil {
		t.Skipf("no extended attributes here: %v", err)
	}
	must(t, Write(path, "old", "new"))
	expectText(t, path, "new")
	note := make([]byte, len("mine"))
	if _, err := syscall.Getxattr(path, "user.note", note); string(note) != "mine" {
		t.Errorf("got %q, %v", note, err)
	}
}

func TestAReaderOfAPlainFileKeepsTheOldText(t *testing.T) {
	path := savedFile(t, "old")
	reader, err := os.Open(path)
	must(t, err)
	defer reader.Close()
	must(t, Write(path, "old", "new"))
	text := make([]byte, len("old"))
	if _, err := reader.Read(text); string(text) != "old" {
		t.Errorf("got %q, %v", text, err)
	}
}
