package store

import (
	"slices"
	"time"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/window"
)

// State is everything in the folder that changes while an agent works.
type State struct {
	Version int       `json:"version"`
	Plan    plan.Plan `json:"plan"`
	// RequestDigest names the request that belongs to the plan (request.go).
	RequestDigest string `json:"request_digest,omitempty"`
	// Mode is the slug of the main thread's current mode. Empty means the default.
	Mode string `json:"mode,omitempty"`
	// Window is nil until it is first used, so that starting a plan does not
	// have to load the tokenizer.
	Window *window.Window `json:"window,omitempty"`
	// Delegations are the tasks that are out and not back yet, oldest first.
	// A task has at most one.
	Delegations []Delegation `json:"delegations,omitempty"`
	// Created lists the tasks that the agent added. Whoever starts a new run on
	// a state that exists empties it.
	Created []string `json:"created,omitempty"`
	Agent   Agent    `json:"agent,omitzero"`

	// NewRequest, if a change sets it, replaces the request as the state is saved.
	NewRequest *string `json:"-"`
}

// A Delegation is a task that was claimed or handed to a mode.
type Delegation struct {
	Task string `json:"task"`
	Mode string `json:"mode"`
	// Holder names the [Holder] of the server that took the task.
	Holder string `json:"holder,omitempty"`
	// ReturnTo is the mode to go back to when the task ends. Empty means none.
	ReturnTo string    `json:"return_to,omitempty"`
	Started  time.Time `json:"started"`
	// BriefTokens is the size of the brief. Zero means that the task was only
	// claimed, and no brief has been made.
	BriefTokens int `json:"brief_tokens,omitempty"`
	// TokensBefore is what the task had cost when it went out, which tells
	// whether a hook has recorded this round's tokens since.
	TokensBefore int `json:"tokens_before,omitempty"`
}

// Delegation returns the task's open delegation, or nil.
func (s *State) Delegation(task string) *Delegation {
	i := slices.IndexFunc(s.Delegations, func(d Delegation) bool { return d.Task == task })
	if i < 0 {
		return nil
	}
	return &s.Delegations[i]
}

// InRun reports whether the task is the run's to work on.
func (s *State) InRun(run Run, task string) bool {
	return run.Task == "" || run.Task == task || slices.Contains(s.Created, task)
}
