package store

import "github.com/baton-action/baton/internal/mode"

// A Run is the terms on which an agent works. Whoever starts the agent writes
// it once, and the server and the hooks only read it.
type Run struct {
	Version int `json:"version"`
	// Command sets the ceiling that no tool lifts.
	Command Command `json:"command,omitempty"`
	// Task is the one task that the run is for. Empty means the whole plan.
	Task string `json:"task,omitempty"`
	// Modes are resolved before the agent starts, since it can edit .roomodes.
	Modes mode.Set `json:"modes"`
}

// Command is what the agent was started for. Empty means that someone else
// started it, and Baton only offers its tools.
type Command string

// The commands that start an agent.
const (
	CommandRun    Command = "run"
	CommandRefine Command = "refine"
)
