package hook

import (
	"fmt"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// The limits on how often an agent is made to continue.
const (
	// MaxStopsWithoutProgress is the limit while no task ends.
	MaxStopsWithoutProgress = 3
	// MaxBlockedStops is the limit for a whole run.
	MaxBlockedStops = 20
)

// stop makes the agent continue while the run has tasks that can be done, or commits
// that are not pushed.
func (c *call) stop() (output, error) {
	var answer output
	err := c.updateLedger(func(state *store.State, ledger *store.Ledger) error {
		countTokens(state)
		if c.run.Command != store.CommandRun {
			return nil
		}
		c.blockTasksWithRefusedCheck(state)
		reason := c.pushReminder(state, ledger)
		if open := c.openTasks(state); len(open) > 0 {
			reason = fmt.Sprintf("Baton: these tasks are still open: %s. Delegate each with boomerang and finish it with update_task, "+
				"or set it to blocked with the reason as its summary.", shorten.List(open, maxListed))
		}
		if reason != "" && mayBlockStop(state) {
			answer = output{Decision: "block", Reason: reason}
		}
		return nil
	})
	return answer, err
}

// openTasks returns the run's tasks that are in progress or could start.
func (c *call) openTasks(state *store.State) []string {
	ids := lists.Map(state.ActiveDelegations(c.run), func(d store.Delegation) string { return d.Task })
	return append(ids, lists.Filter(plan.IDs(state.Plan.Graph().Ready()), func(id string) bool { return state.InRun(c.run, id) })...)
}

// blockTasksWithRefusedCheck sets those tasks to blocked, because no retry can finish them.
func (c *call) blockTasksWithRefusedCheck(state *store.State) {
	for _, active := range state.ActiveDelegations(c.run) {
		if t := state.Plan.Task(active.Task); t != nil && checkWasRefused(state, t) {
			state.Plan.SetStatus(t.ID, plan.Blocked, time.Now())
			addUnblockHint(state, t)
			state.Delegations = slices.DeleteFunc(state.Delegations, func(d store.Delegation) bool { return d.Task == t.ID })
		}
	}
}

// pushReminder is empty unless a complete task's commit exists only here.
func (c *call) pushReminder(state *store.State, ledger *store.Ledger) string {
	if !c.run.MustPush || c.run.Command != store.CommandRun || ledger.LastStatus == nil {
		return ""
	}
	committed := slices.ContainsFunc(state.Plan.Tasks, func(t plan.Task) bool {
		work := ledger.Work[t.ID]
		return t.Status == plan.Complete && work != nil && len(work.ThisSession.Branches) > 0
	})
	// A push takes every earlier commit with it, so only HEAD has to be checked.
	if !committed || !c.isUnpushed(ledger.LastStatus.Head) {
		return ""
	}
	return "Baton: your last commit is not pushed. Push now: a task whose commit is not on GitHub goes back to pending, and its work is lost."
}

// mayBlockStop counts one more blocked stop, if the limits allow it.
func mayBlockStop(state *store.State) bool {
	ended := len(lists.Filter(state.Plan.All(), func(t *plan.Task) bool { return t.Status.Closed() || t.Status == plan.Blocked }))
	count := &state.Agent.BlockedStops
	if ended > count.EndedTasks {
		count.EndedTasks, count.WithoutProgress = ended, 0
	}
	if count.WithoutProgress >= MaxStopsWithoutProgress || count.Total >= MaxBlockedStops {
		return false
	}
	count.WithoutProgress++
	count.Total++
	return true
}
