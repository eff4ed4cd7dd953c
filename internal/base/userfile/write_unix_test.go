//go:build unix

package userfile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestWriteKeepsOwnerGroupAndMode(t *testing.T) {
	uid, gid := os.Getuid(), os.Getgid()
	if uid == 0 {
		uid, gid = 1234, 5678
	}
	for _, mode := range []os.FileMode{0o600, 0o666, 0o755} {
		path := savedFile(t, "old")
		must(t, os.Chown(path, uid, gid))
		must(t, os.Chmod(path, mode))
		must(t, Write(path, "old", "new"))
		expectText(t, path, "new")
		info, err := os.Stat(path)
		must(t, err)
		if stat := info.Sys().(*syscall.Stat_t); int(stat.Uid) != uid || int(stat.Gid) != gid || info.Mode() != mode {
			t.Errorf("got %d:%d %v, want %d:%d %v", stat.Uid, stat.Gid, info.Mode(), uid, gid, mode)
		}
		if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
			t.Errorf("the folder holds %v", entries)
		}
	}
}

func TestWriteGoesThroughASymlink(t *testing.T) {
	path, err := filepath.EvalSymlinks(savedFile(t, "old")) // On macOS, /var is a link.
	must(t, err)
	link := filepath.Join(t.TempDir(), "link.md")
	must(t, os.Symlink(path, link))
	must(t, Write(link, "old", "new"))
	expectText(t, path, "new")
	if err := Write(link, "old", "newer"); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("the error should name %s: %v", path, err)
	}
}
