package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

// patience only ends a test that has already failed.
const patience = 30 * time.Second

// disk is a folder with a running Watcher. Its names are relative, and the home folder is "home".
type disk struct {
	*Watcher
	t       *testing.T
	dir     string
	reports chan []string
}

// onEachSystem runs a test with events alone, with events and polling, and with no watch to be had.
func onEachSystem(t *testing.T, test func(d *disk)) {
	for name, prepare := range map[string]func(*Watcher){
		"this system":      func(*Watcher) {},
		"untrusted events": func(w *Watcher) { w.trusted = false },
		"no watches":       func(w *Watcher) { w.Close(); w.notify = nil },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDisk(t)
			prepare(d.Watcher)
			go d.run()
			test(d)
		})
	}
}

func newDisk(t *testing.T) *disk {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	d := &disk{t: t, dir: dir, reports: make(chan []string, 100)}
	d.must(err)
	d.write("home/.profile", "")
	d.Watcher = New(d.path("home"), func(err error) { t.Error(err) })
	t.Cleanup(d.Close)
	return d
}

func (d *disk) run() {
	matters := func(entry string) bool { return filepath.Ext(entry) == ".md" }
	d.Run(d.t.Context(), matters, func(paths []string) { d.reports <- paths })
}

func (d *disk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *disk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *disk) names(paths []string) string {
	return filepath.ToSlash(strings.ReplaceAll(strings.Join(paths, " "), d.dir+string(filepath.Separator), ""))
}

func (d *disk) write(name, text string) {
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	d.must(os.WriteFile(d.path(name), []byte(text), 0o644))
}

