// Package lock lets the programs that change one thing take turns.
package lock

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Take waits for the lock on a file, which it makes, with its folders, for the user alone. The
// system lifts the lock of a program that dies.
func Take(path string) (unlock func(), err error) {
	const patience, pause = 20 * time.Second, 2 * time.Millisecond
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	file := flock.New(path, flock.SetFlag(os.O_RDWR|os.O_CREATE)) // NFS locks only what is open for writing.
	if _, err := file.TryLockContext(ctx, pause); err != nil {
		return nil, fmt.Errorf("can't lock %s: %w", path, err)
	}
	return func() { _ = file.Unlock() }, nil
}
