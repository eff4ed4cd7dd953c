package statusline

import "github.com/cc-ls/cc-ls/internal/base/source"

// withSkipped adds a part that names a settings file which the session runs without. The client
// mentions it once at most, and all the file's permissions and hooks are off.
func withSkipped(parts []part, s *state) []part {
	skipped := s.Layers.Skipped
	if len(skipped) == 0 {
		return parts
	}
	which := string(skipped[0].Scope) + " settings"
	if len(skipped) > 1 {
		which = source.Count(len(skipped), "settings file")
	}
	notice := say(which+" skipped", "settings skipped", "skipped")
	notice.tone = notable
	return append(parts, func(*state) phrase { return notice })
}
