package hook

import (
	"cmp"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// The limits on the denials in a run's report.
const maxDenials, maxDenialChars = 20, 120

// recordDenial adds the call to the run's report, as "TOOL", "TOOL: PATH" or "Bash: COMMAND".
func (c *call) recordDenial() {
	args, _ := arguments[struct { // The arguments may be why the call was denied.
		commandArguments
		pathArguments
	}](c.input)
	path := cmp.Or(args.File, args.Notebook, args.Path)
	if rel, inside := relativeTo(c.root, path); inside {
		path = rel
	}
	entry := c.input.Tool
	if detail := cmp.Or(args.Command, path); detail != "" {
		entry += ": " + detail
	}
	entry = shorten.ToChars(sanitize.Line(sanitize.Redact(shorten.Prefix(entry, MaxPathBytes))), maxDenialChars)
	// Looking first spares a repeated denial the write, which is much of the guard's time.
	if state, err := c.store.Load(); err != nil || len(state.Report.Denied) >= maxDenials || slices.Contains(state.Report.Denied, entry) {
		return
	}
	_ = c.store.Update(func(state *store.State) error { // The call is denied whether or not that is recorded.
		state.Report.Denied = lists.MoveToEnd(state.Report.Denied, []string{entry})
		return nil
	})
}

// timeReminder tells the agent once that the time limit has passed. An agent in the middle of
// several tasks would otherwise work on until the token with which Baton pushes has expired.
func (c *call) timeReminder() (reminder string) {
	if c.run.Command != store.CommandRun || !c.run.IsPastDeadline(time.Now()) || c.input.Tool == finishTask {
		return ""
	}
	_ = c.store.Update(func(state *store.State) error { // The reminder is not worth a refused call.
		if !state.Agent.KnowsTimeIsUp && len(state.TasksAtHand()) > 0 {
			state.Agent.KnowsTimeIsUp = true
			reminder = "Baton: the run's time limit has passed. Bring the task that you are on to an end, call finish_task for what is done, and start no other."
		}
		return nil
	})
	return reminder
}

// sessionEnd counts the tokens once more, when the transcripts are complete.
func (c *call) sessionEnd() (output, error) {
	if c.run.Command == "" {
		return output{}, nil
	}
	return output{}, c.store.Update(func(state *store.State) error {
		state.CountTokens()
		return nil
	})
}
