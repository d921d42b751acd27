package store

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const holderPrefix = "holder-"

// A Holder is a lock file that shows that an MCP server is still running: the system
// releases the lock when the process dies. Other servers use it to tell whether a
// delegated task is still being worked on or was interrupted.
type Holder struct{ lock *flock.Flock }

// Hold returns a new holder, and removes the files of holders that have died. Call it
// within [Store.Update].
func (s *Store) Hold() (*Holder, error) {
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, holderPrefix) && !s.Holds(name) {
			_ = os.Remove(filepath.Join(s.dir, name)) // A file that cannot be removed does no harm.
		}
	}
	lock := newLock(filepath.Join(s.dir, holderPrefix+rand.Text()))
	if err := createLockFile(lock.Path()); err != nil {
		return nil, err
	}
	return &Holder{lock}, lock.Lock()
}

// Name returns the name of the lock file, which a [Delegation] records.
func (h *Holder) Name() string { return filepath.Base(h.lock.Path()) }

// Close releases the lock, so that other servers may take over the holder's tasks.
func (h *Holder) Close() error {
	if err := h.lock.Close(); err != nil {
		return err
	}
	return file{path: h.lock.Path()}.remove()
}

// Holds reports whether the process of the named holder is still running.
func (s *Store) Holds(name string) bool {
	if !strings.HasPrefix(name, holderPrefix) || name != filepath.Base(name) {
		return false
	}
	lock := newLock(filepath.Join(s.dir, name))
	defer lock.Close()
	acquired, err := lock.TryRLock()
	return err == nil && !acquired
}
