package sessions

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// JSON returns the list as one line. Each session has the members of the status line's JSON.
func (l *List) JSON() string {
	tokens := []jsontext.Token{jsontext.String("sessions"), jsontext.BeginArray}
	text := func(name, value string) {
		if tokens = append(tokens, jsontext.String(name), jsontext.String(value)); value == "" {
			tokens[len(tokens)-1] = jsontext.Null
		}
	}
	for _, s := range l.Sessions {
		tokens = append(tokens, jsontext.BeginObject)
		text("id", s.SessionID)
		text("name", s.label())
		tokens = append(tokens, jsontext.String("pid"), jsontext.Int(int64(s.PID)))
		text("folder", s.Folder)
		text("version", s.Version)
		text("entrypoint", s.Entrypoint)
		text("tmux", s.Tmux)
		text("status", s.Status)
		text("waitingFor", s.WaitingFor)
		tokens = append(tokens, jsontext.String("hooksInForce"), jsontext.Bool(s.layers.OwnHooks(s.host) == nil))
		tokens = append(tokens, s.JSONMembers()...)
		tokens = append(tokens, jsontext.String("text"), jsontext.BeginObject)
		text("where", source.Printable(s.where()))
		text("status", source.Printable(s.activity()))
		text("context", s.contextText())
		text("idle", source.Printable(s.idleText()))
		tokens = append(tokens, jsontext.EndObject, jsontext.EndObject)
	}
	tokens = append(tokens, jsontext.EndArray, jsontext.String("elsewhere"), jsontext.Int(int64(l.elsewhere)))
	var out strings.Builder
	_ = jsontree.WriteObject(&out, tokens) // The tokens are in order, and a Builder can't fail.
	return out.String()
}
