// Package draft makes a complete plan from a request and a repository. It is the
// one place that puts the planner, the task-file readers, the review of a diff,
// the file search and the specs together, for the command line and the action.
package draft

import (
	"context"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/taskfile"
)

// Input is what a plan is made from.
type Input struct {
	Request planner.Request
	Options planner.Options
	// Tag chooses among the task lists of a Task Master file.
	Tag string
	// Root is the checkout. It may be empty or missing.
	Root string
}

// A Draft is a plan as it is before it meets an earlier one.
type Draft struct {
	Plan plan.Plan
	// NoCheckout says that there were no files to look at.
	NoCheckout bool
}

// Make plans the request.
func Make(_ context.Context, in Input) (Draft, error) {
	p, err := tasks(in)
	if err != nil {
		return Draft{}, err
	}
	return Draft{Plan: p}, p.Validate()
}

// tasks takes a task file as it is, and has anything else planned.
func tasks(in Input) (plan.Plan, error) {
	p, isTaskFile, err := taskfile.Parse(in.Request.Body, taskfile.Options{
		Title: in.Request.Title, Tag: in.Tag, Language: in.Options.Language, Modes: in.Options.Modes, Now: in.Options.Now,
	})
	if isTaskFile || err != nil {
		return p, err
	}
	return planner.Plan(in.Request, in.Options)
}
