// Package orchestrate has the operations of an agent on the plan in a state folder:
// adding and editing tasks, handing them out with a brief, and finishing them.
//
// A run is a loop. handout.go gives the agent the tasks that stretch.go chooses, with a brief
// from brief.go. finish.go then takes them through the gate, in stages: changes.go finds what
// changed, verify.go runs the check, deliver.go commits and pushes, and record.go ticks.
//
// Each operation of a [Session] reads the folder and changes it atomically, within the
// limits of the run (store.Run). Errors are worded for a model, which has to act on them.
package orchestrate

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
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
	repo       string
	store      *store.Store
	windowSize int
	now        func() time.Time

	// opened is when the session began. check and deadline are set by Start.
	opened, deadline time.Time
	check            gate.Check
	// hasBase is set once this server has recorded the checkout.
	hasBase atomic.Bool
	// finishing is held while tasks go through the gate.
	finishing sync.Mutex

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
	return &Session{repo: repo, store: folder, windowSize: window, now: time.Now, opened: time.Now()}, nil
}

// Close lets other sessions take over the tasks that this one left in progress.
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
func (s *Session) Plan() (plan.Plan, error) {
	state, err := s.store.Load()
	return state.Plan, err
}

// Task returns one task of the plan.
func (s *Session) Task(id string) (plan.Task, error) {
	p, err := s.Plan()
	if err != nil {
		return plan.Task{}, err
	}
	return findTask(&p, id)
}

// Request returns the text that the plan was made from, not yet cleaned.
func (s *Session) Request() (string, error) { return s.store.Request() }

// An operation is one call on a session, with the state that it reads or changes.
type operation struct {
	session *Session
	state   *store.State
	// plan points into state.
	plan *plan.Plan
	run  store.Run
}

// update runs change under the folder's lock, and saves the state if it succeeds.
func update[T any](s *Session, change func(operation) (T, error)) (result T, err error) {
	settings, err := s.Settings()
	if err != nil {
		return result, err
	}
	err = s.store.Update(func(state *store.State) (err error) {
		if result, err = change(operation{s, state, &state.Plan, settings.Run}); !state.Plan.IsBlank() {
			planner.Summarize(&state.Plan)
		}
		return err
	})
	return result, err
}

// readOnly returns an operation whose changes are not saved.
func (s *Session) readOnly() (operation, error) {
	settings, err := s.Settings()
	if err != nil {
		return operation{}, err
	}
	state, err := s.store.Load()
	return operation{s, &state, &state.Plan, settings.Run}, err
}
