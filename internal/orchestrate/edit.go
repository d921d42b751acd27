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
	err := s.update(func(t turn) (err error) {
		task, err = t.create(ctx, e)
		return err
	})
	return task, err
}

func (t turn) create(ctx context.Context, e plan.Edit) (plan.Task, error) {
	if e.Title == nil {
		return plan.Task{}, errNoTitle
	}
	if err := t.vet(&e); err != nil {
		return plan.Task{}, err
	}
	if e.Mode == nil {
		e.Mode = new(request.ModeFor(*e.Title, t.Modes))
	}
	p := &t.State.Plan
	task, err := p.Add(plan.Task{Title: *e.Title, Origin: plan.FromAgent}, t.now())
	if err != nil {
		return plan.Task{}, err
	}
	t.Created = append(t.Created, task.ID)
	if _, err := p.Update(task.ID, e, task.CreatedAt); err != nil {
		return plan.Task{}, err
	}
	// The agent changes files as it works, so each new task gets a new search.
	planning := pipeline.Pipeline{Root: t.repo}
	if err := planning.EnrichAdded(ctx, p, []string{task.ID}, t.Modes); err != nil {
		return plan.Task{}, err
	}
	planner.Summarize(p)
	task = *p.Task(task.ID)
	return task, t.remember(&task, e)
}

// Update edits a task. A status other than in-progress brings a delegated task
// back: its cost is recorded and its summary goes into the window.
func (s *Session) Update(id string, e plan.Edit) (plan.Task, error) {
	var task plan.Task
	err := s.update(func(t turn) error {
		before, err := find(&t.State.Plan, id)
		if err != nil {
			return err
		}
		id, was := before.ID, before.Status
		if err := t.vet(&e); err != nil {
			return err
		}
		if e.Status != nil && *e.Status != was {
			if err := t.maySet(id, *e.Status); err != nil {
				return err
			}
		}
		if task, err = t.State.Plan.Update(id, e, t.now()); err != nil {
			return err
		}
		switch {
		case task.Status != plan.InProgress:
			t.bringBack(id)
		case was != plan.InProgress:
			if _, err := t.claim(id, task.Mode); err != nil {
				return err
			}
		}
		planner.Summarize(&t.State.Plan)
		task = *t.State.Plan.Task(id)
		return t.remember(&task, e)
	})
	return task, err
}

// Remove takes a task out of the plan and returns it.
func (s *Session) Remove(id string) (plan.Task, error) {
	var task plan.Task
	err := s.update(func(t turn) error {
		found, err := find(&t.State.Plan, id)
		if err != nil {
			return err
		}
		id := found.ID
		if err := t.maySet(id, plan.Skipped); err != nil {
			return err
		}
		t.bringBack(id)
		t.forget(id)
		t.Created = slices.DeleteFunc(t.Created, func(have string) bool { return have == id })
		task, err = t.State.Plan.Remove(id)
		planner.Summarize(&t.State.Plan)
		return err
	})
	return task, err
}

var errNoTitle = errors.New("a task needs a title")

func find(p *plan.Plan, text string) (*plan.Task, error) {
	if id, ok := plan.ParseID(text); ok && p.Task(id) != nil {
		return p.Task(id), nil
	}
	return nil, fmt.Errorf("%w. list_tasks shows the ids", plan.UnknownTaskError{ID: text})
}
