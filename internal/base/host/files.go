package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unsafe"
)

// Why ReadFile refuses a file.
var (
	ErrNotRegular = errors.New("not a regular file")
	ErrTooLarge   = errors.New("file too large")
)

// Open opens a regular file and returns its size. It refuses a FIFO or a device, which could
// block for ever.
func Open(path string) (*os.File, int64, error) {
	file, err := openAtOnce(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = &fs.PathError{Op: "read", Path: path, Err: ErrNotRegular}
	}
	if err != nil {
		_ = file.Close()
		return nil, 0, err
	}
	return file, info.Size(), nil
}

// ReadFile returns the text of a regular file of at most limit bytes.
func ReadFile(path string, limit int64) (string, error) {
	file, size, err := Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if size > limit {
		return "", &fs.PathError{Op: "read", Path: path, Err: ErrTooLarge}
	}
	text := make([]byte, size)
	n, err := io.ReadFull(file, text)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return "", err
	}
	return unsafe.String(unsafe.SliceData(text), n), nil // Nothing else holds the bytes, so no copy is needed.
}

// Exists reports whether anything is at path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// GitRoot returns the nearest folder at or above dir that holds .git, or "".
func GitRoot(dir string) string {
	for !Exists(filepath.Join(dir, ".git")) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
	return dir
}
