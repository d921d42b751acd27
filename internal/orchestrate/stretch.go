package orchestrate

import (
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// MaxStretch is how many tasks the main thread gets at once. A plan with no more than that
// is one piece of work. Of a larger one, only tasks that belong together are handed out together.
const MaxStretch = 5

// startable returns the pending tasks that this run can still do, in order. While a test fails
// whose fix is stuck, no change can pass the check, so only tasks that make none are left.
func (op operation) startable() []*plan.Task {
	tasks := op.state.Workable(op.run)
	canFix := slices.ContainsFunc(slices.Concat(tasks, op.tasksOfRun(plan.InProgress)), func(t *plan.Task) bool {
		return op.waitsForFailingTest(t) || op.mayChangeFiles(t) && slices.Contains(op.state.Created, t.ID)
	})
	if op.state.Gate.Reproduced && !canFix && slices.ContainsFunc(op.plan.Open(), op.waitsForFailingTest) {
		return slices.DeleteFunc(tasks, op.mayChangeFiles)
	}
	return tasks
}

// nextStretch returns the tasks to hand out, and whether they go to a subagent.
func (op operation) nextStretch() (stretch []*plan.Task, isDelegated bool) {
	graph, startable := op.plan.Graph(), op.startable()
	ready := lists.Filter(startable, func(t *plan.Task) bool { return len(graph.WaitsFor(t)) == 0 })
	first := op.firstOf(graph.WithoutFileConflicts(ready))
	if first == nil {
		return nil, false
	}
	stretch, isDelegated = []*plan.Task{first}, op.shouldDelegate(first, len(startable))
	if op.standsAlone(first) {
		return stretch, isDelegated
	}
	for _, t := range startable {
		isReachable := !slices.ContainsFunc(graph.WaitsFor(t), func(id string) bool { return !slices.Contains(plan.IDs(stretch), id) })
		if t == first || !isReachable || op.standsAlone(t) {
			continue
		}
		// The check passes only when all the code that a failing test needs is written.
		sharesFailingTest := t.Mode == first.Mode && op.waitsForFailingTest(first) && op.waitsForFailingTest(t)
		isRelated := len(startable) <= MaxStretch || belongsWith(t, stretch)
		if len(stretch) < MaxStretch && (sharesFailingTest || isRelated && !isDelegated) {
			stretch = append(stretch, t)
		}
	}
	return stretch, isDelegated
}

// firstOf chooses among the ready tasks. The check fails from a reproduction until its fix,
// so no other change should come between the two.
func (op operation) firstOf(ready []*plan.Task) *plan.Task {
	goesFirst := op.waitsForFailingTest
	if !op.state.Gate.Reproduced {
		goesFirst = func(t *plan.Task) bool {
			return slices.ContainsFunc(ready, func(other *plan.Task) bool {
				return !op.isReproduction(t) && op.isReproduction(other) && slices.ContainsFunc(op.fixesOf(other), dependsOn(t))
			})
		}
	}
	if len(ready) == 0 {
		return nil
	}
	return ready[max(0, slices.IndexFunc(ready, goesFirst))]
}

func dependsOn(t *plan.Task) func(*plan.Task) bool {
	return func(other *plan.Task) bool { return slices.Contains(other.Dependencies, t.ID) }
}

// standsAlone is false only for the built-in modes that build something: code, test and docs. A review
// thread stands alone in any mode, so that its answer names a commit and a reason of its own.
func (op operation) standsAlone(t *plan.Task) bool {
	m := op.run.ModeOf(t)
	builds := !m.Custom && slices.Contains([]string{mode.Code, mode.Test, mode.Docs}, m.Slug)
	return !builds || op.isReproduction(t) || t.Thread != nil
}

// belongsWith reports whether the task shares a file with one of the stretch, or is its tests or docs.
func belongsWith(t *plan.Task, stretch []*plan.Task) bool {
	return slices.ContainsFunc(stretch, func(other *plan.Task) bool {
		sharesFile := slices.ContainsFunc(t.Files, func(path string) bool { return slices.Contains(other.Files, path) })
		areFailedChecks := t.FailedCheck != nil && other.FailedCheck != nil // They often have one cause.
		return sharesFile || areFailedChecks || t.Mode != mode.Code && dependsOn(other)(t)
	})
}

// shouldDelegate reports whether the task goes to a subagent. Only a run has subagents.
func (op operation) shouldDelegate(t *plan.Task, tasksLeft int) bool {
	switch {
	case op.run.Command != store.CommandRun, op.run.Delegate == store.DelegateNever:
		return false
	case op.run.RequiresSubagent(op.run.ModeOf(t)), isReview(t):
		return true
	}
	return op.subagentIsCheaper(t, tasksLeft)
}
