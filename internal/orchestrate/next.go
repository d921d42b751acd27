package orchestrate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
)

// A NextTask is the outcome of [Session.Next].
type NextTask struct {
	// Task is nil if none is ready, and Reason then says why.
	Task   *plan.Task
	Reason string
	// Interrupted lists tasks in progress that no running server holds. They are
	// never returned as the next task, because a client may still be working without its server.
	Interrupted []string
}

// Next returns the run's first task that is ready and shares no file with one
// in progress. With claim it is marked in progress, so that nobody else gets it.
func (s *Session) Next(claim bool) (NextTask, error) {
	if !claim {
		op, err := s.readOnly()
		if err != nil {
			return NextTask{}, err
		}
		return op.nextTask(), nil
	}
	next, err := update(s, func(op operation) (NextTask, error) {
		next := op.nextTask()
		if next.Task == nil {
			return next, nil
		}
		if err := op.checkStatusChange(next.Task.ID, plan.InProgress); err != nil {
			return next, err
		}
		_, err := op.claim(next.Task.ID, next.Task.Mode)
		next.Task = op.plan.Task(next.Task.ID)
		return next, err
	})
	if err == nil && next.Task != nil {
		_ = s.recordBase(context.Background(), s.opened) // finish_task tries again, and reports the error.
	}
	return next, err
}

func (op operation) nextTask() NextTask {
	var next NextTask
	for _, task := range op.tasksOfRun(plan.InProgress) {
		if d := op.state.Delegation(task.ID); d == nil || !op.session.store.Holds(d.Holder) {
			next.Interrupted = append(next.Interrupted, task.ID)
		}
	}
	graph := op.plan.Graph()
	ready := slices.DeleteFunc(graph.Ready(), func(task *plan.Task) bool { return !op.state.InRun(op.run, task.ID) })
	for _, task := range graph.WithoutFileConflicts(ready) {
		err := op.checkRunGoesOn(task.ID)
		if err == nil {
			return NextTask{Task: task, Interrupted: next.Interrupted}
		}
		next.Reason = err.Error()
	}
	if next.Reason == "" {
		next.Reason = op.whyNoneIsReady(graph, ready, next.Interrupted)
	}
	return next
}

// tasksOfRun returns the run's tasks that have the status.
func (op operation) tasksOfRun(status plan.Status) []*plan.Task {
	return slices.DeleteFunc(op.plan.All(), func(t *plan.Task) bool { return t.Status != status || !op.state.InRun(op.run, t.ID) })
}

func (op operation) whyNoneIsReady(graph plan.Graph, conflicting []*plan.Task, interrupted []string) string {
	if len(op.plan.Tasks) == 0 {
		return "The plan has no tasks. Add some with create_task, or with decompose_task and save."
	}
	var waiting []string
	for _, task := range op.tasksOfRun(plan.Pending) {
		if open := graph.WaitsFor(task); len(open) > 0 {
			waiting = append(waiting, fmt.Sprintf("%s (for %s)", task.ID, shorten.List(open, maxListed)))
		}
	}
	var reasons []string
	add := func(format string, ids []string) {
		if len(ids) > 0 {
			reasons = append(reasons, fmt.Sprintf(format, shorten.List(ids, maxListed)))
		}
	}
	add("In progress: %s.", plan.IDs(op.tasksOfRun(plan.InProgress)))
	add("Interrupted, for boomerang to take up again: %s.", interrupted)
	add("Sharing a file with a task in progress: %s.", plan.IDs(conflicting))
	add("Blocked: %s.", plan.IDs(op.tasksOfRun(plan.Blocked)))
	add("Waiting: %s.", waiting)
	switch {
	case len(reasons) > 0:
		return "No task is ready. " + strings.Join(reasons, " ")
	case op.run.Task != "":
		return fmt.Sprintf("This run is only for %s, and nothing of it is left to do.", op.run.Task)
	}
	return "Every task is complete or skipped."
}
