package orchestrate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/store"
)

// A NewPlan is the outcome of [Session.SetPlan].
type NewPlan struct {
	plan.Rewrite
	Plan plan.Plan
	// Next is the new first brief of a run.
	Next string
}

// SetPlan replaces the open tasks with those that the model wrote, whole or not at all.
// The new tasks are enriched like any planned task.
func (s *Session) SetPlan(ctx context.Context, overview plan.Overview, tasks []plan.WrittenTask) (NewPlan, error) {
	hasChanges := len(s.unfinishedChanges(ctx).files()) > 0
	rewrite, err := update(s, func(op operation) (plan.Rewrite, error) { return op.setPlan(overview, tasks, hasChanges) })
	if err != nil {
		return NewPlan{}, fmt.Errorf("the plan is unchanged: %w", err)
	}
	// The search can take seconds, so it runs without the lock that the hooks wait for.
	snapshot, err := s.readOnly()
	if err != nil {
		return NewPlan{}, err
	}
	found, err := pipeline.Pipeline{Root: s.repo}.ForAdded(ctx, snapshot.plan, rewrite.Added, snapshot.run.Modes)
	if err != nil {
		return NewPlan{}, fmt.Errorf("the plan was saved, but its new tasks got no files: %w", err)
	}
	return update(s, func(op operation) (NewPlan, error) {
		op.plan.Enrich(found)
		written := NewPlan{Rewrite: rewrite, Plan: op.plan.Clone()}
		if op.run.Command != store.CommandRun {
			return written, nil
		}
		// The main thread has just written the plan, so it needs only the brief of the new first tasks.
		op.state.Handout.Tasks = nil
		written.Next, err = op.handOut(ctx)
		return written, err
	})
}

// setPlan keeps a task under the check if it gets another mode while the checkout has changes.
func (op operation) setPlan(overview plan.Overview, tasks []plan.WrittenTask, hasChanges bool) (plan.Rewrite, error) {
	switch {
	case op.run.Task != "":
		return plan.Rewrite{}, fmt.Errorf("this run is only for %s, so it cannot replace the plan: change that task with update_task", op.run.Task)
	case op.run.Command == store.CommandRun && op.state.Gate.HasFinishedTask:
		return plan.Rewrite{}, errors.New("this run has already finished a task: change what is left with create_task and update_task")
	case len(tasks) == 0:
		return plan.Rewrite{}, errors.New("tasks is empty: give at least one. For a question, that is a task in the ask mode")
	}
	overview.Approach, overview.Constraints, overview.Questions = strings.TrimSpace(overview.Approach), nonEmptyLines(overview.Constraints), nonEmptyLines(overview.Questions)
	faults := []error{overview.CheckLimits()}
	tasks = slices.Clone(tasks)
	for i := range tasks {
		if err := op.normalizeWritten(&tasks[i]); err != nil {
			faults = append(faults, fmt.Errorf("tasks[%d]: %w", i, err))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return plan.Rewrite{}, err
	}
	// Every task that was handed out comes back, since its brief no longer holds.
	for _, d := range slices.Clone(op.state.Delegations) {
		if t := op.plan.Task(d.Task); t != nil && t.Status == plan.InProgress {
			op.endDelegation(d.Task)
			op.plan.SetStatus(d.Task, plan.Pending, op.session.now())
		}
	}
	for _, w := range tasks {
		if id, isID := plan.ParseID(w.ID); isID && hasChanges {
			op.rememberEditRights(id, *w.Edit.Mode)
		}
	}
	rewrite, err := op.plan.SetPlan(overview, tasks, op.session.now())
	if err != nil {
		return rewrite, err
	}
	if op.run.MustPush && !comment.HasRoom(&comment.State{Plan: *op.plan}, comment.Site{}) {
		return rewrite, fmt.Errorf("%w: write fewer tasks or shorter texts", comment.ErrTooLarge)
	}
	for _, id := range rewrite.Removed {
		op.removeResults(id)
	}
	op.state.Created = lists.Filter(slices.Concat(op.state.Created, rewrite.Added), func(id string) bool { return op.plan.Task(id) != nil })
	return rewrite, nil
}

// normalizeWritten is [operation.normalize] for a task of the model's plan. Its dependencies
// stay as written, because "1" may name a new task and not T1.
func (op operation) normalizeWritten(w *plan.WrittenTask) error {
	if err := w.CheckLimits(); err != nil {
		return err
	}
	dependencies := w.Edit.Dependencies
	err := op.normalize(&w.Edit)
	if dependencies != nil {
		w.Edit.Dependencies = new(lists.Map(*dependencies, sanitize.Line))
	}
	w.ID, w.Steps = sanitize.Line(w.ID), nonEmptyLines(w.Steps)
	return err
}

// nonEmptyLines makes one line of each text, and leaves out the empty ones. Nil stays nil.
func nonEmptyLines(texts []string) []string {
	if texts == nil {
		return nil
	}
	return slices.DeleteFunc(lists.Map(texts, sanitize.Line), func(line string) bool { return line == "" })
}
