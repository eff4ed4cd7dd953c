package statusline

import (
	"bytes"
	"context"
	"io"
	"time"
)

const (
	maxPayload  = 1 << 20 // The client's are under 2 KB.
	payloadWait = time.Second
)

// readPayload returns as soon as in has given one whole JSON object, since it may never close.
func readPayload(ctx context.Context, in io.Reader) ([]byte, payload) {
	deadline := time.Now().Add(payloadWait)
	var input []byte
	for open := true; open && len(input) < maxPayload; {
		next := readChunk(ctx, in, deadline)
		input = append(input, next.data...)
		open = next.more
		if bytes.HasSuffix(bytes.TrimSpace(next.data), []byte("}")) {
			if given, whole := parsePayload(input); whole {
				return input, given
			}
		}
	}
	given, _ := parsePayload(input)
	return input, given
}

type chunk struct {
	data []byte
	more bool
}

// readChunk reads once. At the deadline it gives up, and leaves the Read pending.
func readChunk(ctx context.Context, in io.Reader, deadline time.Time) chunk {
	read := func() chunk {
		buffer := make([]byte, 4<<10)
		n, err := in.Read(buffer)
		return chunk{buffer[:n], err == nil}
	}
	if hasInput(in) { // It nearly always has, and waking a second thread slows a refresh.
		return read()
	}
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	done := make(chan chunk, 1)
	go func() { done <- read() }()
	select {
	case next := <-done:
		return next
	case <-ctx.Done():
		return chunk{}
	}
}
