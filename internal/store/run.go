package store

import (
	"slices"
	"time"

	"github.com/baton-action/baton/internal/discussion"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// A Run is the content of run.json: the settings of one agent session. It is written
// once, before the agent starts. The MCP server and the hooks only read it.
type Run struct {
	Version int `json:"version"`
	// Command limits what the agent may do, whichever mode it is in.
	Command Command `json:"command,omitempty"`
	// Task is the id of the only task to work on. Empty means the whole plan.
	Task string `json:"task,omitempty"`
	// MustPush is set in a workflow, where work that is not pushed is lost with the job.
	MustPush bool `json:"pushes,omitempty"`
	// SharedBranches are branches that are not the run's own, so Baton never pushes to them.
	SharedBranches []string `json:"shared_branches,omitempty"`
	// PullBase is the base branch if the run is on a pull request.
	PullBase string `json:"pull_base,omitempty"`
	// Check is the command that must pass before a task is complete. It may be empty.
	Check string `json:"check,omitempty"`
	// CheckTimeout is zero for the default.
	CheckTimeout time.Duration `json:"check_timeout,omitempty"`
	// Delegate is empty for [DelegateAuto].
	Delegate Delegate `json:"delegate,omitempty"`
	// Deadline, if set, is the time after which the run starts no new task.
	Deadline time.Time `json:"deadline,omitzero"`
	// HasBudget is set if Claude Code ends the session at a limit on its cost.
	HasBudget bool `json:"has_budget,omitempty"`
	// Guidance is what a writer put after the command, and Comments are the approved
	// comments on the request, oldest first. Both go into briefs.
	Guidance string               `json:"guidance,omitempty"`
	Comments []discussion.Comment `json:"comments,omitempty"`
	// Modes are saved before the agent starts, because the agent can edit .roomodes.
	Modes mode.Set `json:"modes"`
	// RoleFromHook lists the modes whose role text did not fit in Claude Code's
	// arguments. The SubagentStart hook supplies the text instead.
	RoleFromHook []string `json:"abridged,omitempty"`
	// Shared lists the modes of RoleFromHook that use [SharedAgent], because there
	// was no room for a subagent of their own.
	Shared []string `json:"shared,omitempty"`
}

// SharedAgent names a subagent that takes the mode of whichever task is delegated to
// it. The name cannot clash with a mode's slug, because no slug has an underscore.
const SharedAgent = "custom_mode"

// Agent returns the name of the subagent that works in the mode.
func (r Run) Agent(slug string) string {
	if slices.Contains(r.Shared, slug) {
		return SharedAgent
	}
	return slug
}

// IsPastDeadline reports whether the run's time limit has passed.
func (r Run) IsPastDeadline(now time.Time) bool { return !r.Deadline.IsZero() && now.After(r.Deadline) }

// ModeOf returns the task's mode, or the default one if the run has no such mode.
func (r Run) ModeOf(t *plan.Task) mode.Mode {
	m, err := r.Modes.Find(t.Mode)
	if err != nil {
		m, _ = r.Modes.Find(mode.Default) // Without that too, the task has no rights.
	}
	return m
}

// RequiresSubagent reports whether only a subagent may work in the mode.
func (r Run) RequiresSubagent(m mode.Mode) bool {
	return r.Delegate == DelegateAlways || m.Model != "" && r.Delegate != DelegateNever
}

// Delegate says when a task goes to a subagent.
type Delegate string

// The values of the input delegate.
const (
	DelegateAuto   Delegate = "auto"
	DelegateAlways Delegate = "always"
	DelegateNever  Delegate = "never"
)

// Command is what Baton started the agent for. It is empty in a session that someone
// else started, to which Baton only adds its tools and modes.
type Command string

// The commands that start an agent.
const (
	CommandRun    Command = "run"
	CommandRefine Command = "refine"
)

// SaveRun saves the settings of the run that is about to start.
func (s *Store) SaveRun(run Run) error {
	run.Version = Version
	return s.withLock(func() error { return s.run.writeJSON(run) })
}

// Run returns the settings of the current run, if there is one.
func (s *Store) Run() (run Run, found bool, err error) {
	found, err = s.run.readJSON(&run, &run.Version)
	return run, found, err
}

// EndRun removes the run's settings, so that they do not limit the folder's next user.
func (s *Store) EndRun() error { return s.run.remove() }
