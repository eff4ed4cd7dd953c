package holds

import (
	"path/filepath"
	"strings"
	"testing"
)

// begin writes a session's transcript, which starts with a record that is copied from a session, if one is named.
func begin(t *testing.T, store Store, id, copiedFrom string) Session {
	session := Session{id, filepath.Join(store.ConfigDir, "projects", "-app", id+".jsonl")}
	write(t, session.Transcript, `{"type":"mode"}`+"\n"+`{"type":"user","uuid":"u","forkedFrom":{"sessionId":"`+copiedFrom+`"}}`+"\n")
	return session
}

func move(t *testing.T, from Session, to string) Session {
	write(t, from.Transcript, `{"type":"user","uuid":"u"}`+"\n"+`{"type":"assistant"}`+"\n"+`{"type":"continued-in","continuedInSessionId":"`+to+`"}`+"\n")
	return Session{to, filepath.Join(filepath.Dir(from.Transcript), to+".jsonl")}
}

func requirePins(t *testing.T, store Store, session Session, want string) {
	t.Helper()
	entry, err := store.Read(session)
	if got := strings.Join(entry.Pins, " "); got != want || err != nil {
		t.Errorf("%s has %q, %v; want %q", session.ID, got, err, want)
	}
}

func unpinAll(e *Entry) error {
	e.Pins = nil
	return nil
}

func TestABranchHasWhatItsOriginalHadThen(t *testing.T) {
	store := Store{t.TempDir()}
	original := begin(t, store, "original", "")
	early := begin(t, store, "early", "original")
	must(t, store.Update(original, pin("one")))
	branch := begin(t, store, "branch", "original")
	twig := begin(t, store, "twig", "branch")
	requirePins(t, store, twig, "one")

	// Nothing has written a file for the branch yet.
	must(t, store.Update(original, unpinAll))
	must(t, store.Update(original, pin("two")))
	must(t, store.Update(branch, pin("three")))
	requirePins(t, store, early, "")
	requirePins(t, store, original, "two")
	requirePins(t, store, branch, "one three")
	requirePins(t, store, twig, "one")

	must(t, store.Update(branch, unpinAll))
	requirePins(t, store, branch, "")
	requirePins(t, store, begin(t, store, "stranger", ""), "")
}

func TestAMovedConversationKeepsWhatItHad(t *testing.T) {
	store := Store{t.TempDir()}
	first := begin(t, store, "first", "")
	must(t, store.Update(first, pin("one")))
	second := move(t, first, "second")
	requirePins(t, store, second, "one") // Before it has a transcript.
	third := move(t, second, "third")
	requirePins(t, store, third, "one")

	must(t, store.Settle(third))
	write(t, first.Transcript, "")
	requirePins(t, store, third, "one")
}

func TestAMovedConversationHasWhatItHadLast(t *testing.T) {
	for _, ids := range [][]string{{"a", "b"}, {"b", "a"}} { // The order of the files must not matter.
		store := Store{t.TempDir()}
		first := begin(t, store, ids[0], "")
		must(t, store.Update(first, pin("one")))
		second := move(t, first, ids[1])
		must(t, store.Update(second, pin("two")))
		requirePins(t, store, move(t, second, "third"), "one two")
	}
}

func TestAMovedBranchGetsNothingFromItsOriginal(t *testing.T) {
	store := Store{t.TempDir()}
	original := begin(t, store, "original", "")
	branch := begin(t, store, "branch", "original")
	must(t, store.Update(branch, pin("one")))
	move(t, branch, "moved")
	moved := begin(t, store, "moved", "original")
	must(t, store.Update(original, pin("two")))
	requirePins(t, store, moved, "one")
}

func TestAStrangeTrailEnds(t *testing.T) {
	store := Store{t.TempDir()}
	must(t, store.Update(begin(t, store, "other", ""), pin("one")))
	begin(t, store, "b", "a")
	requirePins(t, store, begin(t, store, "a", "b"), "")
	requirePins(t, store, begin(t, store, "c", "../sessions/other"), "")
	move(t, move(t, begin(t, store, "other", ""), "d"), "other")
	requirePins(t, store, begin(t, store, "e", ""), "")
}
