package history

import (
	"cmp"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Text returns the report for a terminal, with times in zone. Commands and reasons are too long for a table.
func (r *HookReport) Text(zone *time.Location) string {
	var lines []string
	for _, hook := range r.Hooks {
		lines = append(lines, hook.lines(zone)...)
		if r.Project == "" {
			lines = append(lines, "  In "+hook.Project)
		}
		lines = append(lines, "")
	}
	lines = append(lines, r.summary())
	lines = append(lines, unreadable(r.UnreadableLines, r.UnreadableFiles)...)
	return printLines(lines)
}

func (h FailedHook) lines(zone *time.Location) []string {
	const longest = 200
	role := "hook"
	if h.Guard {
		role = "guard"
	}
	count := "  Failed " + source.Count(h.Failures, "time") + ", last on " + when(h.Last, zone)
	switch {
	case h.Blocked:
		count += ", when it blocked by accident"
	case h.Guard:
		count += ", when it blocked nothing"
	}
	name := cmp.Or(shorten(h.Hook, longest), "(Claude Code recorded no name)")
	return []string{h.Event + " " + role + ": " + name, count, "  Why: " + h.Reason}
}

func (r *HookReport) summary() string {
	if r.Sessions == 0 && len(r.Hooks) == 0 {
		return "Found " + nothingFound(r.Project, r.projectsDir) + "."
	}
	sessions := source.Count(r.Sessions, "session")
	if len(r.Hooks) == 0 {
		return "No failed hook is on record in " + sessions + "."
	}
	return source.Count(len(r.Hooks), "hook") + " failed in " + sessions + "."
}

func printLines(lines []string) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(source.Printable(line) + "\n")
	}
	return out.String()
}
