package transcript

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestFolderName(t *testing.T) {
	if got := FolderName("/a.b/日😀_9"); got != "-a-b-----9" {
		t.Errorf("got %q", got)
	}
}

func TestFind(t *testing.T) {
	dir := t.TempDir()
	want := filepath.Join(dir, "projects", "-my-app", "a-1.jsonl")
	write(t, want, "")
	write(t, filepath.Join(dir, "projects", "-a-stray-file"), "")
	for _, folder := range []string{"/my/app", "/moved/since", ""} {
		if got, err := Find(dir, "a-1", folder); got != want || err != nil {
			t.Errorf("from %q: got %q, %v", folder, got, err)
		}
	}
	if got, err := Find(dir, "b-2", "/my/app"); got != "" || err != nil {
		t.Errorf("got %q, %v for a session that has none", got, err)
	}
}
