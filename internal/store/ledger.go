package store

import "github.com/baton-action/baton/internal/plan"

// A Ledger is the content of ledger.json: the files and commits that the hooks have
// attributed to each task. It is separate from the state because it can be long.
type Ledger struct {
	Version int `json:"version"`
	// LastStatus is the result of the latest "git status", and nil before the first.
	LastStatus *GitStatus `json:"seen,omitempty"`
	// Work is keyed by task id.
	Work map[string]*Work `json:"work,omitempty"`
}

// NoTask is the key in [Ledger.Work] for changes that were made while no task was active.
// The next task to be completed takes them over.
const NoTask = ""

// Settle forgets the work of the tasks, which the server has committed and recorded itself.
// now is the checkout after that commit.
func (l *Ledger) Settle(now GitStatus, taskIDs []string) {
	l.LastStatus = &now
	for _, id := range append(taskIDs, NoTask) {
		delete(l.Work, id)
	}
}

// A GitStatus is the state of a git working tree.
type GitStatus struct {
	// Head is empty before the first commit. Branch is empty when HEAD is detached.
	Head   string `json:"head,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Dirty maps each uncommitted file to a signature that changes when the file does.
	Dirty map[string]string `json:"dirty,omitempty"`
	// Untracked is true for the files of Dirty that are new and not staged. It is not saved.
	Untracked map[string]bool `json:"-"`
}

// Work is what one task has done to the checkout.
type Work struct {
	Uncommitted []string  `json:"uncommitted,omitempty"`
	ThisSession plan.Code `json:"made,omitzero"`
	// Earlier is what the task recorded before this session first worked on it.
	Earlier plan.Code `json:"earlier,omitzero"`
}

// UpdateLedger is [Store.Update] for a change that also needs the ledger. The ledger
// is written first, so if the process is killed it may be newer than the state.
func (s *Store) UpdateLedger(change func(*State, *Ledger) error) error {
	return s.Update(func(state *State) error {
		var ledger Ledger
		if _, err := s.ledger.readJSON(&ledger, &ledger.Version); err != nil {
			return err
		}
		if err := change(state, &ledger); err != nil {
			return err
		}
		ledger.Version = Version
		return s.ledger.writeJSON(ledger)
	})
}
