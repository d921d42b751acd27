package pipeline

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/baton-action/baton/internal/checkout"
	"github.com/baton-action/baton/internal/diffplan"
	"github.com/baton-action/baton/internal/history"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
)

// withDiff returns the draft with the findings and the reviews of a pull request's diff.
func (pl Pipeline) withDiff(ctx context.Context, draft Draft, earlier *plan.Plan) (Draft, error) {
	in, changes := draft.sources.Request, draft.sources.Diff
	if changes == nil {
		return draft, nil
	}
	var tree *checkout.Tree
	if opened, err := checkout.Open(pl.Root); err == nil {
		defer opened.Close()
		tree = &opened
	} else if !errors.Is(err, checkout.ErrNoCheckout) {
		return Draft{}, err
	}
	diff, err := diffplan.Read(ctx, diffplan.Pull{
		Title: in.Title, Body: in.Body, Labels: in.Labels, Changes: changes.Changes, Total: changes.Total,
		FindChangelog: func(file string) (diffplan.Changelog, bool) {
			found, isFound := history.FindChangelog(os.DirFS(pl.Root), file)
			return diffplan.Changelog(found), isFound
		},
	}, tree)
	if err != nil {
		return Draft{}, err
	}
	draft.Plan = draft.Plan.Clone()
	diff.Extend(&draft.Plan, earlier, cmp.Or(draft.options.MaxSubtasks, planner.DefaultMaxSubtasks), draft.options.Now)
	return draft, nil
}

// isSearchedFor reports whether the search looks for a task's files. In a pull request's plan it does so
// only for tasks that someone added. Its results depend on which commit is checked out, and the diff is better evidence.
func (d Draft) isSearchedFor(t *plan.Task) bool {
	return !isFinishedWork(t) && t.Origin != plan.FromPullRequest && (d.sources.Diff == nil || !t.Regenerable())
}

// isChangedFile reports whether the plan is that of a pull request which changes the file.
func isChangedFile(p *plan.Plan, path string) bool {
	return slices.ContainsFunc(p.Files, func(f plan.File) bool { return f.Path == path && f.Digest != "" })
}
