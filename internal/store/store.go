// Package store keeps the plan within a job: the state folder that the MCP
// server, the hooks and the action's post step share.
//
// The folder holds state.json ([State]), request.md (the text that the plan was
// made from), run.json ([Run]) and the hooks' ledger.json ([Ledger]). Writers take
// a file lock and replace a file by renaming, so readers need no lock and a kill
// leaves the old file or the new one. An agent may have written to the folder, so
// nothing in it is trusted.
package store

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"sync/atomic"

	"github.com/baton-action/baton/internal/plan"
)

// Version is the version of the folder's JSON files.
const Version = 1

// The limits on the folder's files, in bytes.
const (
	MaxStateBytes   = 32 << 20
	MaxRequestBytes = 4 << 20
	MaxRunBytes     = 8 << 20
)

// A Store is one state folder. It holds nothing open, and any number of
// goroutines and processes may use the same folder.
type Store struct {
	dir                 string
	state, request, run file
	// staged is a request on its way to replacing the last one.
	staged file
	// lastRead is what [Store.Plan] parsed or [Store.Update] wrote last.
	lastRead atomic.Pointer[parsedPlan]
}

type parsedPlan struct {
	data []byte
	plan plan.Plan
}

// Open returns the store in dir, which is created by the first write.
func Open(dir string) *Store {
	return &Store{
		dir:     dir,
		state:   file{filepath.Join(dir, "state.json"), MaxStateBytes},
		request: file{filepath.Join(dir, "request.md"), MaxRequestBytes},
		staged:  file{filepath.Join(dir, "request.next.md"), MaxRequestBytes},
		run:     file{filepath.Join(dir, "run.json"), MaxRunBytes},
	}
}

// Dir returns the folder as it was given to [Open].
func (s *Store) Dir() string { return s.dir }

// Load returns the state. A folder with none gives an empty plan.
func (s *Store) Load() (State, error) {
	state, _, err := s.load()
	return state, err
}

// Plan returns the state's plan, which the caller must not change. It reads the
// file each time, and parses it only if it differs.
func (s *Store) Plan() (plan.Plan, error) {
	if last := s.lastRead.Load(); last != nil {
		if data, err := s.state.read(); err == nil && bytes.Equal(data, last.data) {
			return last.plan, nil
		}
	}
	state, data, err := s.load()
	if err == nil && data != nil {
		s.lastRead.Store(&parsedPlan{data, state.Plan})
	}
	return state.Plan, err
}

func (s *Store) load() (State, []byte, error) {
	data, err := s.state.read()
	if errors.Is(err, fs.ErrNotExist) {
		return State{Version: Version, Plan: plan.Empty()}, nil, nil
	}
	if err != nil {
		return State{}, nil, err
	}
	state, err := s.parse(data)
	return state, data, err
}

func (s *Store) parse(data []byte) (State, error) {
	var state State
	if err := s.state.decode(data, &state, &state.Version); err != nil {
		return State{}, err
	}
	if state.Plan.Version > plan.Version {
		return State{}, s.state.newer(state.Plan.Version)
	}
	if err := state.Plan.Validate(); err != nil {
		return State{}, s.state.damaged(err)
	}
	state.Plan = state.Plan.Clone() // makes the lists that must not be nil
	return state, nil
}

// Update changes the state under the folder's lock. If change fails or leaves
// an invalid plan, nothing is written. It must not call a method that writes.
func (s *Store) Update(change func(*State) error) error {
	return s.locked(func() error {
		state, before, err := s.load()
		if err != nil {
			return err
		}
		if err := change(&state); err != nil {
			return err
		}
		if state.NewRequest != nil {
			state.RequestDigest = digest([]byte(*state.NewRequest))
		}
		after, err := s.encode(state)
		if err != nil {
			return err
		}
		// It counts only for as long as the file has these bytes.
		s.lastRead.Store(&parsedPlan{after, state.Plan.Clone()})
		switch {
		case state.NewRequest != nil:
			return s.writeWithRequest(after, *state.NewRequest)
		case bytes.Equal(before, after):
			return nil
		}
		return s.state.write(after)
	})
}

// Start replaces the state with a new plan and the request that it answers.
// It refuses to overwrite a state that is damaged or newer.
func (s *Store) Start(p plan.Plan, request string) error {
	return s.Update(func(state *State) error {
		*state = State{Plan: p, NewRequest: &request}
		return nil
	})
}

func (s *Store) encode(state State) ([]byte, error) {
	if err := state.Plan.Validate(); err != nil {
		return nil, err
	}
	state.Version = Version
	return s.state.encode(state)
}

// SaveRun records the terms of the run that is about to start.
func (s *Store) SaveRun(run Run) error {
	run.Version = Version
	data, err := s.run.encode(run)
	if err != nil {
		return err
	}
	return s.locked(func() error { return s.run.write(data) })
}

// Run returns the terms of the run, and whether there are any.
func (s *Store) Run() (Run, bool, error) {
	data, err := s.run.read()
	if errors.Is(err, fs.ErrNotExist) {
		return Run{}, false, nil
	}
	if err != nil {
		return Run{}, false, err
	}
	var run Run
	if err := s.run.decode(data, &run, &run.Version); err != nil {
		return Run{}, false, err
	}
	return run, true, nil
}

// EndRun removes the terms of the run, so that they do not bind whoever uses
// the folder next.
func (s *Store) EndRun() error { return s.run.remove() }
