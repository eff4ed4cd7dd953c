package statusline

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/settings"
)

const (
	otherWait      = 5 * time.Second
	maxOtherOutput = 64 << 10
)

// shadowedVariable is set for a shadowed status line, which may itself run cc-statusline. That one
// then leaves the line to the outer one, and looks no further down.
const shadowedVariable = "CC_STATUSLINE_SHADOWED"

// othersLines returns the lines that go above ours.
func othersLines(ctx context.Context, h host.Host, layers *settings.Layers, options Options, input []byte) string {
	command := options.After
	if command == "" && options.AfterShadowed && h.Getenv(shadowedVariable) == "" {
		_, own := layers.Lookup(catalog.KeyStatusLine)
		command = layers.StatusLineBelow(own.Path)
		h.Env = append(slices.Clip(h.Env), shadowedVariable+"=1")
	}
	if command == "" {
		return ""
	}
	return runOther(ctx, h, command, input, waitForOther(layers))
}

// waitForOther returns how long the user's own status line may take. The client kills a run when
// the next one starts, so ours must be out before the next tick.
func waitForOther(layers *settings.Layers) time.Duration {
	const margin = 300 * time.Millisecond // To start this program, and to draw.
	interval, _ := layers.Lookup(catalog.KeyStatusLine, catalog.KeyRefreshInterval)
	if interval.Value == nil || interval.Value.Number > otherWait.Seconds() {
		return otherWait
	}
	return time.Duration(max(1, interval.Value.Number)*float64(time.Second)) - margin
}

// runOther runs the user's own status line and returns its lines. If it fails or runs late,
// whatever it had printed is still shown.
func runOther(ctx context.Context, h host.Host, command string, input []byte, wait time.Duration) string {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	var output cappedText
	cmd := shellCommand(ctx, h, command)
	cmd.Stdin = bytes.NewReader(input)
	cmd.Stdout = &output
	cmd.WaitDelay = 100 * time.Millisecond // It may leave a background job that holds the pipe.
	_ = runContained(cmd)
	lines := strings.TrimRight(string(output), "\r\n")
	if lines == "" {
		return ""
	}
	return lines + "\n"
}

// cappedText keeps the start of what is written to it.
type cappedText []byte

func (c *cappedText) Write(p []byte) (int, error) {
	*c = append(*c, p[:min(len(p), maxOtherOutput-len(*c))]...)
	return len(p), nil
}
