package orchestrate

import (
	"context"
	"slices"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// reproductionTokens is how much of an expected failure the model reads. It is enough to
// see that the test fails for the right reason.
const reproductionTokens = 400

func isFix(t *plan.Task) bool {
	return t.Mode != mode.Test && t.Mode != mode.Docs && t.Mode != mode.Review
}

func writesTest(t *plan.Task) bool { return t.Mode == mode.Debug || t.Mode == mode.Test }

// isPlannedReproduction reports whether the task is the planner's own reproduction, and still in a mode for that.
func isPlannedReproduction(t *plan.Task) bool { return t.Key == plan.ReproduceKey && writesTest(t) }

// fixesOf returns the open code tasks that wait for the task.
func (op operation) fixesOf(t *plan.Task) []*plan.Task {
	return lists.Filter(op.plan.Open(), func(other *plan.Task) bool {
		return other.Mode == mode.Code && slices.Contains(other.Dependencies, t.ID)
	})
}

// isReproduction reports whether the task may leave the check failing, because it writes a
// test before the code that makes it pass. The model's plans have no keys, so the plan's
// shape counts too. A test that comes before a refactoring must pass.
func (op operation) isReproduction(t *plan.Task) bool {
	if isPlannedReproduction(t) {
		return true
	}
	return writesTest(t) && op.plan.Analysis.Kind != plan.Refactor && len(op.fixesOf(t)) > 0
}

// mustFail reports whether the task reproduces a bug, so that a passing check refuses it.
func (op operation) mustFail(t *plan.Task) bool {
	return isPlannedReproduction(t) || op.isReproduction(t) && op.plan.Analysis.Kind == plan.Bug
}

// waitsForFailingTest reports whether the task comes after one that made the check fail.
func (op operation) waitsForFailingTest(t *plan.Task) bool {
	upstream := op.plan.Graph().Upstream(t.ID)
	has := func(v plan.Verification) bool {
		return slices.ContainsFunc(upstream, func(before *plan.Task) bool { return before.Verification == v })
	}
	return has(plan.BugReproduced) && !has(plan.BugFixed)
}

// onlyReproduces reports whether each of the tasks may leave the check failing. One whose mode
// the agent changed must have changed a test, or any broken work could be called a reproduction.
func (a *attempt) onlyReproduces() bool {
	changedTest := slices.ContainsFunc(a.changes.files(), isTestFile)
	return !slices.ContainsFunc(a.tasks, func(t *plan.Task) bool {
		return !a.isReproduction(t) || !changedTest && slices.Contains(a.state.Gate.HadEditRights, t.ID)
	})
}

// markReproduction accepts a failing check. That proves something only if the check is known
// to have passed before.
func (a *attempt) markReproduction() {
	a.outcome.Check.Output = gate.Tail(a.outcome.Check.Output, reproductionTokens)
	if g := a.state.Gate; g.Baseline == store.BaselinePasses && !g.Reproduced {
		a.markAll(plan.BugReproduced)
		a.note("note.reproduced")
	}
}

// markFix marks the tasks as a fix if the check, which passes now, is seen to fail without them.
func (a *attempt) markFix(ctx context.Context) error {
	reproductions := lists.Filter(a.tasks, a.mustFail)
	fixes := lists.Filter(a.tasks, func(t *plan.Task) bool { return isFix(t) && a.verified[t.ID] != "" && !a.isReproduction(t) })
	if len(fixes) == 0 || !a.state.Gate.Reproduced && len(reproductions) == 0 {
		return nil
	}
	isProven, err := a.failsWithoutFix(ctx)
	if err != nil || !isProven {
		return err
	}
	for _, t := range fixes {
		a.verified[t.ID] = plan.BugFixed
	}
	if a.state.Gate.Reproduced {
		return nil
	}
	// The test came in the same call. It is the cause of the failure only if the check passed before it.
	if err := a.learnBaseline(ctx); err != nil || a.state.Gate.Baseline != store.BaselinePasses {
		return err
	}
	for _, t := range reproductions {
		a.verified[t.ID] = plan.BugReproduced
	}
	return nil
}

// failsWithoutFix reports whether the check fails with today's tests on the code before the fix.
func (a *attempt) failsWithoutFix(ctx context.Context) (bool, error) {
	g, files := a.state.Gate, a.changes.files()
	source := slices.DeleteFunc(slices.Clone(files), isTestFile)
	sawFailure, changedTests := g.Reproduced && g.Baseline == store.BaselinePasses, len(source) < len(files)
	switch {
	case sawFailure && !changedTests:
		return true, nil
	case a.lock == nil, len(source) == 0, !g.Reproduced && !changedTests:
		return false, nil
	}
	result, err := a.checkWithout(ctx, source)
	if err == nil && result.Passed {
		a.note("note.not_reproduced")
	}
	return err == nil && !result.Passed, err
}
