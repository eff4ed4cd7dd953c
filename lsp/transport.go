package lsp

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strconv"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cc-ls/cc-ls/internal/source"
)

// maxMessageBytes holds the largest agent file that the client loads, with every byte escaped.
const maxMessageBytes = 16 << 20

// newConn returns a connection that runs handlers one at a time, in wire order.
// protocol.NewServer would run them concurrently, and so reorder edits.
func newConn(in io.Reader, out io.Writer) jsonrpc2.Conn {
	return jsonrpc2.NewConn(jsonrpc2.NewStream(duplex{in, out}), jsonrpc2.WithCodec(codec{}))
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

// sizeFilter passes messages on, but for those over maxMessageBytes. The library would
// allocate whatever a header asks for, up to 1 GiB.
type sizeFilter struct {
	in      *bufio.Reader
	refused func(size int64)

	header bytes.Buffer
	body   io.LimitedReader
}

func (f *sizeFilter) Read(p []byte) (int, error) {
	for f.header.Len() == 0 && f.body.N == 0 {
		size, err := readHeader(f.in)
		if err != nil {
			return 0, err
		}
		if size > maxMessageBytes {
			f.refused(size)
			if _, err := io.CopyN(io.Discard, f.in, size); err != nil {
				return 0, err
			}
			continue
		}
		fmt.Fprintf(&f.header, "Content-Length: %d\r\n\r\n", size)
		f.body = io.LimitedReader{R: f.in, N: size}
	}
	if f.header.Len() > 0 {
		return f.header.Read(p)
	}
	return f.body.Read(p)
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
