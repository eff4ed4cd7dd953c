package explain

import (
	"fmt"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

// toChange says where to move the point at which a conversation compacts.
func (s *session) toChange(r row) string {
	const inSession = " In a session, /autocompact sets the window and /config turns auto-compact off."
	by := r.decidedBy()
	below := fmt.Sprintf(" It compacts %s tokens below that.", source.Thousands(r.ReplyReserve+catalog.SummaryReserve))
	switch {
	case s.isManaged(by):
		return fmt.Sprintf("Ask your administrator, who sets %s.", s.origin(by))
	case r.Mode == compaction.Off && by.Name == catalog.KeyAutoCompact:
		return fmt.Sprintf("Remove %s to turn auto-compact on. /config shows it too.", s.origin(by))
	case r.Mode == compaction.Off:
		return fmt.Sprintf("Remove %s to turn auto-compact on.", s.origin(by))
	case by.Name == catalog.EnvPercent:
		return fmt.Sprintf("Change %s, or remove it and set %q in %s.",
			s.origin(by), catalog.KeyWindow, s.fileFor(r.Ambient.By))
	case r.agent != nil && r.Window.Source != compaction.FromAgent && s.HeedsAgentWindow(r.Ambient):
		return fmt.Sprintf("To have this agent compact sooner, set %s in %s, to %s or more.%s",
			catalog.KeyWindow, s.show(r.agent.File.Path), source.Thousands(catalog.MinWindow), below)
	case by.Name == catalog.EnvWindow:
		return fmt.Sprintf("Change %s.%s While it is set, %s in settings and /autocompact do nothing.",
			s.origin(by), below, catalog.KeyWindow)
	case r.Window.Source == compaction.FromAgent:
		return fmt.Sprintf("Change %s.%s", s.origin(by), below)
	case by.Name == catalog.KeyWindow:
		return fmt.Sprintf("Change %s.%s%s", s.origin(by), below, inSession)
	}
	own := s.fileFor(compaction.Setting{})
	shared := s.show(settings.SharedFile(s.snapshot.Host.Dir))
	return fmt.Sprintf("Set %q in %s, or for everyone on this project in %s.%s%s",
		catalog.KeyWindow, own, shared, below, inSession)
}

// fileFor returns the file in which a new value would beat the given one: its own, else the user's.
func (s *session) fileFor(setting compaction.Setting) string {
	h := s.snapshot.Host
	switch {
	case setting.Path != "" && setting.Path != settings.StatePath(h):
		return s.show(setting.Path)
	case h.ConfigDir() == "":
		return "your settings"
	}
	return s.show(settings.UserFile(h))
}

func (s *session) isManaged(setting compaction.Setting) bool {
	return slices.ContainsFunc(s.Files, func(layer settings.Layer) bool {
		return layer.Scope == settings.Managed && layer.Path == setting.Path
	})
}
