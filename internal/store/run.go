package store

import (
	"slices"

	"github.com/baton-action/baton/internal/mode"
)

// A Run is the terms on which an agent works. Whoever starts the agent writes
// it once, and the server and the hooks only read it.
type Run struct {
	Version int `json:"version"`
	// Command sets the ceiling that no tool lifts.
	Command Command `json:"command,omitempty"`
	// Task is the one task that the run is for. Empty means the whole plan.
	Task string `json:"task,omitempty"`
	// Pushes says that the checkout ends with the job, so that work has to be
	// committed and pushed to count.
	Pushes bool `json:"pushes,omitempty"`
	// Modes are resolved before the agent starts, since it can edit .roomodes.
	Modes mode.Set `json:"modes"`
	// Abridged lists the modes whose role did not fit in the agent's arguments.
	// A hook gives it to the subagent when that starts.
	Abridged []string `json:"abridged,omitempty"`
	// Shared lists those of them that have no subagent of their own either.
	Shared []string `json:"shared,omitempty"`
}

// SharedAgent is the subagent of the modes in [Run.Shared]. It takes the mode of
// the task that was delegated to it. No slug has an underscore.
const SharedAgent = "custom_mode"

// Agent returns the name of the subagent that works in the mode.
func (r Run) Agent(slug string) string {
	if slices.Contains(r.Shared, slug) {
		return SharedAgent
	}
	return slug
}

// Command is what the agent was started for. Empty means that someone else
// started it, and Baton only offers its tools.
type Command string

// The commands that start an agent.
const (
	CommandRun    Command = "run"
	CommandRefine Command = "refine"
)
