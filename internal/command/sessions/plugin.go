package sessions

import (
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/session/registry"
	"github.com/cc-ls/cc-ls/internal/session/report"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// The plugin speaks to `cc-ls hook`, in an event that an older cc-ls passes over. An open session may
// still run an older plugin, so pluginProtocol must rise with any change that it would misread.
const (
	pluginEventName = "PluginReport"
	pluginProtocol  = 1
)

// notifyVariable turns the plugin's notifications off when it is 0.
const notifyVariable = "CC_LS_NOTIFY"

// PluginEvent is what the plugin sends.
type PluginEvent struct {
	Name      string          `json:"hook_event_name"`
	Version   int             `json:"version"`
	SessionID string          `json:"session_id"`
	Facts     jsontext.Value  `json:"facts"`
	Refreshed *refreshOutcome `json:"refreshed"`
	Command   *struct {
		Name string `json:"name"`
		Args string `json:"args"`
	} `json:"command"`
}

type pluginAnswer struct {
	Version int           `json:"version"`
	Output  string        `json:"output,omitempty"`
	Line    string        `json:"line,omitempty"`
	Notice  string        `json:"notice,omitempty"`
	Refresh *refreshOrder `json:"refresh,omitempty"`
}

// ParsePluginEvent reports false for the client's own events, and for a plugin of another protocol.
func ParsePluginEvent(input string) (PluginEvent, bool) {
	var event PluginEvent
	if !strings.Contains(input, pluginEventName) {
		return event, false
	}
	err := json.Unmarshal([]byte(input), &event, jsontext.AllowInvalidUTF8(true))
	return event, err == nil && event.Name == pluginEventName && event.Version == pluginProtocol
}

// SlashCommand runs /hold or /pin with what the user typed after it, and returns lines for the user.
type SlashCommand func(h host.Host, name, typed string, now time.Time) []string

// Answer stores the event's facts, runs its command, and returns what the plugin is to show and do.
func (e PluginEvent) Answer(h host.Host, now time.Time, run SlashCommand) (string, error) {
	process, isOpen := registry.Caller(h, e.SessionID)
	hasFacts := isOpen && e.Facts.Kind() == '{'
	var unstored error // A command works all the same.
	if hasFacts {
		unstored = report.Write(h, process, string(e.Facts))
	}
	answer := pluginAnswer{Version: pluginProtocol}
	if e.Command != nil {
		h.Env = append(slices.Clone(h.Env), "CLAUDE_CODE_SESSION_ID="+e.SessionID)
		lines := run(h, e.Command.Name, e.Command.Args, now)
		if unstored != nil {
			const consequence = "cc-ls can't store what the plugin reports, so it works as without it: "
			lines = append(lines, consequence+unstored.Error())
		}
		answer.Output = asMarkdown(lines)
	}
	if hasFacts && unstored == nil {
		report.Sweep(h)
		session := open(h, []registry.Record{process}, now)[0]
		err := session.instruct(&answer, e.Refreshed)
		if err != nil && e.Command == nil { // A command has had its effect, and the user must hear of it.
			return "", err
		}
	}
	text, err := json.Marshal(answer, jsontext.AllowInvalidUTF8(true))
	return string(text) + "\n", err
}

func (s *Session) instruct(answer *pluginAnswer, refreshed *refreshOutcome) error {
	stopped, err := s.settleRefresh(refreshed)
	if err != nil || s.Report() == nil {
		return err
	}
	answer.Refresh = s.orderRefresh()
	if s.isScript() { // Nobody watches, and a line would go into its output.
		return nil
	}
	showsStatusLine := s.Report().HasStatusLine && catalog.RunsStatusLine(s.Entrypoint)
	if !showsStatusLine {
		answer.Line = source.Printable(s.ownLine())
	}
	answer.Notice = source.Printable(s.takeNotice(stopped))
	return nil
}

// takeNotice returns what the user is to be notified of, once. stopped is why a warm hold has just stopped.
func (s *Session) takeNotice(stopped string) string {
	notify := s.host.Getenv(notifyVariable)
	switch {
	case notify != "" && !compaction.IsOn(notify):
		return ""
	case stopped != "":
		return s.label() + " is no longer kept warm: " + stopped + "."
	case s.inLastMinutes() && storeOf(s.host).Warn(s.SessionID, s.Tail.Reply.Time):
		return s.warning()
	}
	return ""
}

func (s *Session) warning() string {
	compacts := " compacts in "
	if s.Unsure() {
		compacts = " may compact in "
	}
	const cure = "To keep it whole, run /hold there."
	return s.label() + compacts + status.Minutes(s.countdown()) + " if it stays idle. " + cure
}

// ownLine stands in for the status line. It is empty for a new session, which has nothing to lose.
func (s *Session) ownLine() string {
	var parts []string
	if s.Tokens > 0 {
		parts = append(parts, "ctx "+s.contextText())
	}
	if s.Tokens > 0 && s.Auto.Mode == compaction.Threshold {
		parts = append(parts, status.Size(s.Room())+" to auto-compact")
	}
	switch {
	case s.HoldProblem != nil:
		parts = append(parts, "hold and pins not in force")
	case s.Held():
		parts = append(parts, s.idleText())
	case s.compacted():
		parts = append(parts, "idle: "+s.idleText())
	case s.countdown() > 0 || s.due():
		parts = append(parts, "idle compact "+s.idleText())
	}
	if s.Pins > 0 {
		parts = append(parts, source.Count(s.Pins, "pin"))
	}
	return strings.Join(parts, " · ")
}
