package lsp

import (
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"github.com/cc-ls/cc-ls/internal/dev/programtest"
)

func buildProgram(t testing.TB) string {
	return filepath.Join(programtest.Build(t), "cc-ls")
}

var fragments = rapid.SampledFrom([]string{
	"", "", "日本語", "😀", "👩‍👩‍👧", "é", "\u2028", "\r\n", "\n", "\r", " ", ",", ":", `"`, "#", "---", "[", "x",
	"\r\nmaxturns: 5", "\ntools: 読む😀, Raed, LS", "\r\nmodel: sonet😀", "\nautoCompactWindow: 50000", `"😀": 1, "maxturns": 2,`,
})

var lineBreak = regexp.MustCompile("\r\n|\r|\n")

// The test's own idea of a position: it shares no code with the mapper.
func positionAfter(before []rune) protocol.Position {
	lines := lineBreak.Split(string(before), -1)
	last := len(lines) - 1
	units := utf16.Encode([]rune(lines[last]))
	return protocol.Position{Line: uint32(last), Character: uint32(len(units))}
}

func TestDiagnosticsEqualThoseOfCheck(t *testing.T) {
	seed := flag.Lookup("rapid.seed")
	if seed.Value.String() == "0" {
		must(t, seed.Value.Set("1"))
	}
	t.Parallel()
	program := buildProgram(t)
	workspace := file(agents+"other.md", agentText("other")) + file(cfgFile, "claude-version: 2.1.290..\n")
	e := startEditor(t, workspace)
	saved := layOut(t, workspace)
	starts := map[string]string{
		digger:                           crlf(agentText("other", "tools: Read, 日本😀, Grpe", typo)),
		team:                             teamText,
		folder + ".claude/settings.json": "{\r\n\"😀\": 0, \"autoCompact\": false,\n\"autoCompactWindow\": 5\r\n}",
	}

	rapid.Check(t, func(r *rapid.T) {
		name := rapid.SampledFrom([]string{digger, digger, digger, team, ownSettings}).Draw(r, "file")
		text := []rune(starts[name])
		e.open(name, string(text))
		defer e.close(name)
		cursor := func(from, to int) int {
			at := rapid.IntRange(from, min(to, len(text))).Draw(r, "cursor")
			if at > 0 && at < len(text) && text[at-1] == '\r' && text[at] == '\n' {
				at++ // No position lies within a line break.
			}
			return at
		}
		for range rapid.IntRange(1, 5).Draw(r, "messages") {
			var changes []object
			for range rapid.IntRange(1, 3).Draw(r, "changes") {
				start := cursor(min(4, len(text)), len(text))
				end := cursor(start, start+4)
				fragment := fragments.Draw(r, "text")
				replaced := protocol.Range{Start: positionAfter(text[:start]), End: positionAfter(text[:end])}
				changes = append(changes, object{"range": replaced, "text": fragment})
				text = slices.Replace(text, start, end, []rune(fragment)...)
			}
			e.change(name, changes...)
		}

		var got []string
		for _, d := range e.latest(name) {
			severity := [...]string{1: "error", "warning", "info", "hint"}[d.Severity]
			got = append(got, fmt.Sprintln(d.Range.Start, severity, d.Code, d.Message))
		}
		saved.write(name, string(text))
		defer saved.remove(name)
		want := saved.check(program, name, string(text))
		if !slices.Equal(got, want) {
			r.Fatalf("on %q\nthe server says %q\ncheck says      %q", string(text), got, want)
		}
	})
}

// check runs the real command on the project, and returns what it says about one file.
func (e *editor) check(program, name, text string) (found []string) {
	command := exec.Command(program, "check", "--format", "json")
	command.Dir = e.path(folder)
	command.Env = e.host().Env
	output, _ := command.Output() // Findings make it exit with 1.
	var report struct {
		Diagnostics []struct {
			Path, Severity, Rule, Message string
			Line, Column                  int
		}
	}
	must(e.t, json.Unmarshal(output, &report))
	for _, d := range report.Diagnostics {
		if d.Path == strings.TrimPrefix(name, folder) {
			line := []rune(lineBreak.Split(text, -1)[d.Line-1])
			start := protocol.Position{Line: uint32(d.Line - 1), Character: positionAfter(line[:d.Column-1]).Character}
			found = append(found, fmt.Sprintln(start, d.Severity, d.Rule, d.Message))
		}
	}
	return found
}
