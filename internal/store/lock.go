package store

import (
	"context"
	"errors"
	"fmt"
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
	if err := checkRegular(path); err != nil {
		return err
	}
	lock := newLock(path, os.O_CREATE)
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
func newLock(path string, create int) *flock.Flock {
	return flock.New(path, flock.SetPermissions(fileMode), flock.SetFlag(create|os.O_RDONLY|syscall.O_NONBLOCK|noFollow))
}
