package holds

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/session/registry"
)

func requireFiles(t *testing.T, store Store, pattern string, want ...string) {
	t.Helper()
	if left, _ := fs.Glob(os.DirFS(store.Dir()), pattern); !slices.Equal(left, want) {
		t.Errorf("left %q, want %q", left, want)
	}
}

func TestAnEntryGoesThirtyDaysAfterItsTranscript(t *testing.T) {
	store := Store{t.TempDir()}
	sessions := map[string]Session{}
	for _, id := range []string{"kept", "moved", "gone", "back", "open", "remote"} {
		sessions[id] = begin(t, store, id, "")
		must(t, store.Update(sessions[id], pin("note")))
		if id != "kept" {
			must(t, os.Remove(sessions[id].Transcript))
		}
	}
	write(t, filepath.Join(store.ConfigDir, "projects", "-web", "moved.jsonl"), "")
	write(t, filepath.Join(store.Dir(), "later.json"), `{"version": 2}`)
	write(t, filepath.Join(store.Dir(), "damaged.json"), `{`)
	all := []string{"back.json", "damaged.json", "gone.json", "kept.json", "later.json", "moved.json", "open.json", "remote.json"}
	known := registry.Registry{Open: []registry.Record{{SessionID: "open"}}, Elsewhere: []registry.Record{{SessionID: "remote"}}}
	start := time.Now()

	store.Sweep(known, start)
	write(t, sessions["back"].Transcript, "")
	store.Sweep(known, start.Add(29*day))
	requireFiles(t, store, "*.json", all...)

	must(t, os.Remove(sessions["back"].Transcript))
	store.Sweep(known, start.Add(31*day))
	requireFiles(t, store, "*.json", slices.Delete(all, 2, 3)...)
}

func TestNothingGoesWhileTheDiskIsAway(t *testing.T) {
	store := Store{t.TempDir()}
	must(t, store.Update(begin(t, store, "a", ""), pin("note")))
	projects := filepath.Join(store.ConfigDir, "projects")
	must(t, os.RemoveAll(projects))
	for _, days := range []time.Duration{0, 40, 80, 120} {
		store.Sweep(registry.Registry{}, time.Now().Add(days*day))
		if days == 40 {
			must(t, os.Mkdir(projects, 0o700)) // As an empty mount point.
		}
	}
	requireFiles(t, store, "a.json", "a.json")
}

func TestOldMarksOfClosedSessionsGo(t *testing.T) {
	store := Store{t.TempDir()}
	for _, name := range []string{"closed.1.spared", "closed.traced", "closed.later-kind", "open.1.spared"} {
		write(t, filepath.Join(store.Dir(), name), "")
		must(t, os.Chtimes(filepath.Join(store.Dir(), name), time.Time{}, time.Now().Add(-2*day)))
	}
	store.Spare("closed", time.UnixMilli(2))
	store.Sweep(registry.Registry{Open: []registry.Record{{SessionID: "open"}}}, time.Now())
	requireFiles(t, store, "*", "closed.2.spared", "closed.later-kind", "open.1.spared")
}
