package script

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// The editor reads a command at each keystroke, and marks the spans that it gets.
func TestSpansLieInAnyCommand(t *testing.T) {
	pieces := []string{
		" ", " ", " ", "\n", "\r\n", "\\\n", "\x00", "é", "\xff", ";", "&&", "||", "|", "&", "!", "(", ")", "{ ", "; }",
		"'", `"`, "`", "$(", "${", "}", "$A", "${A:-", "$'", "A=", ">", "2>&1", "<<E\n", "\nE\n", "<(", "#", "~/", `C:\`,
		"./a.sh", "./a.sh ", "sh ", "sh -c ", "sh -c './a.sh'", "cd ", "command ", "env ", "timeout ", "uv run ", "exit ",
		"1", "[ -x ", " ]", "[[ ", " ]]", "if ", "; then ", "; else ", "; fi", "read ", "export ", "echo ",
		`sh -c "`, `sh -c "\"$A\"/a.sh; \$A/b.sh"`, `\"`, "grep a && exit 1",
	}
	random := rand.New(rand.NewPCG(1, 0))
	followed := 0
	for range 30_000 {
		var written strings.Builder
		for range 1 + random.IntN(8) {
			written.WriteString(pieces[random.IntN(len(pieces))])
		}
		command := written.String()
		for _, span := range spansOf(command) {
			followed++
			if span.Start < 0 || span.Start > span.End || span.End > len(command) {
				t.Fatalf("%v is not in %q", span, command)
			}
		}
	}
	if followed < 1000 {
		t.Errorf("only %d spans were found", followed)
	}
}

func spansOf(command string) []source.Span {
	var spans []source.Span
	for _, run := range Runs(command) {
		spans = append(spans, run.Span, run.Unquoted)
	}
	survey := OfCommand(command)
	if survey == nil {
		return spans
	}
	for _, read := range survey.Reads {
		spans = append(spans, read.Span)
	}
	for _, exit := range survey.Exits {
		spans = append(spans, exit.Span)
	}
	return spans
}
