package store

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
)

// Agent is what the hooks have learnt about the Claude Code session.
type Agent struct {
	// Transcript is the path of the main thread's transcript.
	Transcript string `json:"transcript,omitempty"`
	// ContextWindow is the size of the model's context in tokens. It is zero
	// unless Claude Code has said, which older versions do not.
	ContextWindow int `json:"context_window,omitempty"`
	// Subagents are those that were started for a task, oldest first.
	Subagents []Subagent `json:"subagents,omitempty"`
	// CheckRan has an entry for each task whose check was attempted, which is
	// true once Claude Code has let it run.
	CheckRan  map[string]bool `json:"check_ran,omitempty"`
	SendBacks SendBacks       `json:"send_backs,omitzero"`
	// Edits were let through, and have not been seen to happen yet.
	Edits []Edit `json:"edits,omitempty"`
}

// An Edit is a file of the checkout that a task was about to change, with the
// stamp that it had then.
type Edit struct {
	Task  string `json:"task"`
	Path  string `json:"path"`
	Stamp string `json:"stamp"`
}

// A Subagent is one start of a subagent, with the task that it was for.
type Subagent struct {
	ID   string `json:"id"`
	Task string `json:"task"`
	// Mode is the mode in which the task was delegated.
	Mode    string `json:"mode"`
	Running bool   `json:"running,omitempty"`
	// Tokens is what has been added to the task's for this subagent, when its
	// Transcript had TranscriptBytes.
	Tokens          int    `json:"tokens,omitempty"`
	Transcript      string `json:"transcript,omitempty"`
	TranscriptBytes int64  `json:"transcript_bytes,omitempty"`
}

// Subagent returns the subagent with the id, or nil.
func (a *Agent) Subagent(id string) *Subagent {
	i := slices.IndexFunc(a.Subagents, func(s Subagent) bool { return s.ID == id })
	if i < 0 {
		return nil
	}
	return &a.Subagents[i]
}

// SendBacks counts the times that the stop hook made the agent go on.
type SendBacks struct {
	Total int `json:"total"`
	// Idle counts those since the number of ended tasks last rose, to Ended.
	Idle  int `json:"idle"`
	Ended int `json:"ended"`
}

// MaxLedgerBytes limits ledger.json, which names every uncommitted file.
const MaxLedgerBytes = 64 << 20

// A Ledger is what the hooks have seen happen to the checkout. It is a file of
// its own, since it can be long and most readers of the state do not need it.
type Ledger struct {
	Version int `json:"version"`
	// Seen is the checkout at the last look, and nil before the first.
	Seen *Checkout `json:"seen,omitempty"`
	// Work is by task id. The empty id holds what was done while no task was out.
	Work map[string]*Work `json:"work,omitempty"`
}

// A Checkout is the state of a git work tree.
type Checkout struct {
	// Head is empty before the first commit, and Branch when HEAD is detached.
	Head   string `json:"head,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Dirty has, for each file that differs from Head, a stamp that changes when
	// the file does.
	Dirty map[string]string `json:"dirty,omitempty"`
}

// Work is what one task has done to the checkout in this session.
type Work struct {
	Uncommitted []string `json:"uncommitted,omitempty"`
	Made        Trace    `json:"made,omitzero"`
	// Earlier is what the task had before, which a model's claims do not replace.
	Earlier Trace `json:"earlier,omitzero"`
}

// A Trace is where a task's code is.
type Trace struct {
	ChangedFiles bool     `json:"changed_files,omitempty"`
	Branches     []string `json:"branches,omitempty"`
	Commits      []string `json:"commits,omitempty"`
}

// UpdateLedger is [Store.Update] for a change that needs the ledger too. The
// ledger is written first, so the state must be derivable from it again.
func (s *Store) UpdateLedger(change func(*State, *Ledger) error) error {
	f := file{path: filepath.Join(s.dir, "ledger.json"), limit: MaxLedgerBytes}
	return s.Update(func(state *State) error {
		var ledger Ledger
		before, err := f.read()
		if err == nil {
			err = f.decode(before, &ledger, &ledger.Version)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := change(state, &ledger); err != nil {
			return err
		}
		ledger.Version = Version
		after, err := f.encode(ledger)
		if err != nil || slices.Equal(before, after) {
			return err
		}
		return f.write(after)
	})
}
