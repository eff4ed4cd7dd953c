package undo

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// place is where a line lies in its file.
type place struct {
	offset int64
	length int32
}

// lineFile reads a transcript, as far as it went when it was opened, with one buffer that fits its longest line.
type lineFile struct {
	*os.File
	places []place
	buffer []byte
}

func openLines(path string) (*lineFile, error) {
	file, size, err := host.Open(path)
	if err != nil {
		return nil, err
	}
	f := &lineFile{File: file}
	in := bufio.NewReaderSize(io.NewSectionReader(file, 0, size), 64<<10)
	var line place
	var longest int32
	for !errors.Is(err, io.EOF) {
		var part []byte
		part, err = in.ReadSlice('\n')
		line.length += int32(len(part))
		switch {
		case line.length < 0:
			return nil, errors.Join(unknownFormat("a line is over 2 GB long"), file.Close())
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case err != nil && !errors.Is(err, io.EOF):
			return nil, errors.Join(err, file.Close())
		}
		f.places = append(f.places, line)
		longest = max(longest, line.length)
		line = place{offset: line.offset + int64(line.length)}
	}
	f.buffer = make([]byte, longest)
	return f, nil
}

// line returns the text of a line, which is valid until the next call.
func (f *lineFile) line(number int32) ([]byte, error) {
	at := f.places[number]
	text := f.buffer[:at.length]
	if _, err := f.ReadAt(text, at.offset); err != nil {
		return nil, err
	}
	// A crash can leave zeros before a line, which the client passes over.
	text = bytes.TrimLeft(bytes.TrimPrefix(text, []byte(source.BOM)), "\x00")
	return bytes.TrimSpace(text), nil
}
