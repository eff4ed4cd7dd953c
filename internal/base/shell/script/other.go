package script

import (
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

var (
	otherRead = NewPhrase(
		`(?:(?:\benviron(?:\.get\(|\[)|\bgetenv\(|\bprocess\.env\[)["']|\bprocess\.env\.)(\w+)`, "env")
	otherExit  = NewPhrase(`(?:\bexit\(|\bSystemExit\(|\bexitCode = )(\d+\b)?`, "exit", "Exit")
	otherInput = NewPhrase(`(?i)stdin|\binput\(|\(0\b|argv`, "tdin", "STDIN", "input(", "(0", "argv")
	otherPrint = lazy.Regexp(`(?:(?:\bprint\(|\bconsole\.\w+\(|\b[\w.]+\.write\().*[;\n]\s*)+(?:\w+\.)?\z`)
)

// surveyOther reads Python and JavaScript, by the few phrases in which they do these things.
func surveyOther(text string) *Survey {
	code := withoutComments(text)
	s := &Survey{Code: code, ReadsInput: otherInput.In(code)}
	for _, read := range otherRead.find(code) {
		s.read(Read{Name: read.value.In(code), Span: read.value, Careful: true})
	}
	const lookBack = 400
	for _, found := range otherExit.find(code) {
		exit := Exit{Status: found.value.In(code), Span: found.whole}
		if exit.Status != "" && exit.Status != "0" {
			exit.Said = otherPrint().FindString(code[max(0, exit.Span.Start-lookBack):exit.Span.Start])
			exit.Span = found.value
		}
		s.Exits = append(s.Exits, exit)
	}
	return s
}

// takeOther adds what the code in a part of a shell command does.
func (s *Survey) takeOther(text string, part source.Span) {
	inner := surveyOther(part.In(text))
	s.ReadsInput = s.ReadsInput || inner.ReadsInput
	for _, read := range inner.Reads {
		read.Span = read.Span.Shift(part.Start)
		s.read(read)
	}
	for _, exit := range inner.Exits {
		exit.Span = exit.Span.Shift(part.Start)
		s.addExit(exit)
	}
}
