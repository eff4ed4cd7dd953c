package explain

import (
	"fmt"

	"github.com/cc-ls/cc-ls/internal/base/shell"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/command/install"
)

func (s *session) statusLine() StatusLine {
	command, layer := s.Lookup(catalog.KeyStatusLine, "command")
	cure := "cc-ls statusline install"
	if layer.Scope == settings.Project || layer.Scope == settings.Local {
		cure += " --project"
	}
	if command.Value == nil {
		return StatusLine{Summary: "Not installed. To add it: " + cure, cure: cure}
	}
	place := Origin{Path: s.show(layer.Path), Line: layer.Setting(command).Line}
	if !install.RunsOurs(s.snapshot.Host, command.Value.Text) {
		return StatusLine{
			Summary: fmt.Sprintf("Not installed: %s runs another. To show both: %s", place, cure),
			cure:    cure,
		}
	}
	status := StatusLine{Installed: true, Summary: fmt.Sprintf("Installed in %s", place), cure: cure}
	interval, _ := s.Lookup(catalog.KeyStatusLine, catalog.KeyRefreshInterval)
	off := s.StatusLineOffBy()
	lost := s.lostProgram(command.Value.Text)
	switch {
	case off.IsSet():
		status.Summary += fmt.Sprintf(", but %s keeps it from running.", s.origin(off))
	case lost != "":
		status.Summary += fmt.Sprintf(", but it is blank: %s. To fix it: %s", lost, cure)
	case interval.Value == nil:
		status.Summary += fmt.Sprintf(", but with no %s its countdown stands still. To fix it: %s",
			catalog.KeyRefreshInterval, cure)
	case interval.Value.Number > catalog.LongestInterval:
		status.Summary += fmt.Sprintf(", but it refreshes only every %v seconds. To fix it: %s",
			interval.Value.Number, cure)
	default:
		status.Ticks = true
		status.Summary += fmt.Sprintf("; it ticks every %v seconds.", interval.Value.Number)
	}
	return status
}

// lostProgram says why the command can't start our status line, or returns "".
func (s *session) lostProgram(command string) string {
	call, _ := shell.Find(command, install.Program)
	ownPath, _ := s.Lookup(catalog.KeyEnv, "PATH")
	switch {
	case !shell.Lacks(s.snapshot.Host, command, call):
		return ""
	case call.Program.Value != install.Program:
		return call.Program.Value + " is gone"
	case ownPath.Value != nil:
		return ""
	}
	return install.Program + " is not on the PATH"
}
