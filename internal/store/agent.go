package store

// Agent is what the hooks have learnt about the Claude Code session.
type Agent struct {
	// Transcript is the path of the main thread's transcript.
	Transcript string `json:"transcript,omitempty"`
}
