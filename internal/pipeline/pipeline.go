// Package pipeline is the one way from a request to a plan. The action, the command
// line and the MCP tools all use it. It has four stages:
//
//  1. [Sources] are what the caller has read: the request, and a pull request's diff.
//  2. [NewDraft] makes tasks of them, without looking at the repository.
//     A pull request's findings and reviews need the repository, and are added next (pull.go).
//  3. [plan.Merge] joins the draft with the earlier plan and what people did to it.
//  4. Enriching (enrich.go) adds places, files, the check and specs to tasks of every
//     origin. It also adds what the repository shows to be needed (supporting.go), and
//     related changes and issues (history.go).
//
// [Pipeline.Finish] runs the last two stages, and [Pipeline.Run] all of them.
package pipeline

import (
	"context"
	"errors"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
)

// A Pipeline makes plans for one checkout.
type Pipeline struct {
	// Root is the checkout's folder, which may be empty or missing.
	Root string
	// History may be nil, and then nothing is looked up.
	History *History
}

// A Result is a finished plan.
type Result struct {
	Plan plan.Plan
	// Revision is how the plan differs from the earlier one.
	Revision plan.Revision
	// NoCheckout is set if there were no files to look at.
	NoCheckout bool
}

// Run makes the first plan of a request.
func (pl Pipeline) Run(ctx context.Context, sources Sources, options planner.Options) (Result, error) {
	draft, err := NewDraft(sources, options)
	if err != nil {
		return Result{}, err
	}
	return pl.Finish(ctx, draft, new(plan.Empty()))
}

// Finish merges the draft into the earlier plan and enriches the result. It changes
// neither argument.
func (pl Pipeline) Finish(ctx context.Context, draft Draft, earlier *plan.Plan) (Result, error) {
	draft, err := draft.mergeable(earlier)
	if err != nil {
		return Result{}, err
	}
	if draft, err = pl.withDiff(ctx, draft, earlier); err != nil {
		return Result{}, err
	}
	var result Result
	p := &result.Plan
	merge := func(found findings) {
		result.Plan, result.Revision = plan.Merge(earlier, draft.withSupportingTasks(earlier, found), draft.options.Now)
	}
	merge(findings{})
	found, err := pl.search(ctx, p, draft.text, draft.sources.Hints.Path, lists.Filter(p.All(), draft.isSearchedFor))
	switch {
	case errors.Is(err, checkout.ErrNoCheckout):
		result.NoCheckout = true
	case err != nil:
		return Result{}, err
	default:
		merge(found) // Supporting tasks come last, so all other tasks keep the ids that the search saw.
		pl.enrichAll(p, found, draft, earlier.Files)
		pl.addChangelogStep(p, draft)
	}
	p.Related = pl.History.related(ctx, p, draft, earlier)
	p.StampChanged(earlier, draft.options.Now)
	planner.Summarize(p)
	return result, p.Validate()
}
