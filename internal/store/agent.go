package store

import "github.com/baton-action/baton/internal/lists"

// Agent is what the hooks have recorded about the Claude Code session.
type Agent struct {
	// Transcript is the path of the main thread's transcript.
	Transcript string `json:"transcript,omitempty"`
	// ContextWindow is the size of the model's context in tokens. It is zero with
	// older versions of Claude Code, which do not report it.
	ContextWindow int `json:"context_window,omitempty"`
	// Tokens is the new input and the output of the main thread. TokensOfTasks is the part
	// of it that has been added to finished tasks.
	Tokens        int `json:"tokens,omitempty"`
	TokensOfTasks int `json:"tokens_of_tasks,omitempty"`
	// Subagents lists the subagents that were started, oldest first.
	Subagents    []Subagent    `json:"subagents,omitempty"`
	BlockedStops BlockedStops  `json:"send_backs,omitzero"`
	PendingEdits []PendingEdit `json:"edits,omitempty"`
	// KnowsTimeIsUp is set once the agent has been told that the run's time limit has passed.
	KnowsTimeIsUp bool `json:"knows_time_is_up,omitempty"`
}

// A PendingEdit is an edit that the guard allowed and that has not been seen on disk yet.
type PendingEdit struct {
	Task string `json:"task"`
	Path string `json:"path"`
	// Signature is the file's size, time and mode before the edit.
	Signature string `json:"stamp"`
}

// A Subagent is one start of a subagent, with the task that it was started for, if any.
type Subagent struct {
	ID   string `json:"id"`
	Task string `json:"task"`
	// Mode is the mode in which the task was delegated.
	Mode    string `json:"mode"`
	Running bool   `json:"running,omitempty"`
	// Tokens is how much of this subagent's usage has been added to the task's.
	Tokens     int    `json:"tokens,omitempty"`
	Transcript string `json:"transcript,omitempty"`
	// TranscriptBytes is the size that the transcript had when it was last read.
	TranscriptBytes int64 `json:"transcript_bytes,omitempty"`
}

// Subagent returns the subagent with the id, or nil.
func (a *Agent) Subagent(id string) *Subagent {
	return lists.Find(a.Subagents, func(s Subagent) bool { return s.ID == id })
}

// BlockedStops counts how often the Stop hook made the agent continue.
type BlockedStops struct {
	Total int `json:"total"`
	// WithoutProgress starts again at zero when more than EndedTasks tasks have ended.
	WithoutProgress int `json:"idle"`
	EndedTasks      int `json:"ended"`
}
