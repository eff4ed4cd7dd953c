package sessions

import (
	"fmt"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// Line returns one short line for a status bar, which is empty when no session is open.
func (l *List) Line() string {
	if len(l.Sessions) == 0 {
		return "\n"
	}
	var parts []string
	first := l.Sessions[0]
	compacts := barLabel(first.label()) + " compacts"
	if first.Unsure() {
		compacts = barLabel(first.label()) + " may compact"
	}
	switch {
	case first.countdown() > 0:
		parts = append(parts, compacts+" in "+status.Minutes(first.countdown()))
	case first.due():
		parts = append(parts, compacts+" now")
	}
	tally := func(word string, applies func(*Session) bool) {
		n := 0
		for _, s := range l.Sessions {
			if applies(s) {
				n++
			}
		}
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", word))
		}
	}
	tally("waiting", (*Session).waitsForUser)
	tally("held", (*Session).Held)
	tally("compacted", (*Session).compacted)
	parts = append(parts, fmt.Sprint(len(l.Sessions), " open"))
	return strings.Join(parts, " · ") + "\n"
}

// barLabel shortens a name, and takes out what tmux and Vim would read as an order.
func barLabel(name string) string {
	const longest = 24
	letters := []rune(name)
	if len(letters) > longest {
		name = string(letters[:longest-1]) + "…"
	}
	return strings.NewReplacer("#", "_", "%", "_").Replace(source.Printable(name))
}
