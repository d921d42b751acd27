package orchestrate

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/baton-action/baton/internal/locate"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
)

// Analyze plans the text with the session's modes, and saves nothing. Zero
// for maxSubtasks means the planner's default.
func (s *Session) Analyze(text string, maxSubtasks int) (plan.Plan, error) {
	terms, err := s.Terms()
	if err != nil {
		return plan.Plan{}, err
	}
	return planner.Plan(planner.Request{Body: text}, planner.Options{MaxSubtasks: maxSubtasks, Modes: terms.Modes, Now: s.now()})
}

// Decompose is [Session.Analyze], with the tasks tied to the repository's files.
func (s *Session) Decompose(ctx context.Context, text string, maxSubtasks int) (plan.Plan, error) {
	p, err := s.Analyze(text, maxSubtasks)
	if err != nil {
		return plan.Plan{}, err
	}
	if err := locate.Attach(ctx, s.repo, &p, text); err != nil && !errors.Is(err, locate.ErrNoCheckout) {
		return plan.Plan{}, err
	}
	return p, nil
}

// Adopt adds the tasks and constraints of a plan made from text to the saved
// one, and returns the tasks under their new ids. In a folder that has never
// had a task, the text becomes the request.
func (s *Session) Adopt(made plan.Plan, text string) ([]plan.Task, error) {
	var tasks []plan.Task
	err := s.update(func(t turn) (err error) {
		saved := &t.State.Plan
		if len(saved.Tasks) == 0 && saved.LastID == 0 && saved.Title == "" {
			saved.Title, saved.Language, saved.Analysis, saved.Files = made.Title, made.Language, made.Analysis, made.Files
			t.NewRequest = &text
			if t.Window != nil {
				t.holdRequest(text)
			}
		}
		for _, constraint := range made.Constraints {
			if !slices.Contains(saved.Constraints, constraint) {
				saved.Constraints = append(saved.Constraints, constraint)
			}
		}
		tasks, err = t.addAll(made.Tasks)
		planner.Summarize(saved)
		return err
	})
	return tasks, err
}

// addAll sets the dependencies last, since one may point to a later task.
func (t turn) addAll(tasks []plan.Task) ([]plan.Task, error) {
	ids := make(map[string]string, len(tasks))
	for _, task := range tasks {
		task.Mode, task.Dependencies = cmp.Or(task.Mode, mode.Default), nil
		added, err := t.add(task)
		if err != nil {
			return nil, err
		}
		ids[task.ID] = added.ID
	}
	added := t.State.Plan.Tasks[len(t.State.Plan.Tasks)-len(tasks):]
	for i, task := range tasks {
		for _, id := range task.Dependencies {
			added[i].Dependencies = append(added[i].Dependencies, ids[id])
		}
	}
	return added, nil
}
