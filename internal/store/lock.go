package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// LockTimeout is how long a writer waits for the others. The system releases
// the lock of a process that dies, so only one that hangs makes anyone wait.
const LockTimeout = 20 * time.Second

const lockRetry = 2 * time.Millisecond

// locked runs do as the folder's only writer.
func (s *Store) locked(do func() error) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return fmt.Errorf("cannot make the state folder: %w", err)
	}
	path := filepath.Join(s.dir, "lock")
	if err := errors.Join(touch(path), checkRegular(path)); err != nil {
		return fmt.Errorf("cannot lock the state folder: %w", err)
	}
	lock := newLock(path)
	defer lock.Close()
	ctx, cancel := context.WithTimeout(context.Background(), LockTimeout)
	defer cancel()
	_, err := lock.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another process has held %s for %v: stop it, and try again", path, LockTimeout)
	}
	if err != nil {
		return fmt.Errorf("cannot lock the state folder: %w", err)
	}
	return do()
}

// newLock opens for reading only, so that another user can take the lock too.
func newLock(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_RDONLY|syscall.O_NONBLOCK|noFollow))
}

// touch makes an empty file, unless something is there.
func touch(path string) error {
	out, err := create(path)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return out.Close()
}
