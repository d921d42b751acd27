package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// LockTimeout is how long a writer waits for the folder's lock. The system releases
// the lock of a process that dies, so only a process that hangs causes a timeout.
const LockTimeout = 20 * time.Second

const lockRetryInterval = 2 * time.Millisecond

// withLock creates the folder if necessary, and calls write while it holds the lock.
func (s *Store) withLock(write func() error) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return fmt.Errorf("cannot make the state folder: %w", err)
	}
	lock := newLock(filepath.Join(s.dir, "lock"))
	defer lock.Close()
	ctx, cancel := context.WithTimeout(context.Background(), LockTimeout)
	defer cancel()
	err := createLockFile(lock.Path())
	if err == nil {
		_, err = lock.TryLockContext(ctx, lockRetryInterval)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another process has held %s for %v: stop it, and try again", lock.Path(), LockTimeout)
	}
	if err != nil {
		return fmt.Errorf("cannot lock the state folder: %w", err)
	}
	return write()
}

// newLock opens the lock file read-only, so that another user can take the lock too.
func newLock(path string) *flock.Flock { return flock.New(path, flock.SetFlag(readFlags)) }

// createLockFile creates an empty file, unless a regular file is already there.
func createLockFile(path string) error {
	out, err := createNew(path)
	if errors.Is(err, fs.ErrExist) {
		return checkRegular(path)
	}
	if err != nil {
		return err
	}
	return out.Close()
}
