package hook

import (
	"fmt"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// The limits on sending back an agent that stops with work left.
const (
	// MaxIdleSendBacks is the limit while no task ends.
	MaxIdleSendBacks = 3
	// MaxSendBacks is the limit for a whole run.
	MaxSendBacks = 20
)

// stop sends the agent back while the run has tasks that could go on, or
// commits that would be lost.
func (c *call) stop() (output, error) {
	var answer output
	err := c.record(func(state *store.State, ledger *store.Ledger) error {
		countTokens(state)
		if c.run.Command != store.CommandRun {
			return nil
		}
		if err := c.blockRefused(state); err != nil {
			return err
		}
		reason := c.pushReminder(state, ledger)
		if open := c.workable(state); len(open) > 0 {
			reason = fmt.Sprintf("Baton: these tasks are still open: %s. Delegate each with boomerang and finish it with update_task, "+
				"or set it to blocked with the reason as its summary.", listed(open))
		}
		if reason != "" && maySendBack(state) {
			answer = output{Decision: "block", Reason: reason}
		}
		return nil
	})
	return answer, err
}

// workable returns the run's tasks that are in progress or could start.
func (c *call) workable(state *store.State) []string {
	var ids []string
	for _, d := range c.out(state) {
		ids = append(ids, d.Task)
	}
	for _, t := range state.Plan.Graph().Ready() {
		if state.InRun(c.run, t.ID) {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

// blockRefused ends the tasks whose check was refused, which no retry can finish.
func (c *call) blockRefused(state *store.State) error {
	for _, out := range c.out(state) {
		if t := state.Plan.Task(out.Task); t == nil || !checkRefused(state, t) {
			continue
		}
		if _, err := state.Plan.Update(out.Task, plan.Edit{Status: new(plan.Blocked)}, time.Now()); err != nil {
			return err
		}
		nameMissingRules(state, state.Plan.Task(out.Task))
		state.Delegations = slices.DeleteFunc(state.Delegations, func(d store.Delegation) bool { return d.Task == out.Task })
	}
	return nil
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
	// A push takes every earlier commit with it, so one look at HEAD is enough.
	if !committed || !c.unpushed(ledger.LastStatus.Head) {
		return ""
	}
	return "Baton: your last commit is not pushed. Push now: a task whose commit is not on GitHub goes back to pending, and its work is lost."
}

// maySendBack counts a send-back, if the limits leave room for one.
func maySendBack(state *store.State) bool {
	ended := 0
	for i := range state.Plan.Tasks {
		if status := state.Plan.Tasks[i].Status; status.Closed() || status == plan.Blocked {
			ended++
		}
	}
	count := &state.Agent.BlockedStops
	if ended > count.EndedTasks {
		count.EndedTasks, count.WithoutProgress = ended, 0
	}
	if count.WithoutProgress >= MaxIdleSendBacks || count.Total >= MaxSendBacks {
		return false
	}
	count.WithoutProgress++
	count.Total++
	return true
}
