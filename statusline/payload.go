package statusline

import (
	"bytes"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// payload is what the client sent. What is missing or of the wrong type is zero.
type payload struct {
	status.Payload
	version, transcript  string
	sessionID, modelName string
	projectDir, dir      string
	uncached             bool
}

// parsePayload keeps every value that comes before the first error, and reports whether there was none.
func parsePayload(input []byte) (p payload, whole bool) {
	input = bytes.TrimPrefix(input, []byte(source.BOM))
	in := jsontext.NewDecoder(bytes.NewBuffer(input), jsontree.AsJavaScript...)
	whole = p.readObject(in, "")
	if !p.uncached && p.CacheExpires.IsZero() {
		p.CacheTTL = "" // A cache whose expiry can't be read is unknown, not cold.
	}
	return p, whole
}

func (p *payload) readObject(in *jsontext.Decoder, path string) bool {
	if opener, err := in.ReadToken(); err != nil || opener.Kind() != '{' {
		return false
	}
	for in.PeekKind() != '}' {
		key, err := in.ReadToken()
		if err != nil {
			return false
		}
		name := path + key.String()
		if path == "" && in.PeekKind() == '{' {
			if !p.readObject(in, name+".") {
				return false
			}
			continue
		}
		// A number at the very end may have lost digits.
		value, err := in.ReadValue()
		if err != nil || (value.Kind() == '0' && len(in.UnreadBuffer()) == 0) {
			return false
		}
		p.set(name, value)
	}
	_, err := in.ReadToken()
	return err == nil
}

func (p *payload) set(name string, value jsontext.Value) {
	switch name {
	case "version":
		p.version = text(value)
	case "session_id":
		p.sessionID = text(value)
	case "transcript_path":
		p.transcript = text(value)
	case "model.id":
		p.Model = text(value)
	case "model.display_name":
		p.modelName = text(value)
	case "workspace.project_dir":
		p.projectDir = text(value)
	case "cwd", "workspace.current_dir":
		p.dir = text(value)
	case "context_window.total_input_tokens":
		p.Input = count(value)
	case "context_window.total_output_tokens":
		p.Output = count(value)
	case "context_window.context_window_size":
		p.ContextSize = count(value)
	case "context_window.used_percentage":
		p.Percent, p.HasPercent = number(value)
	case "context_window.current_usage":
		p.NoUsage = value.Kind() == 'n'
	case "prompt_cache.ttl":
		p.CacheTTL = text(value)
	case "prompt_cache.expires_at":
		p.uncached = value.Kind() == 'n'
		seconds := count(value)
		if seconds > 0 {
			p.CacheExpires = time.Unix(seconds, 0)
		}
	case "prompt_cache.recache_tokens_if_cold":
		p.Resend = count(value)
	}
}

func text(value jsontext.Value) string {
	unquoted, _ := jsontext.AppendUnquote(nil, value) // Empty for any other type.
	return string(unquoted)
}

func number(value jsontext.Value) (float64, bool) {
	const implausible = 1e11 // More than any count, and than any time in seconds.
	n, err := strconv.ParseFloat(string(value), 64)
	if err != nil || n < 0 || n >= implausible {
		return 0, false
	}
	return n, true
}

func count(value jsontext.Value) int64 {
	n, _ := number(value)
	return int64(n)
}
