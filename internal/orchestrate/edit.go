package orchestrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
)

// Create adds a pending task with the fields that the edit sets. With no mode,
// it gets the one that suits its title.
func (s *Session) Create(e plan.Edit) (plan.Task, error) {
	var task plan.Task
	err := s.update(func(t turn) (err error) {
		task, err = t.create(e)
		return err
	})
	return task, err
}

func (t turn) create(e plan.Edit) (plan.Task, error) {
	if e.Title == nil {
		return plan.Task{}, errNoTitle
	}
	if err := t.vet(&e); err != nil {
		return plan.Task{}, err
	}
	if e.Mode == nil {
		e.Mode = new(planner.ModeFor(*e.Title, t.Modes))
	}
	task, err := t.add(plan.Task{Title: *e.Title, Check: t.checkFor(*e.Mode)})
	if err != nil {
		return plan.Task{}, err
	}
	if task, err = t.State.Plan.Update(task.ID, e, task.CreatedAt); err != nil {
		return plan.Task{}, err
	}
	planner.Summarize(&t.State.Plan)
	return task, t.remember(&task, e)
}

// checkFor returns the plan's test command, for a mode that can run it.
func (t turn) checkFor(slug string) string {
	i := slices.IndexFunc(t.State.Plan.Tasks, func(task plan.Task) bool { return task.Check != "" })
	if m, err := t.Modes.Find(slug); err != nil || i < 0 || !m.May(mode.Command) {
		return ""
	}
	return t.State.Plan.Tasks[i].Check
}

// add appends a task as the agent's own.
func (t turn) add(task plan.Task) (plan.Task, error) {
	task.Origin, task.Key, task.Stated = plan.FromAgent, "", ""
	task, err := t.State.Plan.Add(task, t.now())
	if err == nil {
		t.Created = append(t.Created, task.ID)
	}
	return task, err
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

func find(p *plan.Plan, id string) (*plan.Task, error) {
	if t := p.Task(canonicalID(id)); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("%w. list_tasks shows the ids", plan.UnknownTaskError{ID: id})
}

// canonicalID reads "t3" and "3" as "T3", and leaves anything else as it is.
func canonicalID(text string) string {
	if id := "T" + strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(text)), "T"); plan.Number(id) > 0 {
		return id
	}
	return text
}
