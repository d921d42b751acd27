package orchestrate

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// MaxFailures is how often the check may refuse a task before the task is blocked.
const MaxFailures = 4

// verify runs the check on the changes, and decides what its result proves for each task.
func (a *attempt) verify(ctx context.Context) error {
	switch {
	case !a.changes.needCheck:
		return nil
	case a.session.check.Command == "":
		a.markAll(plan.Unchecked)
		return nil
	}
	result, err := a.checkChanges(ctx)
	if err != nil {
		return err
	}
	a.outcome.Check = &result
	if result.Passed {
		return a.judgePass(ctx)
	}
	return a.judgeFailure(ctx)
}

func (a *attempt) markAll(v plan.Verification) {
	a.verified = map[string]plan.Verification{}
	for _, t := range lists.Filter(a.tasks, a.mayChangeFiles) {
		a.verified[t.ID] = v
	}
}

func (a *attempt) judgePass(ctx context.Context) error {
	if a.onlyReproduces() && slices.ContainsFunc(a.tasks, a.mustFail) && !a.state.Gate.Reproduced {
		if a.countFailure() < MaxFailures {
			return refuse("refused.not_reproduced", listIDs(a.tasks), cmp.Or(listIDs(a.fixesOf(a.tasks[0])), "its task"))
		}
		a.giveUpAs = plan.Skipped // Blocking it would also block the fix.
		return refuse("refused.reproduction_skipped", strconv.Itoa(MaxFailures), listIDs(a.tasks))
	}
	a.markAll(plan.CheckPassed)
	return a.markFix(ctx)
}

func (a *attempt) judgeFailure(ctx context.Context) error {
	g := &a.state.Gate
	if !g.Reproduced {
		if err := a.learnBaseline(ctx); err != nil {
			return err
		}
	}
	switch {
	case g.Baseline == store.BaselineFails && a.mayHaveToFixBaseline() && a.countFailure() == 1:
		return refuse("refused.still_failing")
	case g.Baseline == store.BaselineFails && !g.Reproduced:
		a.markAll(plan.CheckAlreadyFailed)
		if g.ToldOfBaseline {
			a.outcome.Check = nil
		} else {
			a.note("note.already_failing")
		}
		return nil
	case a.onlyReproduces():
		a.markReproduction()
		return nil
	}
	left := MaxFailures - a.countFailure()
	if left <= 0 {
		a.giveUpAs = plan.Blocked
		return refuse("refused.blocked", strconv.Itoa(MaxFailures), listIDs(a.tasks))
	}
	reason := say("refused.check_failed", strconv.Itoa(left))
	if left == 1 {
		reason = say("refused.check_failed_last")
	}
	isLaterFix := func(t *plan.Task) bool { return !slices.Contains(a.tasks, t) && a.waitsForFailingTest(t) && isFix(t) }
	if g.Reproduced && slices.ContainsFunc(a.state.Workable(a.run), isLaterFix) {
		reason = sentences(reason, say("refused.needs_later_tasks"))
	}
	return Refusal(reason)
}

// mayHaveToFixBaseline reports whether these are the last tasks for a pull request's failed checks.
// The failure on the untouched code may then be the very one that they are about.
func (a *attempt) mayHaveToFixBaseline() bool {
	isLater := func(t *plan.Task) bool { return isFailedCheck(t) && !slices.Contains(a.tasks, t) }
	return slices.ContainsFunc(a.tasks, isFailedCheck) && !slices.ContainsFunc(a.state.Workable(a.run), isLater)
}

func isFailedCheck(t *plan.Task) bool { return t.FailedCheck != nil }

// countFailure counts one more failure for each task, and returns the highest count.
func (a *attempt) countFailure() (most int) {
	g := &a.state.Gate
	if g.Failures == nil {
		g.Failures = map[string]int{}
	}
	for _, t := range a.tasks {
		g.Failures[t.ID]++
		most = max(most, g.Failures[t.ID])
	}
	return most
}
