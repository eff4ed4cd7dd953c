package transcript

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"slices"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

const (
	firstRead = 8 << 10  // Usually holds the last reply and what led to it.
	longRead  = 64 << 10 // Saves calls in a long turn.
	maxTail   = 4 << 20
)

// firstBlocks saves the list of sessions a fresh page of memory, and its fault, for each transcript.
var firstBlocks = sync.Pool{New: func() any { return new([firstRead]byte) }}

// linesBackward yields the lines within maxTail of the end, last first. Each is valid until the next.
func linesBackward(file io.ReaderAt, size int64) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		first := firstBlocks.Get().(*[firstRead]byte)
		defer firstBlocks.Put(first)
		r := backwardReader{file: file, size: size, end: size, buffer: first[:]}
		for r.readBlock() {
			for _, line := range slices.Backward(r.whole) {
				if !yield(line) {
					return
				}
			}
		}
	}
}

type backwardReader struct {
	file      io.ReaderAt
	size, end int64
	buffer    []byte
	lines     [][]byte
	whole     [][]byte // Those of lines whose start was read.
}

// readBlock reads the lines that come before those of the last block, and reports whether it could.
func (r *backwardReader) readBlock() bool {
	limit := max(0, r.size-maxTail)
	if r.end <= limit {
		return false
	}
	start := max(limit, r.end-int64(len(r.buffer)))
	block := r.buffer[:r.end-start]
	n, _ := r.file.ReadAt(block, start)
	if n < len(block) {
		return false
	}
	r.lines = slices.AppendSeq(r.lines[:0], bytes.SplitSeq(block, []byte("\n")))
	r.whole = r.lines
	r.end = start
	if start > limit { // The first line may begin further back, so it is read again.
		r.whole = r.lines[1:]
		r.end += int64(len(r.lines[0]))
	}
	inLongTurn := len(r.buffer) < longRead && r.size-r.end > longRead
	if len(r.whole) == 0 || inLongTurn {
		r.buffer = make([]byte, 3*len(r.buffer))
	}
	return true
}

// ReadFirst returns the first prompt, reply or notice of a transcript, or the zero Record.
func ReadFirst(path string) Record {
	file, _, err := host.Open(path)
	if err != nil {
		return Record{}
	}
	defer file.Close()
	decoder := Decoder{types: []string{"assistant", "system", "user"}}
	in := bufio.NewReader(file)
	for {
		line, err := in.ReadBytes('\n')
		record, _ := decoder.Decode(line)
		if record.UUID != "" || record.Kind != Other || err != nil {
			return record
		}
	}
}

// ReadName returns the name that the user has given a session, which the client keeps near the end, or "".
func ReadName(path string) string {
	const nearEnd = 256 << 10
	file, size, err := host.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	decoder := Decoder{types: []string{"custom-title"}}
	start := max(0, size-nearEnd)
	for line := range linesBackward(io.NewSectionReader(file, start, size-start), size-start) {
		record, _ := decoder.Decode(line)
		if record.Kind == Renamed {
			return record.Name
		}
	}
	return ""
}
