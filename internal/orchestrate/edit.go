package orchestrate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/baton-action/baton/internal/pipeline"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
)

// Create adds a pending task with the fields that the edit sets. With no mode,
// it gets the one that suits its title. It is enriched like any planned task.
func (s *Session) Create(ctx context.Context, e plan.Edit) (plan.Task, error) {
	var task plan.Task
	err := s.update(func(op operation) (err error) {
		task, err = op.create(ctx, e)
		return err
	})
	return task, err
}

func (op operation) create(ctx context.Context, e plan.Edit) (plan.Task, error) {
	if e.Title == nil {
		return plan.Task{}, errNoTitle
	}
	if err := op.normalize(&e); err != nil {
		return plan.Task{}, err
	}
	if e.Mode == nil {
		e.Mode = new(request.ModeFor(*e.Title, op.run.Modes))
	}
	p := op.plan
	task, err := p.Add(plan.Task{Title: *e.Title, Origin: plan.FromAgent}, op.session.now())
	if err != nil {
		return plan.Task{}, err
	}
	op.state.Created = append(op.state.Created, task.ID)
	if _, err := p.Update(task.ID, e, task.CreatedAt); err != nil {
		return plan.Task{}, err
	}
	// The agent changes files as it works, so each new task gets a new search.
	if err := (pipeline.Pipeline{Root: op.session.repo}).EnrichAdded(ctx, p, []string{task.ID}, op.run.Modes); err != nil {
		return plan.Task{}, err
	}
	planner.Summarize(p)
	task = *p.Task(task.ID)
	return task, op.putResults(&task, e)
}

// Update edits a task. A status other than in-progress ends the task's
// delegation: its cost is recorded and its summary goes into the window.
func (s *Session) Update(id string, e plan.Edit) (plan.Task, error) {
	var task plan.Task
	err := s.update(func(op operation) error {
		before, err := findTask(op.plan, id)
		if err != nil {
			return err
		}
		id, was := before.ID, before.Status
		if err := op.normalize(&e); err != nil {
			return err
		}
		if e.Status != nil && *e.Status != was {
			if err := op.checkStatusChange(id, *e.Status); err != nil {
				return err
			}
		}
		if task, err = op.plan.Update(id, e, op.session.now()); err != nil {
			return err
		}
		switch {
		case task.Status != plan.InProgress:
			op.endDelegation(id)
		case was != plan.InProgress:
			if _, err := op.claim(id, task.Mode); err != nil {
				return err
			}
		}
		planner.Summarize(op.plan)
		task = *op.plan.Task(id)
		return op.putResults(&task, e)
	})
	return task, err
}

// Remove takes a task out of the plan and returns it.
func (s *Session) Remove(id string) (plan.Task, error) {
	var task plan.Task
	err := s.update(func(op operation) error {
		found, err := findTask(op.plan, id)
		if err != nil {
			return err
		}
		id := found.ID
		if err := op.checkStatusChange(id, plan.Skipped); err != nil {
			return err
		}
		op.endDelegation(id)
		op.removeResults(id)
		op.state.Created = slices.DeleteFunc(op.state.Created, func(have string) bool { return have == id })
		task, err = op.plan.Remove(id)
		planner.Summarize(op.plan)
		return err
	})
	return task, err
}

var errNoTitle = errors.New("a task needs a title")

func findTask(p *plan.Plan, text string) (*plan.Task, error) {
	if id, ok := plan.ParseID(text); ok && p.Task(id) != nil {
		return p.Task(id), nil
	}
	return nil, fmt.Errorf("%w. list_tasks shows the ids", plan.UnknownTaskError{ID: text})
}
