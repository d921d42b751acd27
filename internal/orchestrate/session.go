// Package orchestrate is what an agent does with the plan in a state folder:
// add and edit tasks, claim one, delegate it with a brief, and bring it back.
//
// A [Session] reads the folder for each operation, and changes it whole or not
// at all, under the folder's lock. The terms of the run (store.Run), where there
// are any, bound every operation. Errors are worded for a model, which has to
// act on them.
package orchestrate

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// The sizes of the window, in tokens.
const (
	DefaultWindow = 4000
	MinWindow     = 100
	MaxWindow     = 1_000_000
)

// A Session is one server's view of a repository and its state folder.
// Any number of goroutines may use it.
type Session struct {
	repo   string
	store  *store.Store
	window int
	now    func() time.Time

	mu     sync.Mutex
	holder *store.Holder // made by the first claim
}

// Open returns a session with a window of the given number of tokens. It reads
// and writes no file.
func Open(repo string, folder *store.Store, window int) (*Session, error) {
	repo, err := filepath.Abs(repo)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(repo); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("the repository %s is not a folder", repo)
	}
	return &Session{repo: repo, store: folder, window: window, now: time.Now}, nil
}

// Close lets other sessions take up the tasks that this one left in progress.
func (s *Session) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.holder == nil {
		return nil
	}
	return s.holder.Close()
}

// Repo returns the absolute path of the repository.
func (s *Session) Repo() string { return s.repo }

// Plan returns the plan as it is now. The caller must not change it.
func (s *Session) Plan() (plan.Plan, error) { return s.store.Plan() }

// Task returns one task of the plan.
func (s *Session) Task(id string) (plan.Task, error) {
	p, err := s.Plan()
	if err != nil {
		return plan.Task{}, err
	}
	t, err := find(&p, id)
	if err != nil {
		return plan.Task{}, err
	}
	return *t, nil
}

// Request returns the text that the plan was made from, not yet cleaned.
func (s *Session) Request() (string, error) { return s.store.Request() }

// A turn is one operation's state and terms.
type turn struct {
	*Session
	*store.State
	Terms
}

// update runs change under the folder's lock, and saves the state if it succeeds.
func (s *Session) update(change func(turn) error) error {
	terms, err := s.Terms()
	if err != nil {
		return err
	}
	return s.store.Update(func(state *store.State) error { return change(turn{s, state, terms}) })
}

// view returns a turn whose changes are not saved.
func (s *Session) view() (turn, error) {
	terms, err := s.Terms()
	if err != nil {
		return turn{}, err
	}
	state, err := s.store.Load()
	return turn{s, &state, terms}, err
}
