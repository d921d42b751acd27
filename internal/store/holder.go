package store

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const holderPrefix = "holder-"

// A Holder stands for a living process in the folder, by a lock that the system
// releases when the process dies. That tells a task on which another server is
// working from one that was interrupted.
type Holder struct{ lock *flock.Flock }

// Hold returns a new holder. Call it within [Store.Update].
func (s *Store) Hold() (*Holder, error) {
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, holderPrefix) && !s.Holds(name) {
			_ = os.Remove(filepath.Join(s.dir, name)) // what a killed process left does no harm
		}
	}
	lock := newLock(filepath.Join(s.dir, holderPrefix+rand.Text()))
	if err := touch(lock.Path()); err != nil {
		return nil, err
	}
	return &Holder{lock}, lock.Lock()
}

// Name is what a [Delegation] records of the holder.
func (h *Holder) Name() string { return filepath.Base(h.lock.Path()) }

// Close lets go of the holder's tasks.
func (h *Holder) Close() error {
	if err := h.lock.Close(); err != nil {
		return err
	}
	return file{path: h.lock.Path()}.remove()
}

// Holds reports whether the named holder is alive.
func (s *Store) Holds(name string) bool {
	if !strings.HasPrefix(name, holderPrefix) || name != filepath.Base(name) {
		return false
	}
	lock := newLock(filepath.Join(s.dir, name))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}
