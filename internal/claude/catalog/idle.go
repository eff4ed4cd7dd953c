package catalog

import (
	"time"
)

// The clock of idle compaction.
const (
	ShortCacheTTL = "5m"
	ShortCache    = 5 * time.Minute
	LongCacheTTL  = "1h" // The only cache under which it fires.
	LongCache     = time.Hour
	IdleDelay     = LongCache * 9 / 10 // From the start of the last request of a turn.
	IdleLateness  = time.Minute        // A timer that ends later than this compacts nothing.
	SummaryTime   = 3 * time.Minute    // A compaction that is later than this was skipped.
)

// FirstDeferredIdleCompaction is the first release seen to compact an idle session outside a terminal.
const FirstDeferredIdleCompaction = v21 + 314

// HookNamesSubagent is the first release seen to tell a PreCompact hook that a subagent is compacting.
const HookNamesSubagent = v21 + 358

// FirstMods is the first release that runs a plugin's module of code.
const FirstMods = v21 + 287

// IdleManner is what a client does with an idle session.
type IdleManner uint8

// The manners.
const (
	CompactsAtOnce IdleManner = iota
	CompactsLater             // It writes the summary, records nothing, and applies it with the next prompt.
	NeverCompacts
)

// IdleMannerOf returns the manner of a client that was started through an entry point.
func IdleMannerOf(entrypoint string, v Version) IdleManner {
	switch entrypoint {
	case "cli", "":
		return CompactsAtOnce
	// The clients that a person attends. Scripts, SDKs and CI have other names.
	case "claude-vscode", "claude-desktop", "claude-desktop-3p", "local-agent", "local_agent", "ssh-remote",
		"remote", "remote_desktop", "remote_mobile", "remote_projects", "remote_cowork",
		"claude-in-slack", "claude_in_slack", "claude-in-teams", "claude-coworker", "claude-coworker-terminal":
		if v >= FirstDeferredIdleCompaction {
			return CompactsLater
		}
	}
	return NeverCompacts
}

// RunsStatusLine reports whether a client that was started through an entry point runs a statusLine command.
func RunsStatusLine(entrypoint string) bool { return entrypoint == "cli" || entrypoint == "" }

// PercentOfWindow is the first release whose status-line percentage is of the compaction
// window, and not of the model's context.
const PercentOfWindow = v21 + 336
