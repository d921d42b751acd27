package store

import (
	"bytes"
	"errors"
	"io/fs"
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

// RunOutline is [Store.Run] without the modes' roles and instructions. They are
// nearly all of a large file, and decoding them would double the time of a hook
// that runs before every tool call.
func (s *Store) RunOutline() (run Run, found bool, err error) {
	data, err := s.run.read()
	if errors.Is(err, fs.ErrNotExist) {
		return Run{}, false, nil
	}
	if err == nil {
		err = s.run.decode(blank(blank(data, "roleDefinition"), "customInstructions"), &run, &run.Version)
	}
	return run, err == nil, err
}

// blank empties, in place, each string that is the key's value in compact JSON.
// A quote inside a string is escaped, so the text of one is never taken for the key.
func blank(data []byte, key string) []byte {
	opening, kept := []byte(`"`+key+`":"`), data[:0]
	for {
		i := bytes.Index(data, opening)
		if i < 0 {
			return append(kept, data...)
		}
		i += len(opening)
		kept = append(kept, data[:i]...)
		for ; i < len(data) && data[i] != '"'; i++ {
			if data[i] == '\\' {
				i++
			}
		}
		data = data[min(i, len(data)):]
	}
}
