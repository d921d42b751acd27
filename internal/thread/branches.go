package thread

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
)

// takeBranches finds out what became of the branches that runs pushed. A branch
// costs up to three requests, so it asks only about those that could be built on.
func (p *pass) takeBranches(ctx context.Context) error {
	if p.folding {
		return nil
	}
	asked := map[string]bool{"": true}
	for {
		names := p.state.Branches.Tips()
		if p.oneTask != "" {
			if base, together := p.state.Branches.BaseFor(p.state.Plan.Graph().Upstream(p.oneTask)); together {
				names = []string{base}
			}
		}
		if p.Pull != nil && p.state.Branches.Find(p.Pull.HeadRef) != nil {
			names = append([]string{p.Pull.HeadRef}, names...)
		}
		next := slices.IndexFunc(names, func(name string) bool { return !asked[name] })
		if next < 0 {
			return nil
		}
		name := names[next]
		asked[name] = true
		if _, known := p.branches[name]; !known {
			state, err := p.branchState(ctx, name)
			if err != nil {
				return err
			}
			p.branches[name] = state
		}
		p.move(p.state.Branches.Find(name), p.branches[name])
	}
}

func (v *visit) branchState(ctx context.Context, name string) (plan.BranchState, error) {
	pulls, err := v.API.PullsFrom(ctx, name)
	if err != nil && !hidden(err) {
		return "", err
	}
	if event := v.Pull; event != nil && event.HeadRef == name {
		later := func(listed github.Pull) bool {
			return listed.Number == event.Number && listed.UpdatedAt.After(event.UpdatedAt)
		}
		if !slices.ContainsFunc(pulls, later) {
			pulls = append(slices.DeleteFunc(pulls, func(listed github.Pull) bool { return listed.Number == event.Number }), *event)
		}
	}
	switch {
	case slices.ContainsFunc(pulls, func(pull github.Pull) bool { return pull.Merged }):
		return plan.Merged, nil
	case slices.ContainsFunc(pulls, func(pull github.Pull) bool { return pull.State == "open" }):
		return plan.Unmerged, nil
	case len(pulls) > 0:
		return plan.Rejected, nil
	}
	exists, err := v.API.HasBranch(ctx, name)
	if err == nil && !exists {
		return plan.Deleted, nil
	}
	merged := false
	if err == nil && v.Site.DefaultBranch != "" {
		merged, err = v.API.Contains(ctx, v.Site.DefaultBranch, name)
	}
	switch {
	case merged:
		return plan.Merged, nil
	case hidden(err):
		return plan.Unmerged, nil
	}
	return plan.Unmerged, err
}

// hidden reports whether the token may not see what was asked for.
func hidden(err error) bool {
	return errors.Is(err, github.ErrForbidden) || errors.Is(err, github.ErrNotFound)
}

// move records a branch's new state. A pull request carries the code of the
// earlier branches that its own holds, so they share its fate.
func (p *pass) move(b *plan.Branch, state plan.BranchState) {
	was := b.State
	if was == state {
		return
	}
	p.setBranch(b, state)
	for _, name := range slices.Backward(b.Holds) {
		held := p.state.Branches.Find(name)
		if held == nil || held.State == plan.Merged {
			continue
		}
		livesOn := slices.ContainsFunc(p.state.Branches, func(other plan.Branch) bool {
			return other.State == plan.Unmerged && slices.Contains(other.Holds, name)
		})
		if state == plan.Merged || state == plan.Rejected && !livesOn || state == plan.Unmerged && held.State == was {
			p.setBranch(held, state)
		}
	}
}

// setBranch reopens the tasks of a rejected branch, and closes them again if it
// comes back.
func (p *pass) setBranch(b *plan.Branch, state plan.BranchState) {
	b.State = state
	for _, t := range p.state.Plan.Tasks {
		switch {
		case t.Branch() != b.Name:
		case state == plan.Rejected && t.Status == plan.Complete:
			p.state.Plan.SetStatus(t.ID, plan.Pending, p.Now)
			b.Reopened = append(b.Reopened, t.ID)
		case state != plan.Rejected && state != plan.Deleted && t.Status == plan.Pending && slices.Contains(b.Reopened, t.ID):
			p.state.Plan.SetStatus(t.ID, plan.Complete, p.Now)
		}
	}
	if state != plan.Rejected {
		b.Reopened = nil
	}
}

// LinkPull tells a pull request, once, which plan its branch came from.
func (k *Keeper) LinkPull(ctx context.Context, number int, parent Outcome) error {
	v, err := k.begin(ctx, Visit{Number: number, Leave: MayUpdate})
	if err != nil || !v.mayWrite() {
		return err
	}
	comments, err := k.API.Comments(ctx, number)
	if err != nil {
		return err
	}
	text := say("from_plan", parent.Comment.URL, strconv.Itoa(parent.Subject.Number)).in(parent.State.Plan.Language, k.Site.Trigger)
	return v.replyOnce(ctx, number, comments, comment.Reply{To: "branch"}, text)
}
