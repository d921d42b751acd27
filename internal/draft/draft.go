// Package draft makes a complete plan from a request and a repository. It is the
// one place that puts the planner, the task-file readers, the review of a diff,
// the file search and the specs together, for the command line and the action.
package draft

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/locate"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/spec"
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
	// Diff is set for a pull request whose changes are known.
	Diff *Diff
}

// A Diff is what a pull request changes.
type Diff struct {
	Changes []diffplan.Change
	// Total counts the changed files, of which GitHub may list only some.
	Total int
}

// mostSpecs is how many related specs a plan names.
const mostSpecs = 3

// A Draft is a plan as it is before it meets an earlier one.
type Draft struct {
	Plan plan.Plan
	// NoCheckout says that there were no files to look at.
	NoCheckout bool
}

// Make plans the request.
func Make(ctx context.Context, in Input) (Draft, error) {
	p, err := tasks(in)
	if err != nil {
		return Draft{}, err
	}
	if in.Diff != nil {
		review(&p, in)
	}
	text := in.Request.Body
	if len(text) > request.MaxBytes {
		text = "" // only a task file is this large, and its tasks are searched for one by one
	}
	err = locate.Attach(ctx, in.Root, &p, text)
	noCheckout := errors.Is(err, locate.ErrNoCheckout)
	if err != nil && !noCheckout {
		return Draft{}, err
	}
	if !noCheckout {
		relate(&p, in.Root, text)
	}
	// A diff names files without a checkout.
	return Draft{Plan: p, NoCheckout: noCheckout && len(p.Files) == 0}, p.Validate()
}

func review(p *plan.Plan, in Input) {
	diffplan.Extend(p, in.Diff.Changes, in.Diff.Total, cmp.Or(in.Options.MaxSubtasks, planner.DefaultMaxSubtasks), in.Options.Now)
	planner.Summarize(p)
}

// relate names the specs that bear on the request. A specs folder that cannot be
// read costs the plan only those.
func relate(p *plan.Plan, root, text string) {
	var err error
	if p.Specs, err = spec.Related(root, p.Title, text, mostSpecs); err != nil {
		p.Warnings = append(p.Warnings, message.Catalog(p.Language).Text("comment.specs_unread", err.Error()))
	}
	for i := range p.Tasks {
		t := &p.Tasks[i]
		for _, path := range p.Specs {
			if !slices.Contains(t.PlanningReferences, path) {
				t.PlanningReferences = append(t.PlanningReferences, path)
			}
		}
	}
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
