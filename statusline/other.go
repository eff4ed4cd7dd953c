package statusline

import (
	"bytes"
	"context"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/host"
)

const (
	otherWait      = 5 * time.Second
	maxOtherOutput = 64 << 10
)

// runOther runs the user's own status line and returns its lines. If it fails or runs late,
// whatever it had printed is still shown.
func runOther(ctx context.Context, h host.Host, command string, input []byte) string {
	ctx, cancel := context.WithTimeout(ctx, otherWait)
	defer cancel()
	var output cappedText
	cmd := shell(ctx, h, command)
	cmd.Env, cmd.Stdin, cmd.Stdout = h.Env, bytes.NewReader(input), &output
	cmd.WaitDelay = 100 * time.Millisecond // It may leave a background job that holds the pipe.
	_ = cmd.Run()
	if lines := strings.TrimRight(string(output), "\r\n"); lines != "" {
		return lines + "\n"
	}
	return ""
}

// cappedText keeps the start of what is written to it.
type cappedText []byte

func (c *cappedText) Write(p []byte) (int, error) {
	*c = append(*c, p[:min(len(p), maxOtherOutput-len(*c))]...)
	return len(p), nil
}
