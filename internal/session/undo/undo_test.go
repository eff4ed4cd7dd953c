package undo

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// records turns "a<- A<a" into a transcript. Each step is ID<PARENT, and what the first letter of its
// ID says: a to e a prompt, A to E a reply, r a tool's result, h a ! command, t an attachment, s a summary, and x a
// compaction. A compaction may go on with ^LOGICAL_PARENT, then with =KEPT,KEPT, then with ! if it keeps the start.
func records(steps string) string {
	var out strings.Builder
	for step := range strings.FieldsSeq(steps) {
		if step[0] == '{' {
			out.WriteString(step + "\n")
			continue
		}
		step, keepsStart := strings.CutSuffix(step, "!")
		step, kept, _ := strings.Cut(step, "=")
		step, logical, _ := strings.Cut(step, "^")
		id, parent, _ := strings.Cut(step, "<")
		parent = strings.Replace(`"`+parent+`"`, `"-"`, "null", 1)
		body := `"type":"user","message":{"content":"` + id + `"}`
		switch id[0] {
		case 'A', 'B', 'C', 'D', 'E':
			body = `"type":"assistant","message":{"id":"` + id + `","model":"m"}`
		case 'r':
			body = `"type":"user","message":{"content":[{"type":"tool_result","content":"sessionId"}]}`
		case 'h':
			body = `"type":"user","message":{"content":"<bash-input>ls</bash-input>"}`
		case 't':
			body = `"attachment":{"sessionId":"old"},"type":"attachment"`
		case 's':
			body += `,"isCompactSummary":true`
		case 'x':
			anchor := map[bool]string{true: id, false: "s"}[keepsStart]
			uuids, _ := json.Marshal(strings.FieldsFunc(kept, func(r rune) bool { return r == ',' }))
			body = fmt.Sprintf(`"logicalParentUuid":%q,"type":"system","subtype":"compact_boundary",`+
				`"compactMetadata":{"preTokens":9,"preservedMessages":{"anchorUuid":%q,"uuids":%s}}`, logical, anchor, uuids)
		}
		fmt.Fprintf(&out, `{"parentUuid":%s,%s,"uuid":%q,"cwd":"/app","sessionId":"old"}`+"\n", parent, body, id)
	}
	return out.String()
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func inProject(config, name string) string { return filepath.Join(config, "projects", "-app", name) }

func succeed() error { return nil }

// undone returns the copy's messages as ID<PARENT, and the prompts that it lacks.
func undone(t *testing.T, config string) (messages, lacks string) {
	t.Helper()
	plan, err := BeforeCompaction(inProject(config, "old.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer plan.Close()
	if err := plan.Write(Copy{ConfigDir: config, ID: "new", Title: "Copy"}, succeed); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(plan.Path("new"))
	var steps []string
	var last, leaf string
	for line := range strings.Lines(string(text)) {
		var r struct {
			UUID, SessionID, LeafUUID string
			ParentUUID                *string
			ForkedFrom                struct{ SessionID, MessageUUID string }
		}
		if err := json.Unmarshal([]byte(line), &r); err != nil || r.SessionID != "new" || r.ForkedFrom.MessageUUID != r.UUID {
			t.Fatalf("wrote %s: %v", line, err)
		}
		if r.UUID != "" {
			steps = append(steps, r.UUID+"<"+*cmp.Or(r.ParentUUID, new("-")))
		}
		last = cmp.Or(r.UUID, last)
		leaf = cmp.Or(r.LeafUUID, leaf)
	}
	if leaf != last {
		t.Errorf("it goes on from %q, and not from %q", leaf, last)
	}
	return strings.Join(steps, " "), strings.Join(plan.Lacks, " ")
}

func TestWhatIsCopied(t *testing.T) {
	const start = "a<- A<a b<A B<b "
	for name, c := range map[string]struct{ steps, want, lacks string }{
		"a compaction":                {start + "x<-^B=B s<x c<s C<c", start, "c"},
		"one that a prompt set off":   {start + "c<B t<c x<-^t=B,c,t s<x C<s d<C D<d", start, "c d"},
		"one within a turn":           {start + "r<B x<-^r=B,r s<x C<s", start + "r<B", ""},
		"the last of two":             {start + "x1<-^B=B s<x1 c<s C<c x2<-^C=C s2<x2 d<s2", start + "x1<- s<x1 c<s C<c", "d"},
		"tools side by side":          {"a<- A1<a A2<A1 r2<A2 r1<A1 B<r1 x<-^B s<x", "a<- A1<a A2<A1 r2<A2 r1<A1 B<r1", ""},
		"a rewind before it":          {start + "c<A C<c x<-^C s<x", "a<- A<a c<A C<c", ""},
		"a rewind of a ! command":     {start + "h<B D<h c<B C<c x<-^C s<x", start + "c<B C<c", ""},
		"a rewind just before it":     {start + "x<-^A s<x", "a<- A<a", ""},
		"a rewind to the very start":  {start + "c<- C<c x<-^C s<x", "c<- C<c", ""},
		"a rewind after it":           {start + "x<-^B s<x c<s C<c d<s D<d", start, "d"},
		"a rewind past a later one":   {start + "x1<-^B s<x1 c<s C<c d<C D<d x2<-^D=D s2<x2 e<C E<e", start, "c e"},
		"a rewind past an earlier":    {start + "x1<-^B=B s<x1 c<A C<c x2<-^C s2<x2", "a<- A<a c<A C<c", ""},
		"a rewind to a kept prompt":   {start + "c<B x<-^c=B,c s<x C<s d<B D<d", start, "c d"},
		"an editor's rewind":          {start + `x<-^B s<x c<s C<c {"type":"last-prompt","leafUuid":"s","rewound":true}`, start, ""},
		"records on the kept tail":    {start + "x1<-^B=B s<x1 c<B C<c x2<-^C s2<x2", start + "x1<- s<x1 c<B C<c", ""},
		"records written again":       {start + "x<-^B=B s<x B<s c<B C<c", start, "c"},
		"a parent that never landed":  {start + "x<-^lost=B s<x", start, ""},
		"a link that never landed":    {"a<- A<a b<lost B<b x<-^B s<x", start, ""},
		"a prompt that landed late":   {"A<t1 t2<A a<- t1<a b<t2 B<b x<-^B s<x", "a<- t1<a A<t1 t2<A b<t2 B<b", ""},
		"a summary of the end only":   {start + "x<-^A=a,A! s<x c<s", start, "c"},
		"a summary of the start only": {start + "x<-^A=b,B s<x c<s", start, "c"},
		"a branch's order":            {"a<- A<a b<A x<b^B=B s<x B<s c<B C<c", start, "c"},
		"a branch's order, and a cut": {"a<- A<a b<A x<b^c=B,c s<x B<s c<B C<c", start, "c"},
		"a line being written":        {start + `x<-^B s<x {"parentUuid":"s","ty`, start, ""},
		"a subagent's compaction":     {start + `x<-^B s<x {"isSidechain":true,"parentUuid":null,"type":"system","subtype":"compact_boundary","uuid":"y"}`, start, ""},
	} {
		t.Run(name, func(t *testing.T) {
			for _, text := range []string{records(c.steps), "\uFEFF" + strings.ReplaceAll(records(c.steps), "\n", "\r\n")} {
				config := t.TempDir()
				original := write(t, inProject(config, "old.jsonl"), text)
				got, lacks := undone(t, config)
				if got != strings.TrimSpace(c.want) || lacks != c.lacks {
					t.Errorf("got %q without %q, want %q without %q", got, lacks, c.want, c.lacks)
				}
				if after, _ := os.ReadFile(original); string(after) != text {
					t.Error("the original has changed")
				}
			}
		})
	}
}

func TestAllThatWasSaidSinceIsNamedAsItWasTyped(t *testing.T) {
	user := func(content string) string { return `"type":"user","message":{"content":` + content + "}" }
	queued := func(members string) string {
		return `"attachment":{"type":"queued_command",` + members + `},"type":"attachment"`
	}
	for body, want := range map[string]string{
		user(`"<bash-input> make test</bash-input>"`): "! make test",
		user(`"<bash-stdout>ok</bash-stdout>"`):       "",
		user(`"/compact briefly"`):                    "",
		user(`"/compaction is slow"`):                 "/compaction is slow",
		user(`"what is <command-name>?"`):             "what is <command-name>?",

		user(`"<command-message>m</command-message><command-name>/fix</command-name><command-args>12</command-args>"`): "/fix 12",
		user(`[{"type":"text","text":"<ide_opened_file>a.go</ide_opened_file>"},{"type":"text","text":"why?"}]`):       "why?",

		queued(`"prompt":"stop","commandMode":"prompt","origin":{"kind":"human"}`): "stop",
		queued(`"prompt":[{"type":"text","text":"stop"}],"commandMode":"prompt"`):  "stop",
		queued(`"prompt":"hello","commandMode":"prompt","origin":{"kind":"peer"}`): "",
		queued(`"prompt":"done","commandMode":"task-notification"`):                "",
	} {
		config := t.TempDir()
		write(t, inProject(config, "old.jsonl"), records("a<- A<a x<-^A s<x")+`{"parentUuid":"s",`+body+`,"uuid":"u"}`)
		if _, lacks := undone(t, config); lacks != want {
			t.Errorf("%s: got %q, want %q", body, lacks, want)
		}
	}
}

func TestUndoingTheCopyGoesBackFurther(t *testing.T) {
	config := t.TempDir()
	original := write(t, inProject(config, "old.jsonl"), records("a<- A<a x1<-^A=A s<x1 c<s C<c x2<-^C=C s2<x2"))
	undone(t, config)
	if err := os.Rename(inProject(config, "new.jsonl"), original); err != nil {
		t.Fatal(err)
	}
	if got, lacks := undone(t, config); got != "a<- A<a" || lacks != "c" {
		t.Errorf("got %q without %q", got, lacks)
	}
}

func TestAForkIsUndoneFromItsOriginal(t *testing.T) {
	config := t.TempDir()
	fork := write(t, inProject(config, "old.jsonl"), records("t<- x<-^B=B s<x B<s d<B D<d"))
	write(t, inProject(config, "another-fork.jsonl"), records("x<-^B=B s<x B<s e<B"))
	if _, err := BeforeCompaction(fork); !errors.Is(err, ErrNoHistory) {
		t.Errorf("without the original: got %v", err)
	}
	for _, project := range []string{"-app", "-elsewhere"} {
		original := filepath.Join(config, "projects", project, "the-original")
		write(t, original+".jsonl", records("a<- A<a b<A B<b x<-^B=B s<x c<s C<c x2<-^C s2<x2"))
		write(t, filepath.Join(original, "tool-results", project), "")
		if got, lacks := undone(t, config); got != "a<- A<a b<A B<b" || lacks != "d" {
			t.Errorf("in %s: got %q without %q", project, got, lacks)
		}
		result := inProject(config, "new/tool-results/"+project)
		if err := errors.Join(os.Remove(result), os.Remove(original+".jsonl")); err != nil {
			t.Error(err)
		}
	}
}

func TestABranchLacksTheEndThatWasSummarised(t *testing.T) {
	config := t.TempDir()
	write(t, inProject(config, "old.jsonl"), records("a<- A<a x<A^A=a,A! a<x A<a s<A d<s D<d"))
	write(t, inProject(config, "the-original.jsonl"), records("a<- A<a b<A B<b x<-^A=a,A! s<x"))
	if got, lacks := undone(t, config); got != "a<- A<a b<A B<b" || lacks != "d" {
		t.Errorf("got %q without %q", got, lacks)
	}
}

func TestWhatAKilledUndoLeftIsClearedAway(t *testing.T) {
	config := t.TempDir()
	write(t, inProject(config, "old.jsonl"), records("a<- A<a x<-^A s<x"))
	write(t, inProject(config, "new-killed/tool-results/1.txt"), "")
	write(t, inProject(config, "new-running.jsonl"+draftSuffix), "")
	write(t, inProject(config, "new-whole.jsonl"), "")
	yesterday := time.Now().AddDate(0, 0, -1)
	for _, id := range []string{"new-killed", "new-whole", ""} {
		draft := write(t, inProject(config, id+".jsonl"+draftSuffix), "")
		if err := os.Chtimes(draft, yesterday, yesterday); err != nil {
			t.Fatal(err)
		}
	}
	undone(t, config)
	got := strings.ReplaceAll(strings.Join(filesIn(t, config), " "), "projects/-app/", "")
	if got != "new-running.jsonl.cc-ls-draft new-whole.jsonl new-whole.jsonl.cc-ls-draft new.jsonl" {
		t.Errorf("left %s", got)
	}
}

func TestRefusals(t *testing.T) {
	usual := records("a<- A<a b<A B<b x<-^B s<x")
	with := func(old, instead string) string { return strings.ReplaceAll(usual, old, instead) }
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"no compaction":           {records("a<- A<a"), ErrNoCompaction},
		"one that was rewound":    {records("a<- A<a b<A B<b x<-^B=B s<x c<A C<c"), ErrNoCompaction},
		"an empty file":           {"", ErrNoCompaction},
		"no JSON":                 {"hello\n", ErrUnknownFormat},
		"other links":             {with("parentUuid", "parent"), ErrUnknownFormat},
		"other IDs":               {with(`"uuid"`, `"id"`), ErrUnknownFormat},
		"another type":            {with(`"assistant"`, `"reply"`), ErrUnknownFormat},
		"another compaction":      {with("compactMetadata", "details"), ErrUnknownFormat},
		"another kept tail":       {with(`"uuids":[]`, `"uuids":{}`), ErrUnknownFormat},
		"another major release":   {with(`"cwd"`, `"version":"3.0.0","cwd"`), ErrUnknownFormat},
		"a damaged record within": {with(`"content":"b"}`, `"content":"b`), ErrUnknownFormat},
	} {
		plan, err := BeforeCompaction(write(t, inProject(t.TempDir(), "old.jsonl"), c.text))
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		if err == nil {
			plan.Close()
		}
	}
}

func filesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && strings.Contains(name, "new") && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestTheCopyAppearsWholeOrNotAtAll(t *testing.T) {
	config := t.TempDir()
	const bookkeeping = `{"type":"content-replacement","sessionId":"old"} {"type":"continued-in","sessionId":"old"} `
	original := write(t, inProject(config, "old.jsonl"), records("a<- t<a A<t "+bookkeeping+`b<A B<b x<-^B s<x {"type":"history-suppression","sessionId":"old"}`))
	for _, name := range []string{"old/tool-results/1.txt", "old/subagents/agent-1.jsonl", "old/subagents/model-calls/calls", "old/custom-title.json"} {
		write(t, inProject(config, name), name)
	}
	write(t, filepath.Join(config, "file-history", "old", "1@v1"), "")
	plan, err := BeforeCompaction(original)
	if err != nil {
		t.Fatal(err)
	}
	defer plan.Close()
	copied := Copy{ConfigDir: config, ID: "new", Title: "Copy"}

	refusal := errors.New("no room for the pins")
	err = plan.Write(copied, func() error {
		if _, err := os.Stat(plan.Path("new")); err == nil {
			t.Error("the session can be resumed before it is ready")
		}
		return refusal
	})
	if left := filesIn(t, config); !errors.Is(err, refusal) || len(left) > 0 {
		t.Errorf("after %v, %q are left", err, left)
	}

	if err := plan.Write(copied, succeed); err != nil {
		t.Fatal(err)
	}
	want := []string{"file-history/new/1@v1", "projects/-app/new/subagents/agent-1.jsonl", "projects/-app/new/tool-results/1.txt", "projects/-app/new.jsonl"}
	if got := filesIn(t, config); !slices.Equal(got, want) {
		t.Errorf("wrote %q", got)
	}
	text, _ := os.ReadFile(plan.Path("new"))
	for part, want := range map[string]bool{
		`"attachment":{"sessionId":"old"}`: true, "content-replacement": true, "history-suppression": true, `"customTitle":"Copy"`: true, "continued-in": false,
	} {
		if strings.Contains(string(text), part) != want {
			t.Errorf("has %s: want %v", part, want)
		}
	}
	for _, name := range []string{"new.jsonl", "new"} {
		if info, _ := os.Stat(inProject(config, name)); runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %s", name, info.Mode())
		}
	}
}

func TestTheFolderIsTheOneThatTheClientLooksIn(t *testing.T) {
	text := strings.Replace(records("a<- A<a x<-^A s<x"), "/app", "/app/sub", 1)
	plan, err := BeforeCompaction(write(t, inProject(t.TempDir(), "old.jsonl"), text))
	if err != nil {
		t.Fatal(err)
	}
	defer plan.Close()
	if plan.Folder != "/app" {
		t.Errorf("got %q", plan.Folder)
	}
}
