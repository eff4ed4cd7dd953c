package ide

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

var update = flag.Bool("update", false, "rewrite the answers in testdata")

var marker = regexp.MustCompile(`«(\w+)(?::([^»]*))?»`)

// Each archive in testdata is a project, with the home folder in "home". A marker such as «hover»
// asks that question at its place; the last file, "answers", holds what comes back.
func TestMarkers(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			must(t, err)
			files := archive.Files[:len(archive.Files)-1]
			answers := &archive.Files[len(archive.Files)-1]
			got := answerAll(t, files, "\n")
			if *update {
				answers.Data = []byte(got)
				must(t, os.WriteFile(path, txtar.Format(archive), 0o644))
			}
			diff := udiff.Unified("want", "got", string(answers.Data), got)
			if diff != "" {
				t.Error(diff)
			}
			withCRLF := strings.ReplaceAll(answerAll(t, files, "\r\n"), "\r\n", "\n")
			diff = udiff.Unified("LF", "CRLF", got, withCRLF)
			if diff != "" {
				t.Error(diff)
			}
		})
	}
}

// layOut makes a repository of some texts, with the home folder in "home".
func layOut(t *testing.T, texts map[string]string) *project.Snapshot {
	root := t.TempDir()
	texts[".git/HEAD"] = ""
	for name, text := range texts {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
	}
	home := filepath.Join(root, "home")
	return project.Open(host.Host{Dir: root, Env: []string{"HOME=" + home, "USERPROFILE=" + home}}, root)
}

func answerAll(t *testing.T, files []txtar.File, newline string) string {
	clean := func(marked []byte) string {
		return strings.ReplaceAll(marker.ReplaceAllString(string(marked), ""), "\n", newline)
	}
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Name] = clean(file.Data)
	}
	snapshot := layOut(t, texts)

	target := snapshot.Config().Choose(nil, func() config.Target { return testedTarget })
	var out strings.Builder
	for _, file := range files {
		for _, at := range marker.FindAllSubmatchIndex(file.Data, -1) {
			loaded, _ := snapshot.Load(snapshot.Classify(filepath.Join(snapshot.Root, file.Name)))
			d := &Document{File: loaded, Snapshot: snapshot, Target: target}
			question := string(file.Data[at[2]:at[3]])
			offset := len(clean(file.Data[:at[0]]))
			line := source.LineAt(d.Text, offset)
			ask := questions[question]
			if at[4] >= 0 {
				argument := string(file.Data[at[4]:at[5]])
				request := requests[question]
				ask = func(d *Document, offset int) []string { return request(d, offset, argument) }
				question += " [" + argument + "]"
			}
			fmt.Fprintf(&out, "%s %s‸%s\n", question, d.Text[line.Start:offset], d.Text[offset:line.End])
			for _, answer := range ask(d, offset) {
				for part := range strings.Lines(answer) {
					part = strings.TrimRight(part, "\r\n")
					if part != "" {
						fmt.Fprintln(&out, "    "+part)
					}
				}
			}
		}
	}
	return out.String()
}

var testedClient, _ = catalog.ParseVersion("2.1.358")

// requests are the questions with an argument: «rename:new».
var requests = map[string]func(d *Document, offset int, argument string) []string{
	"rename": func(d *Document, offset int, to string) []string {
		name := d.NameAt(offset)
		if name == nil {
			return nil
		}
		change, err := open(d.Snapshot).Rename(name, to)
		return changeAsText(d.Snapshot, change, err)
	},
	"move": func(d *Document, _ int, paths string) []string {
		from, to, _ := strings.Cut(paths, " ")
		change, err := open(d.Snapshot).Moved([]Move{{d.Snapshot.Host.Abs(from), d.Snapshot.Host.Abs(to)}})
		return changeAsText(d.Snapshot, change, err)
	},
	// The whole file once an offer is taken.
	"accept": func(d *Document, offset int, label string) []string {
		completions := d.Complete(offset)
		at := slices.IndexFunc(completions, func(c Completion) bool { return c.Label == label })
		return []string{accept(d.Text, completions[at])}
	},
}

