package hook

import (
	"fmt"
	"slices"
	"strings"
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
		state.CountTokens()
		if c.run.Command != store.CommandRun || state.Report.Stop == store.StoppedByPush {
			return nil
		}
		reason := c.pushReminder(state, ledger)
		if open := c.openTasks(state); len(open) > 0 && c.run.IsPastDeadline(time.Now()) {
			state.Report.Stop = store.StoppedByTime
		} else if len(open) > 0 {
			reason = fmt.Sprintf("Baton: these tasks are still open: %s. %s", shorten.List(open, maxListed), c.howToGoOn(state))
		}
		if reason != "" && mayBlockStop(state) {
			answer = output{Decision: "block", Reason: reason}
		}
		return nil
	})
	return answer, err
}

// openTasks returns the run's tasks that are in progress, can start, or can start after those.
func (c *call) openTasks(state *store.State) []string {
	ids := lists.Map(state.ActiveDelegations(c.run), func(d store.Delegation) string { return d.Task })
	if state.Handout.IsOver {
		return ids
	}
	return append(ids, plan.IDs(state.Workable(c.run))...)
}

func (c *call) howToGoOn(state *store.State) string {
	const otherwise = " If a task cannot be done, set it to blocked with update_task, with the reason as its summary."
	next := endLaunch(state)
	switch atHand := tasksAtHand(state); {
	case next != "":
		return next
	case len(atHand) == 0:
		return "Get a task's brief with boomerang, and end it with finish_task." + otherwise
	case state.Handout.Brief != "":
		return fmt.Sprintf("Start the subagent %s with the prompt %q.", c.run.Agent(c.run.ModeOf(atHand[0]).Slug), atHand[0].ID) + otherwise
	default:
		return "Do " + strings.Join(plan.IDs(atHand), ", ") + " and call finish_task." + otherwise
	}
}

// pushReminder is empty unless a complete task's commit exists only here.
func (c *call) pushReminder(state *store.State, ledger *store.Ledger) string {
	if !c.run.MustPush || c.run.Command != store.CommandRun || ledger.LastStatus == nil {
		return ""
	}
	committed := slices.ContainsFunc(state.Plan.Tasks, func(t plan.Task) bool {
		work := ledger.Work[t.ID]
		isLeftToAgent := state.Gate.OwnBranch == "" && t.ChangedFiles && len(state.Gate.ChangedFiles) > 0
		return t.Status == plan.Complete && (isLeftToAgent || work != nil && len(work.ThisSession.Branches) > 0)
	})
	// A push takes every earlier commit with it, so only HEAD has to be checked.
	if !committed || !c.repo().IsUnpushed(c.ctx, ledger.LastStatus.Head) {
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
