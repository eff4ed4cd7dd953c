package holds

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func pin(text string) func(*Entry) error { return func(e *Entry) error { return e.AddPin(text) } }

// The file is what users have on disk. Never change it: add another for a new version.
func TestVersion1StaysReadable(t *testing.T) {
	stored, err := os.ReadFile("testdata/version-1.json")
	must(t, err)
	want := Entry{
		Transcript: "/home/user/config/projects/-api/a-1.jsonl",
		Hold:       compaction.Hold{Since: time.Date(2026, 12, 25, 22, 0, 0, 0, time.UTC), Until: time.Date(2026, 12, 26, 9, 0, 0, 0, time.UTC)},
		Pins:       []string{"start subagents one at a time", "two\nlines, \"quoted\", 日本"},
	}
	for _, text := range []string{string(stored), "\uFEFF" + strings.ReplaceAll(string(stored), "\n", "\r\n")} {
		if got, err := decode(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	if written, _ := encode(want); string(written) != string(stored) {
		t.Errorf("wrote:\n%s", written)
	}
}

func TestAFileThatCantBeUsedIsKept(t *testing.T) {
	for text, want := range map[string]error{
		``: errDamaged, `[]`: errDamaged, `{"version": 1, "pins": ["a"`: errDamaged, `{"pins": []}`: errDamaged,
		`{"version": 1, "pins": [1]}`: errDamaged, `{"version": 1, "hold": true}`: errDamaged,
		`{"version": 1, "hold": {"since": "2026-12-25T22:00:00Z", "until": "soon"}}`: errDamaged,
		`{"version": 2, "pins": {}}`: errNewer,
	} {
		store := Store{t.TempDir()}
		path := filepath.Join(store.Dir(), "a-1.json")
		write(t, path, text)
		if entry, err := store.Read(Session{ID: "a-1"}); !errors.Is(err, want) || !reflect.DeepEqual(entry, Entry{}) {
			t.Errorf("reading %s: got %+v, %v", text, entry, err)
		}
		err := store.Update(Session{ID: "a-1"}, pin("new"))
		if after, _ := os.ReadFile(path); !errors.Is(err, want) || string(after) != text {
			t.Errorf("updating %s: got %v, and left %s", text, err, after)
		}
	}
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	const writers = MaxPins + 5
	store := Store{t.TempDir()}
	var accepted, spared atomic.Int32
	var running sync.WaitGroup
	for i := range writers {
		running.Go(func() {
			text := fmt.Sprint("pin ", i)
			refusal := store.Update(Session{ID: "a-1"}, pin(text))
			if entry, err := store.Read(Session{ID: "a-1"}); err != nil || slices.Contains(entry.Pins, text) != (refusal == nil) {
				t.Errorf("after %q gave %v: read %q, %v", text, refusal, entry.Pins, err)
			}
			if refusal == nil {
				accepted.Add(1)
			}
			if store.Spare("a-1", time.Unix(1, 0)) {
				spared.Add(1)
			}
		})
	}
	running.Wait()
	if entry, _ := store.Read(Session{ID: "a-1"}); len(entry.Pins) != MaxPins || accepted.Load() != MaxPins || spared.Load() != 1 {
		t.Errorf("%d pins stored and %d accepted; the turn was spared %d times", len(entry.Pins), accepted.Load(), spared.Load())
	}
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files inherit the rights of the user's profile")
	}
	store := Store{t.TempDir()}
	must(t, store.Update(Session{ID: "a-1"}, pin("note")))
	store.Spare("a-1", time.Unix(1, 0))
	must(t, filepath.Walk(filepath.Dir(store.Dir()), func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %s", path, info.Mode())
		}
		return err
	}))
}
