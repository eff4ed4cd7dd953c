package transcript

import (
	"bufio"
	"errors"
	"io"
)

// maxLine is several times the longest reply that a model can write.
const maxLine = 4 << 20

// Scanner streams the replies and compactions of whole transcripts, in constant memory.
type Scanner struct {
	lines   *bufio.Reader
	decoder decoder
}

// NewScanner returns a Scanner, which can read one transcript after another.
func NewScanner() *Scanner {
	return &Scanner{lines: bufio.NewReaderSize(nil, maxLine), decoder: decoder{types: []string{"assistant", "system"}}}
}

// Scan passes visit the assistant and system records in order, and counts the lines it couldn't read.
func (s *Scanner) Scan(transcript io.Reader, visit func(Record)) (unreadable int, err error) {
	s.lines.Reset(transcript)
	for err == nil {
		var line []byte
		line, err = s.lines.ReadSlice('\n')
		record, ok := s.decoder.decode(line)
		for errors.Is(err, bufio.ErrBufferFull) {
			ok = s.decoder.unwanted() // Nothing is lost when its start shows a tool result, say.
			_, err = s.lines.ReadSlice('\n')
		}
		if !ok {
			unreadable++
		} else if record.Kind != Other {
			visit(record)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return unreadable, err
}
