package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"runtime"
	"sync"
)

// maxLine is several times the longest reply that a model can write.
const maxLine = 4 << 20

// Scanner streams the replies and compactions of whole transcripts, in constant memory.
type Scanner struct {
	in      *bufio.Reader
	batches []batch // One for each processor.
}

// batch is the result of decoding a run of lines.
type batch struct {
	decoder    Decoder
	records    []Record
	unreadable int
}

// NewScanner returns a Scanner, which can read one transcript after another.
func NewScanner() *Scanner {
	s := &Scanner{in: bufio.NewReaderSize(nil, maxLine), batches: make([]batch, runtime.GOMAXPROCS(0))}
	for i := range s.batches {
		s.batches[i].decoder.types = []string{"assistant", "system", "custom-title"}
	}
	return s
}

// NewHookScanner returns a Scanner that also finds the failures of hooks.
func NewHookScanner() *Scanner {
	s := NewScanner()
	for i := range s.batches {
		d := &s.batches[i].decoder
		d.types = append(d.types, "attachment")
		d.hook = &hookFields{}
	}
	return s
}

// Scan passes visit the replies, system records and names in order, and counts the lines it couldn't read.
func (s *Scanner) Scan(transcript io.Reader, visit func(Record)) (unreadable int, err error) {
	s.in.Reset(transcript)
	for err == nil {
		var lines []byte
		lines, err = s.in.Peek(maxLine)
		if err == nil {
			lines = lines[:bytes.LastIndexByte(lines, '\n')+1]
		}
		if len(lines) == 0 && err == nil {
			var lost bool
			lost, err = s.skipLongLine()
			if lost {
				unreadable++
			}
			continue
		}
		for _, batch := range s.decode(lines) {
			unreadable += batch.unreadable
			for _, record := range batch.records {
				visit(record)
			}
		}
		_, _ = s.in.Discard(len(lines)) // They are in the buffer, so this can't fail.
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return unreadable, err
}

// skipLongLine loses nothing when the start of the line shows that it is a tool result, say.
func (s *Scanner) skipLongLine() (lost bool, err error) {
	start, err := s.in.ReadSlice('\n')
	d := &s.batches[0].decoder
	d.Decode(start)
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = s.in.ReadSlice('\n')
	}
	return !d.unwanted(), err
}

// decode shares whole lines out among the processors.
func (s *Scanner) decode(lines []byte) []batch {
	const smallestShare = 32 << 10
	share := max(smallestShare, len(lines)/len(s.batches))
	var running sync.WaitGroup
	used := 0
	for ; len(lines) > 0; used++ {
		_, rest, _ := bytes.Cut(lines[min(share, len(lines)):], []byte("\n"))
		batch := &s.batches[used]
		own := lines[:len(lines)-len(rest)]
		running.Go(func() { batch.decode(own) })
		lines = rest
	}
	running.Wait()
	return s.batches[:used]
}

func (b *batch) decode(lines []byte) {
	b.records = b.records[:0]
	b.unreadable = 0
	for line := range bytes.Lines(lines) {
		if record, ok := b.decoder.Decode(line); !ok {
			b.unreadable++
		} else if record.Kind != Other {
			b.records = append(b.records, record)
		}
	}
}
