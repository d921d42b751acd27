package orchestrate

import (
	"context"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/gate"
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
			return refuse("refused.not_reproduced", listIDs(a.tasks), listIDs(a.fixesOf(a.tasks[0])))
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

// checkChanges runs the check, and keeps what it writes out of the changes.
func (a *attempt) checkChanges(ctx context.Context) (gate.Result, error) {
	result := a.session.check.Run(ctx, a.session.repo)
	if a.lock == nil {
		return result, nil
	}
	before := a.changes.status
	after, err := a.recordByProducts(ctx, a.changes.uncommitted)
	if err != nil {
		return result, err
	}
	// A new file that the check rewrote is a by-product of the agent's own run of the check, or
	// else source code that the check formats. Only a by-product appears without the changes.
	wasRewritten := func(path string) bool { return before.Untracked[path] && before.Dirty[path] != after.Dirty[path] }
	if slices.ContainsFunc(a.changes.uncommitted, wasRewritten) {
		if err := a.learnBaseline(ctx); err != nil {
			return result, err
		}
	}
	return result, a.dropByProducts()
}

// recordByProducts records every uncommitted file but the given ones as nobody's work.
func (a *attempt) recordByProducts(ctx context.Context, work []string) (store.GitStatus, error) {
	g, isWork := &a.state.Gate, lists.Set(work)
	now, err := a.repo.Status(ctx)
	others := map[string]string{}
	for path, signature := range now.Dirty {
		if isWork[path] {
			continue
		}
		others[path] = signature
		if now.Untracked[path] && signature != g.Base.Dirty[path] {
			g.ByProducts = append(g.ByProducts, path)
		}
	}
	slices.Sort(g.ByProducts)
	g.ByProducts, g.Base.Dirty = slices.Compact(g.ByProducts), others
	return now, err
}

// dropByProducts takes the files that have turned out to be by-products out of the changes.
func (a *attempt) dropByProducts() error {
	isByProduct := lists.Set(a.state.Gate.ByProducts)
	a.changes.uncommitted = slices.DeleteFunc(a.changes.uncommitted, func(path string) bool {
		return isByProduct[path] && a.changes.status.Untracked[path]
	})
	return a.requireChanges()
}

// learnBaseline runs the check without the changes, unless its result there is known. It
// is put off until it matters, so that a run whose checks all pass never pays for it.
func (a *attempt) learnBaseline(ctx context.Context) error {
	g := &a.state.Gate
	if g.Baseline != "" || a.lock == nil {
		return nil
	}
	result, err := a.checkWithout(ctx, a.changes.files())
	switch {
	case err != nil:
		return err
	case result.Passed:
		g.Baseline = store.BaselinePasses
	case !g.Reproduced:
		g.Baseline, a.state.Report.UntouchedFailure = store.BaselineFails, result.Output
	}
	return a.dropByProducts()
}

// checkWithout runs the check while the changes to the given files are set aside.
func (a *attempt) checkWithout(ctx context.Context, paths []string) (result gate.Result, err error) {
	// A file that is set aside and that the check then writes is no work, unless git tracks it.
	isAside := lists.Set(paths)
	work := lists.Filter(a.changes.files(), func(path string) bool { return !isAside[path] || !a.changes.status.Untracked[path] })
	var statusErr error
	err = a.lock.Without(ctx, a.state.Gate.Base.Head, paths, func() {
		result = a.session.check.Run(ctx, a.session.repo)
		_, statusErr = a.recordByProducts(ctx, work)
	})
	if err != nil {
		return result, err
	}
	return result, statusErr
}
