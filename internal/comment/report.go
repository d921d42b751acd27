package comment

import (
	"time"

	"github.com/baton-action/baton/internal/plan"
)

// A Report says what one start of the agent did. It is the visible part of a [Result].
// All its texts are untrusted.
type Report struct {
	// Plan is the run's own copy as the run left it, and Changes how it differs from the one handed over.
	Plan    plan.Plan
	Changes plan.Changes
	// Command is "run", "refine", or empty for a session that someone else started.
	Command string
	// Task is the one task that the run was for. Empty means the whole plan.
	Task string
	// Stop is empty if the agent ended by itself. StopDetail is such as git's message.
	Stop       Stop
	StopDetail string
	// LastWords is the agent's last message. It is shown if the run ended with nothing else to show.
	LastWords string
	// HasCheck is set if the workflow has the input check.
	HasCheck bool
	// UntouchedFailure is the end of the check's output if it failed before the run changed anything.
	UntouchedFailure string
	// DeniedByBaton and DeniedByWorkflow name the tools and commands that the guard
	// and Claude Code's permissions refused.
	DeniedByBaton, DeniedByWorkflow []string
	Cost                            Cost
	Pull                            PullReport
	// LogURL links the job's log.
	LogURL string
}

// Cost is what the main thread and all subagents spent. A field is zero if it is not known.
type Cost struct {
	USD           float64
	Turns, Tokens int
	Elapsed       time.Duration
}

// A Stop is the reason why the agent did not end by itself.
type Stop string

// The reasons to stop. Each has the text "stop.REASON" in the report's message catalogues.
const (
	StoppedByTime     Stop = "time_limit"
	StoppedByBudget   Stop = "budget"
	StoppedByPush     Stop = "push_failed"
	StoppedByRounds   Stop = "review_rounds"
	StoppedByTurns    Stop = "max_turns"
	StoppedByError    Stop = "error"
	StoppedUnstarted  Stop = "not_started"
	StoppedUnreadable Stop = "state_lost"
)

// MaxReportLength is the room for a report in a comment, in UTF-16 units. The rest is for the hidden changes.
const MaxReportLength = 50_000
