package undo

import (
	"bytes"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/jsontree"
)

// noteLacks takes what the user said from the last to the first.
func (p *Plan) noteLacks(x *index, said []int32, told map[uint64]bool) {
	for _, at := range slices.Backward(said) {
		if told[x.nodes[at].id] {
			continue
		}
		told[x.nodes[at].id] = true
		line, _ := x.line(at) // It was read a moment ago.
		text := textOf(line)
		isOutput := strings.HasPrefix(text, "<bash-std")
		text = asTyped(text)
		command, _, _ := strings.Cut(text, " ")
		if !isOutput && command != "/compact" { // Some releases record that command as a prompt.
			p.Lacks = append(p.Lacks, startOf(text))
		}
	}
}

// isQueuedPrompt reports whether a record has what the user typed during a turn. The client files
// that as an attachment, as it does the news of a background task.
func isQueuedPrompt(line []byte) bool {
	if !bytes.Contains(line, []byte(`"queued_command"`)) {
		return false
	}
	attachment := parseRecord(line).Get("attachment")
	origin := attachment.Get("origin").TextAt("kind")
	byUser := attachment.TextAt("commandMode") == "prompt" && (origin == "" || origin == "human")
	return attachment.TextAt("type") == "queued_command" && byUser
}

// parseRecord gives nil for a line that would take too much memory.
func parseRecord(line []byte) *jsontree.Value {
	const longestLine = 4 << 20
	if len(line) > longestLine {
		return nil
	}
	record, _ := jsontree.Parse(string(line))
	return record
}

// textOf returns a prompt's last text, since an editor puts what it has open before the user's words.
func textOf(line []byte) string {
	record := parseRecord(line)
	content := record.Get("message").Get("content")
	if content == nil {
		content = record.Get("attachment").Get("prompt")
	}
	if content == nil {
		return ""
	}
	text := content.Text
	for _, block := range content.Items {
		if block.TextAt("type") == "text" {
			text = block.TextAt("text")
		}
	}
	return text
}

// asTyped takes the client's marks off a command.
func asTyped(text string) string {
	switch {
	case strings.HasPrefix(text, "<bash-input>"):
		return "! " + strings.TrimSpace(within(text, "bash-input"))
	case strings.HasPrefix(text, "<command-"):
		return strings.TrimSpace(within(text, "command-name") + " " + within(text, "command-args"))
	}
	return text
}

func within(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	inner, _, _ := strings.Cut(rest, "</"+tag+">")
	return inner
}

// startOf returns enough of a text to know it by.
func startOf(text string) string {
	const enough = 400
	return strings.Clone(strings.ToValidUTF8(text[:min(len(text), enough)], ""))
}
