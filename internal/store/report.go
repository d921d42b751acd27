package store

// A Report is what the server and the hooks record about a run as a whole. The post step
// puts it into the run's report.
type Report struct {
	// Stop is set when Baton ends the run before the plan is done, and StopDetail has
	// the cause, such as git's message.
	Stop       StopReason `json:"stop,omitempty"`
	StopDetail string     `json:"stop_detail,omitempty"`
	// UntouchedFailure is the end of the check's output if it failed before the run changed anything.
	UntouchedFailure string `json:"untouched_failure,omitempty"`
	// Denied names the tools and commands that Baton's guard refused, each once.
	Denied []string `json:"denied,omitempty"`
	// Tokens counts the new input and the output of the main thread and all subagents.
	Tokens int `json:"tokens,omitempty"`
}

// StopReason says why Baton handed out no more work.
type StopReason string

// The reasons to end a run early.
const (
	StoppedByTime   StopReason = "time_limit"
	StoppedByBudget StopReason = "budget"
	StoppedByPush   StopReason = "push_failed"
	StoppedByRounds StopReason = "review_rounds"
)
