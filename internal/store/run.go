package store

import (
	"slices"

	"github.com/baton-action/baton/internal/mode"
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
