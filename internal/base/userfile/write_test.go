package userfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func savedFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.md")
	must(t, Create(path, text))
	return path
}

func expectText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestWriteLeavesAlone(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(path string) error
		want      error
		text      string
	}{
		"edited":    {func(path string) error { return os.WriteFile(path, []byte("odd"), 0) }, ErrEdited, "odd"},
		"longer":    {func(path string) error { return os.WriteFile(path, []byte("older"), 0) }, ErrEdited, "older"},
		"deleted":   {os.Remove, ErrDeleted, ""},
		"read-only": {func(path string) error { return os.Chmod(path, 0o444) }, ErrReadOnly, "old"},
	} {
		path := savedFile(t, "old")
		must(t, c.meanwhile(path))
		for _, err := range []error{Write(path, "old", "new"), Remove(path, "old")} {
			if !errors.Is(err, c.want) || !strings.Contains(err.Error(), path) {
				t.Errorf("%s: got %v", name, err)
			}
		}
		expectText(t, path, c.text)
	}
}

func TestCreateKeepsAFileThatHasAppeared(t *testing.T) {
	path := savedFile(t, "theirs")
	if err := Create(path, "ours"); !errors.Is(err, ErrEdited) {
		t.Errorf("got %v", err)
	}
	expectText(t, path, "theirs")
}

func TestWriteKeepsHardLinks(t *testing.T) {
	for _, after := range []string{"", "new", "a longer text"} {
		path := savedFile(t, "the old")
		must(t, os.Link(path, path+".link"))
		must(t, Write(path, "the old", after))
		expectText(t, path+".link", after)
	}
}

// failingFile fails one of its calls. A failing write gets half way.
type failingFile struct {
	*os.File
	callsLeft int
}

func (f *failingFile) fails() bool {
	f.callsLeft--
	return f.callsLeft == -1
}

func (f *failingFile) WriteAt(p []byte, at int64) (int, error) {
	if f.fails() {
		n, _ := f.File.WriteAt(p[:len(p)/2], at)
		return n, syscall.ENOSPC
	}
	return f.File.WriteAt(p, at)
}

func (f *failingFile) Sync() error {
	if f.fails() {
		return syscall.EIO
	}
	return nil
}

func TestAFailedWriteLosesNothing(t *testing.T) {
	for _, after := range []string{"NEW", "A TEXT THAT IS LONGER"} {
		for call := range 3 {
			path := savedFile(t, "the old text")
			file, err := os.OpenFile(path, os.O_WRONLY, 0)
			must(t, err)
			if overwrite(&failingFile{file, call}, "the old text", after) == nil {
				t.Errorf("call %d failed unseen", call)
			}
			must(t, file.Close())
			expectText(t, path, "the old text")
		}
	}
}
