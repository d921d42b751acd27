// Package store reads and writes the state folder, which the MCP server, the hooks
// and the action's post step share for the length of a job.
//
// The folder holds state.json ([State]), request.md (the text that the plan was
// made from), run.json ([Run]) and ledger.json ([Ledger]). A writer takes a file
// lock and replaces each file by renaming a new one over it. Readers therefore need
// no lock, and a killed writer leaves either the old file or the new one. An agent
// may have written to the folder, so nothing in it is trusted.
package store

import (
	"path/filepath"

	"github.com/baton-action/baton/internal/plan"
)

// Version is the version of the folder's JSON files.
const Version = 1

// The limits on the folder's files, in bytes.
const (
	MaxStateBytes   = 32 << 20
	MaxRequestBytes = 4 << 20
	MaxRunBytes     = 8 << 20
	MaxLedgerBytes  = 64 << 20
)

// A Store is one state folder. It keeps no file open, and any number of goroutines
// and processes may use the same folder.
type Store struct {
	dir                                      string
	state, request, nextRequest, run, ledger file
}

// Open returns the store in dir. The first write creates the folder.
func Open(dir string) *Store {
	return &Store{
		dir:         dir,
		state:       file{filepath.Join(dir, "state.json"), MaxStateBytes},
		request:     file{filepath.Join(dir, "request.md"), MaxRequestBytes},
		nextRequest: file{filepath.Join(dir, "request.next.md"), MaxRequestBytes},
		run:         file{filepath.Join(dir, "run.json"), MaxRunBytes},
		ledger:      file{filepath.Join(dir, "ledger.json"), MaxLedgerBytes},
	}
}

// Dir returns the folder as it was given to [Open].
func (s *Store) Dir() string { return s.dir }

// Load returns the saved state, or a state with an empty plan if none is saved.
func (s *Store) Load() (State, error) {
	var state State
	found, err := s.state.readJSON(&state, &state.Version)
	switch {
	case err != nil:
		return State{}, err
	case !found:
		return State{Version: Version, Plan: plan.Empty()}, nil
	case state.Plan.Version > plan.Version:
		return State{}, s.state.errNewer(state.Plan.Version)
	}
	if err := state.Plan.Validate(); err != nil {
		return State{}, s.state.errDamaged(err)
	}
	state.Plan = state.Plan.Clone() // Clone creates the lists that must not be nil.
	return state, nil
}

// Update changes the state while it holds the folder's lock. If change fails or
// makes the plan invalid, nothing is written. The lock is not reentrant, so change
// must not call a method that writes.
func (s *Store) Update(change func(*State) error) error {
	return s.withLock(func() error {
		state, err := s.Load()
		if err != nil {
			return err
		}
		if err := change(&state); err != nil {
			return err
		}
		if err := state.Plan.Validate(); err != nil {
			return err
		}
		state.Version = Version
		if state.NewRequest != nil {
			return s.writeStateAndRequest(state, []byte(*state.NewRequest))
		}
		return s.state.writeJSON(state)
	})
}

// Start replaces the state with a new plan and the request that it was made from.
// It refuses to overwrite a state that is damaged or that a newer Baton wrote.
func (s *Store) Start(p plan.Plan, request string) error {
	return s.Update(func(state *State) error {
		*state = State{Plan: p, NewRequest: &request}
		return nil
	})
}
