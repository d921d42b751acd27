package orchestrate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// Create adds a pending task with the fields that the edit sets. With no mode,
// it gets the one that suits its title. It is enriched like any planned task.
func (s *Session) Create(ctx context.Context, e plan.Edit) (plan.Task, error) {
	task, err := update(s, func(op operation) (plan.Task, error) {
		task, err := op.create(e)
		op.countRound(&task)
		return task, err
	})
	if err != nil {
		return task, err
	}
	// The search can take seconds, so it runs without the lock that the hooks wait for.
	snapshot, err := s.readOnly()
	if err != nil {
		return task, err
	}
	found, err := pipeline.Pipeline{Root: s.repo}.ForAdded(ctx, snapshot.plan, []string{task.ID}, snapshot.run.Modes)
	if err != nil {
		return task, fmt.Errorf("%s was added, but without files: %w", task.ID, err)
	}
	return update(s, func(op operation) (plan.Task, error) {
		op.plan.Enrich(found)
		return findTask(op.plan, task.ID)
	})
}

func (op operation) create(e plan.Edit) (plan.Task, error) {
	if e.Title == nil {
		return plan.Task{}, errNoTitle
	}
	if err := op.normalize(&e); err != nil {
		return plan.Task{}, err
	}
	if e.Mode == nil {
		e.Mode = new(request.ModeFor(*e.Title, op.run.Modes))
	}
	task, err := op.plan.Add(plan.Task{Title: *e.Title, Origin: plan.FromAgent}, op.session.now())
	if err == nil {
		task, err = op.plan.Update(task.ID, e, task.CreatedAt)
	}
	if err != nil {
		return task, err
	}
	op.state.Created = append(op.state.Created, task.ID)
	return task, op.putResults(&task, e)
}

// Remove takes a task out of the plan and returns it.
func (s *Session) Remove(id string) (Edited, error) {
	leavesWork := false
	task, err := update(s, func(op operation) (plan.Task, error) {
		task, err := findTask(op.plan, id)
		if err == nil {
			err = op.checkStatusChange(task.ID, plan.Skipped)
		}
		if err != nil {
			return task, err
		}
		leavesWork = op.failedCheck(task.ID)
		op.endDelegation(task.ID)
		op.removeResults(task.ID)
		op.state.Created = slices.DeleteFunc(op.state.Created, func(id string) bool { return id == task.ID })
		return op.plan.Remove(task.ID)
	})
	removed := Edited{Task: task}
	if err == nil && leavesWork {
		removed.Note = s.stashLeftovers(context.Background(), []string{task.ID})
	}
	return removed, err
}

var errNoTitle = errors.New("a task needs a title")

func findTask(p *plan.Plan, text string) (plan.Task, error) {
	if id, ok := plan.ParseID(text); ok && p.Task(id) != nil {
		return *p.Task(id), nil
	}
	return plan.Task{}, fmt.Errorf("%w. list_tasks shows the ids", plan.UnknownTaskError{ID: text})
}
