package store

import (
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/window"
)

// State is the content of state.json: the plan, and the progress of the agent's work on it.
type State struct {
	Version int       `json:"version"`
	Plan    plan.Plan `json:"plan"`
	// RequestDigest is the SHA-256 of the request that the plan was made from.
	RequestDigest string `json:"request_digest,omitempty"`
	// Mode is the slug of the main thread's current mode. Empty means the default.
	Mode string `json:"mode,omitempty"`
	// Window holds the task summaries for later briefs. It is nil until it is first used.
	Window *window.Window `json:"window,omitempty"`
	// Delegations has one entry for each task that is being worked on, oldest first.
	Delegations []Delegation `json:"delegations,omitempty"`
	// Created lists the ids of the tasks that the agent added during this run.
	Created []string `json:"created,omitempty"`
	Handout Handout  `json:"handout,omitzero"`
	Gate    Gate     `json:"gate,omitzero"`
	Reviews Reviews  `json:"reviews,omitzero"`
	Agent   Agent    `json:"agent,omitzero"`
	Report  Report   `json:"report,omitzero"`

	// NewRequest can be set within [Store.Update] to replace the request as well.
	NewRequest *string `json:"-"`
}

// A Delegation records that a task was claimed, or was given to a mode's subagent.
type Delegation struct {
	Task string `json:"task"`
	Mode string `json:"mode"`
	// Holder is the [Holder.Name] of the MCP server that took the task.
	Holder string `json:"holder,omitempty"`
	// ReturnTo, if set, is the mode that the main thread goes back to when the task ends.
	ReturnTo string    `json:"return_to,omitempty"`
	Started  time.Time `json:"started"`
	// BriefTokens is the size of the subagent's brief, or zero if the task was only claimed.
	BriefTokens int `json:"brief_tokens,omitempty"`
	// TokensBefore is the task's token count when it was delegated. If the count is
	// higher later, a hook has recorded the subagent's real usage.
	TokensBefore int `json:"tokens_before,omitempty"`
}

// ForgetSession drops what belongs to one session of an agent, and keeps the plan.
func (s *State) ForgetSession() {
	s.Created, s.Handout, s.Gate, s.Reviews, s.Agent, s.Report = nil, Handout{}, Gate{}, Reviews{}, Agent{}, Report{}
}

// Delegation returns the task's delegation, or nil.
func (s *State) Delegation(taskID string) *Delegation {
	return lists.Find(s.Delegations, func(d Delegation) bool { return d.Task == taskID })
}

// InRun reports whether the run may work on the task.
func (s *State) InRun(run Run, taskID string) bool {
	return run.Task == "" || run.Task == taskID || slices.Contains(s.Created, taskID)
}

// ActiveDelegations returns a copy of the delegations. If there are none, it returns
// one for each task of the run that was already in progress when the plan was saved.
func (s *State) ActiveDelegations(run Run) []Delegation {
	if len(s.Delegations) > 0 {
		return slices.Clone(s.Delegations)
	}
	var active []Delegation
	for _, task := range s.Plan.Tasks {
		if task.Status == plan.InProgress && s.InRun(run, task.ID) {
			active = append(active, Delegation{Task: task.ID, Mode: task.Mode})
		}
	}
	return active
}
