package lsp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// maxMessageBytes holds the largest agent file that the client loads, with every byte escaped.
const maxMessageBytes = 16 << 20

// newConn returns a connection that runs handlers one at a time, in wire order.
// protocol.NewServer would run them concurrently, and so reorder edits.
func newConn(in io.Reader, out io.Writer, tooLarge func(size int64)) jsonrpc2.Conn {
	library := jsonrpc2.NewStream(duplex{in, out})
	return jsonrpc2.NewConn(stream{library, bufio.NewReader(in), tooLarge}, jsonrpc2.WithCodec(codec{}))
}

type duplex struct {
	io.Reader
	io.Writer
}

func (duplex) Close() error { return nil } // Both ends belong to the caller.

// codec stands in for the default one, which cannot decode the protocol's unions.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// stream writes as the library does, and does its own reading. The library would allocate whatever
// a header asks for, up to 1 GiB, and end the connection at JSON that is no message.
type stream struct {
	jsonrpc2.Stream
	in       *bufio.Reader
	tooLarge func(size int64)
}

func (s stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, err := s.readBody()
		if err != nil {
			return nil, 0, err
		}
		message, err := jsonrpc2.DecodeMessage(body)
		if err == nil || !json.Valid(body) {
			return message, int64(len(body)), err
		}
		refusal := jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, jsonrpc2.ErrInvalidRequest)
		if _, err := s.Write(ctx, refusal); err != nil {
			return nil, 0, err
		}
	}
}

// readBody returns the next message that is not too large.
func (s stream) readBody() ([]byte, error) {
	for {
		size, err := readHeader(s.in)
		if err != nil {
			return nil, err
		}
		if size <= maxMessageBytes {
			body := make([]byte, size)
			_, err := io.ReadFull(s.in, body)
			return body, err
		}
		s.tooLarge(size)
		if _, err := io.CopyN(io.Discard, s.in, size); err != nil {
			return nil, err
		}
	}
}

// readHeader returns the size of the next message. The reader's buffer bounds a line.
func readHeader(in *bufio.Reader) (size int64, err error) {
	for {
		line, err := in.ReadSlice('\n')
		if err != nil {
			return 0, fmt.Errorf("reading a message header: %w", err)
		}
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			return size, nil
		}
		name, value, valid := bytes.Cut(line, []byte(":"))
		if bytes.EqualFold(name, []byte("Content-Length")) {
			size, err = strconv.ParseInt(string(bytes.TrimSpace(value)), 10, 64)
			valid = err == nil && size > 0
		}
		if !valid {
			return 0, fmt.Errorf("%s is not a valid message header", source.Quote(string(line)))
		}
	}
}