func (d *disk) link(name, target string) {
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	if err := os.Symlink(filepath.FromSlash(target), d.path(name)); err != nil || !exists(d.path(name)) {
		d.t.Skip("this system makes no links: ", err)
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// notices observes a name, which is listed if it ends in a slash, and waits until change is reported for it.
func (d *disk) notices(name string, change func()) {
	d.t.Helper()
	time.Sleep(2 * settleTime) // Or the last change could be taken for this one.
	for len(d.reports) > 0 {
		<-d.reports
	}
	d.Observe(d.path(name), strings.HasSuffix(name, "/"))
	change()
	for deadline := time.After(patience); ; {
		select {
		case paths := <-d.reports:
			if slices.Contains(paths, d.path(name)) {
				return
			}
		case <-deadline:
			d.t.Fatalf("no change to %s was reported", name)
		}
	}
}

func TestAFileIsFollowedThroughLinks(t *testing.T) {
	onEachSystem(t, func(d *disk) {
		const name = "home/config/a.md"
		d.write("store/one/a.md", "1")
		d.link("dotfiles/a.md", "../store/one/a.md")
		d.link("home/config", "../dotfiles")
		d.notices(name, func() { d.write("store/one/a.md", "22") })
		d.notices(name, func() { d.must(os.RemoveAll(d.path("store"))) })
		d.notices(name, func() { d.write("store/one/a.md", "333") })
		d.notices(name, func() { d.write("store/one/a.md", "4444") })
		d.notices(name, func() { d.must(os.Remove(d.path("home/config"))) })
	})
}

func TestAnEntryIsNoticedBesideADanglingLink(t *testing.T) {
	onEachSystem(t, func(d *disk) {
		d.link("agents/.#a.md", "user@host.1234")
		d.link("again", "agents")
		d.Observe(d.path("agents"), true)
		d.notices("again/", func() { d.write("agents/b.md", "") })
		d.notices("agents/", func() { d.must(os.Remove(d.path("agents/b.md"))) })
	})
}

func TestAFileThatIsReadBetweenComingAndGoingIsReported(t *testing.T) {
	onEachSystem(t, func(d *disk) {
		const name = "project/new/a.md"
		d.notices(name, func() {
			d.write(name, "")
			d.Observe(d.path(name), false)
			d.must(os.RemoveAll(d.path("project")))
		})
	})
}

func TestALinkThatSeemsOnlyTouchedIsFollowedAgain(t *testing.T) {
	d := newDisk(t)
	d.link("link", "old")
	p := d.trace(d.path("link"))
	d.must(os.Remove(p.path))
	d.link("link", "new")
	p.look() // As when the new link has the old one's number.
	d.apply(map[string]fsnotify.Op{p.path: fsnotify.Chmod})
	got := d.names([]string{d.Real(p.path)})
	if got != "new" {
		t.Error(got)
	}
}

func TestAPollNoticesASecondChangeInOneTickOfTheClock(t *testing.T) {
	d := newDisk(t)
	d.trusted = false
	d.write("project/a.md", "")
	d.Observe(d.path("project/a.md"), false)
	for p := d.trace(d.path("project")); ; {
		tick := time.Now()
		d.must(os.Chtimes(p.path, tick, tick))
		p.look()
		if time.Since(tick) > clockTick/2 {
			continue // The machine is busy.
		}
		d.Observe(p.path, true)
		d.write("project/b.md", "")
		d.must(os.Chtimes(p.path, tick, tick))
		if p.change() == 0 {
			t.Error("the new entry is missed")
		}
		time.Sleep(2 * clockTick)
		p.look()
		if p.change() != 0 {
			t.Error("the folder never stops changing")
		}
		return
	}
}

func TestRunningOutOfWatchesIsReportedOnce(t *testing.T) {
	d := newDisk(t)
	refusals := make(chan error, 10)
	d.Watcher = New(d.path("home"), func(err error) { refusals <- err })
	t.Cleanup(d.Close)
	d.add = func(*fsnotify.Watcher, string) error { return syscall.ENOSPC }
	go d.run()
	for _, name := range []string{"a/file", "b/file"} {
		d.write(name, "")
		d.notices(name, func() { d.write(name, "changed") })
	}
	if len(refusals) != 1 {
		t.Errorf("%d refusals were reported", len(refusals))
	}
}

func TestAnEntryThatDoesNotMatterIsNoChange(t *testing.T) {
	d := newDisk(t)
	if !d.trusted {
		t.Skip("a poll can't tell which entry has changed")
	}
	d.write("src/a.go", "")
	d.write("other/a.md", "")
	d.Observe(d.path("src"), true)
	d.Observe(d.path("other/a.md"), false)
	d.write("src/b.go", "")
	d.write("other/a.md", "changed")
	go d.run()
	if got := d.names(<-d.reports); got != "other/a.md" {
		t.Error(got)
	}
}

func TestALoopOfLinksEnds(t *testing.T) {
	d := newDisk(t)
	d.link("a", "b/x")
	d.link("b", "a")
	d.link("in/up", "..")
	d.Observe(d.path("a/file"), false)
	got := d.names([]string{d.Real(d.path("in/up/in/up/file"))})
	if got != "file" {
		t.Error(got)
	}
}

func TestNames(t *testing.T) {
	d := newDisk(t)
	d.write("dotfiles/agents/a.md", "")
	d.link("home/config", "../dotfiles")
	d.link("project/b.md", "../home/config/agents/a.md")
	d.Observe(d.path("project/b.md"), false)
	for name, want := range map[string]string{
		"dotfiles/agents/a.md": "dotfiles/agents/a.md home/config/agents/a.md project/b.md",
		"dotfiles/new/new.md":  "dotfiles/new/new.md home/config/new/new.md",
		"home/config/new.md":   "home/config/new.md dotfiles/new.md",
	} {
		got := d.names(d.Names(d.path(name)))
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWhatIsWatched(t *testing.T) {
	for trusted, want := range map[bool]string{true: "home home/config project project/src", false: "home/config"} {
		d := newDisk(t)
		if trusted && !d.trusted {
			continue // It would watch every folder above this one.
		}
		d.trusted = trusted
		d.write("home/config/settings.json", "")
		d.write("project/src/a.go", "")
		d.Observe(d.path("home"), true)
		d.Observe(d.path("home/.profile"), false)
		d.Observe(d.path("home/config/settings.json"), false)
		d.Observe(d.path("project/src"), true)
		inside := slices.DeleteFunc(d.notify.WatchList(), func(path string) bool { return trusted && len(path) <= len(d.dir) })
		got := d.names(slices.Sorted(slices.Values(inside)))
		if got != want {
			t.Errorf("trusted is %v: watches %s, want %s", trusted, got, want)
		}
		polls := d.polled[d.trace(d.path("home/.profile"))]
		if polls == trusted {
			t.Errorf("trusted is %v, and so is whether the home folder is polled", trusted)
		}
	}
}

func TestAFolderFoundBeforeItsMoveIsReportedStaysWatched(t *testing.T) {
	d := newDisk(t)
	if !d.trusted {
		t.Skip("only inotify shares a watch between two names")
	}
	d.write("work/old/sub/a.md", "")
	d.Observe(d.path("work/old/sub"), true)
	d.must(os.Rename(d.path("work/old"), d.path("new")))
	d.Observe(d.path("new/sub"), true)
	<-d.events.arrived
	changed, _ := d.apply(d.events.take())
	if !changed[d.path("new/sub")] {
		t.Errorf("only %v must be observed again", changed)
	}
}