var questions = map[string]func(d *Document, offset int) []string{
	"references": func(d *Document, offset int) (answers []string) {
		for _, reference := range open(d.Snapshot).References(d.NameAt(offset)) {
			for _, span := range reference.Spans {
				answers = append(answers, d.Snapshot.Show(reference.In.Path)+" "+span.In(reference.In.Text))
			}
		}
		return answers
	},
	"links": func(d *Document, _ int) (answers []string) {
		for _, link := range d.Links() {
			answers = append(answers, link.Span.In(d.Text)+" → "+d.Snapshot.Show(link.Target))
		}
		return answers
	},
	"declarations": func(d *Document, _ int) (answers []string) {
		for _, name := range d.Declarations() {
			answers = append(answers, name.Noun+" "+name.Name)
		}
		return answers
	},
	"enter": func(d *Document, offset int) []string {
		if d.MayEndLine(offset) || len(d.Complete(offset)) == 0 {
			return []string{"makes a new line"}
		}
		return []string{"takes an offer"}
	},
	// The labels, and the line as the first offer leaves it.
	"complete": func(d *Document, offset int) []string {
		completions := d.Complete(offset)
		if len(completions) == 0 {
			return nil
		}
		var labels []string
		for _, completion := range completions {
			labels = append(labels, completion.Label)
		}
		if len(labels) > 24 { // The rest of a long list from the catalog changes with each release.
			own := slices.DeleteFunc(labels[6:], func(label string) bool { return !strings.HasPrefix(label, "mcp__") })
			labels = slices.Concat(labels[:6], []string{"…"}, own)
		}
		line := source.LineAt(d.Text, offset)
		first := completions[0]
		before := d.Text[line.Start:first.Edit.Span.Start]
		after := d.Text[first.Edit.Span.End:line.End]
		inserted := strings.ReplaceAll(cmp.Or(d.WithoutIndent(first), first.Edit.New+"‸"), "$0", "‸")
		return []string{strings.Join(labels, " "), "→ " + before + inserted + after}
	},
	// The first offers, each with its detail.
	"details": func(d *Document, offset int) (answers []string) {
		for _, completion := range d.Complete(offset) {
			answers = append(answers, completion.Label+": "+completion.Detail)
		}
		return answers[:min(len(answers), 4)]
	},
	// The whole file once the last offer is taken, in an editor with snippets and in one without.
	"last": func(d *Document, offset int) []string {
		completions := d.Complete(offset)
		last := completions[len(completions)-1]
		text := d.Text[:offset] + stop + d.Text[offset:]
		plain := last
		plain.Snippet = ""
		return []string{accept(text, last), accept(text, plain)}
	},
	"hover": func(d *Document, offset int) []string {
		if hover := d.Hover(offset); hover != nil {
			return []string{"on " + hover.Span.In(d.Text), hover.Text}
		}
		return nil
	},
	"definition": func(d *Document, offset int) []string {
		if at := d.Definition(offset); at != nil {
			text, _ := d.Snapshot.Read(at.Path)
			return []string{strings.TrimSpace(d.Snapshot.Host.Rel(at.Path) + " " + at.Span.In(text))}
		}
		return nil
	},
	"hints": func(d *Document, _ int) (answers []string) {
		for _, hint := range d.Hints() {
			if len(hint.Label) > 43 {
				panic("VS Code cuts " + hint.Label)
			}
			before := d.Text[source.LineAt(d.Text, hint.Offset).Start:hint.Offset]
			answers = append(answers, strings.TrimSpace(before)+" ‹"+hint.Label+"›")
		}
		return answers
	},
	"symbols": func(d *Document, _ int) (answers []string) {
		for _, symbol := range d.Symbols() {
			answers = append(answers, symbol.Name+" at "+symbol.NameSpan.In(d.Text))
			for _, key := range symbol.Keys {
				answers = append(answers, "  "+key.Name+" is "+key.Span.In(d.Text))
			}
		}
		return answers
	},
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyWhatWorksIsOffered(t *testing.T) {
	snapshot := project.Open(host.Host{}, t.TempDir())
	for _, test := range []struct {
		version, typed, label string
		want                  bool
	}{
		{"2.1.296", "", "autoCompactWindow", true},
		{"2.1.295..", "", "autoCompactWindow", false},
		{"2.1.358", "tools: ", "WebFetch", true},
		{"2.1.358", "tools: ", "MultiEdit", false},
		{"2.1.358", "tools: ", "AskUserQuestion", false},
		{"2.1.358", "tools: ", "ExitPlanMode", false},
		{"2.1.358", "permissionMode: plan\ntools: ", "ExitPlanMode", true},
		{"2.1.354", "model: ", "claude-opus-5-6", true},
		{"2.1.353", "model: ", "claude-opus-5-6", false},
		{"2.1.358", "model: ", "claude-opus-4-1", false},
		{"2.1.358", "model: ", "claude-3-5-haiku", false},
		{"2.1.335", "hooks:\n  ", "Interrupt", true},
		{"2.1.334", "hooks:\n  ", "Interrupt", false},
		{"2.1.358", "hooks:\n  ", "SessionStart", false},
	} {
		target, err := config.ParseTarget(test.version, "")
		must(t, err)
		file := project.File{Kind: catalog.Agent, Text: "---\n" + test.typed}
		d := &Document{File: file, Snapshot: snapshot, Target: target}
		got := slices.ContainsFunc(d.Complete(len(d.Text)), func(c Completion) bool { return c.Label == test.label })
		if got != test.want {
			t.Errorf("%+v: offered is %v", test, got)
		}
	}
}

func TestEveryKeyOfTheConfigurationIsOffered(t *testing.T) {
	var keys []string
	for _, field := range configRoot().Fields {
		keys = append(keys, field.Name)
	}
	if !slices.Equal(keys, config.Keys) {
		t.Errorf("got %v, want %v", keys, config.Keys)
	}
}
