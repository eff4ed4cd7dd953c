package sessions

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

type listJSON struct {
	Sessions  []sessionJSON `json:"sessions"`
	Elsewhere int           `json:"elsewhere"`
}

type sessionJSON struct {
	ID           string         `json:"id"`
	Name         string         `json:"name"`
	PID          int            `json:"pid"`
	Folder       *string        `json:"folder"`
	Version      *string        `json:"version"`
	Entrypoint   *string        `json:"entrypoint"`
	Tmux         *string        `json:"tmux"`
	Status       *string        `json:"status"`
	WaitingFor   *string        `json:"waitingFor"`
	WaitingSince *int64         `json:"waitingSince"`
	HooksInForce bool           `json:"hooksInForce"`
	State        jsontext.Value `json:",embed"` //nolint:staticcheck // It knows this option by an older name.
	Text         cellsJSON      `json:"text"`
}

type cellsJSON struct {
	Where   *string `json:"where"`
	Status  *string `json:"status"`
	Context string  `json:"context"`
	Idle    string  `json:"idle"`
}

// JSON returns the list as one line. Each session has the members of the status line's JSON.
func (l *List) JSON() (string, error) {
	l.askTmux()
	list := listJSON{Elsewhere: l.elsewhere}
	for _, s := range l.Sessions {
		list.Sessions = append(list.Sessions, s.asJSON())
	}
	text, err := json.Marshal(list, jsontext.AllowInvalidUTF8(true))
	return string(text) + "\n", err
}

func (s *Session) asJSON() sessionJSON {
	session := sessionJSON{
		ID:           s.SessionID,
		Name:         s.label(),
		PID:          s.PID,
		Folder:       orNull(s.Folder),
		Version:      orNull(s.Version),
		Entrypoint:   orNull(s.Entrypoint),
		Tmux:         orNull(s.terminal().Tmux),
		Status:       orNull(s.Status),
		WaitingFor:   orNull(s.WaitingFor),
		HooksInForce: s.Layers.OwnHooks(s.host) == nil,
		State:        s.JSON(),
		Text: cellsJSON{
			Where:   orNull(source.Printable(s.where())),
			Status:  orNull(source.Printable(s.activity())),
			Context: s.contextText(),
			Idle:    source.Printable(s.idleText()),
		},
	}
	if s.waitsForUser() && !s.StatusSince.IsZero() {
		session.WaitingSince = new(s.StatusSince.Unix())
	}
	return session
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
