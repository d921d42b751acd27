package thread

import (
	"context"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// applyBranches records what became of the branches that runs pushed: whether they have a pull
// request, and whether they were merged, rejected or deleted. The new state of one branch can
// make another worth checking.
func (s *issueSync) applyBranches(ctx context.Context, p *pass) error {
	s.applyDeliveries(p)
	if s.resultOnly && s.branches.delivery == nil {
		return nil
	}
	// A branch is checked again if a pull request has been merged into it since, or if the
	// branch that it was merged into has turned out to be deleted.
	checked := map[string]plan.Branch{}
	isChecked := func(name string) bool {
		then, ok := checked[name]
		now := p.state.Branches.Find(name)
		return now == nil || ok && then.AddedAt.Equal(now.AddedAt) && then.MergedInto == now.MergedInto
	}
	for {
		names := slices.DeleteFunc(s.branchesToCheck(p), isChecked)
		if len(names) == 0 {
			return nil
		}
		name := names[0]
		if err := s.checkBranch(ctx, p, *p.state.Branches.Find(name)); err != nil && !github.IsInaccessible(err) {
			return err
		}
		checked[name] = *p.state.Branches.Find(name)
	}
}

// branchesToCheck names the event's branch, those with a pull request, and those that a run
// could start from. The others are left out because each branch costs several requests.
func (s *issueSync) branchesToCheck(p *pass) []string {
	branches := p.state.Branches
	names := branches.Tips()
	if s.runTask != "" {
		if base, found := branches.BaseFor(p.state.Plan.Graph().Upstream(s.runTask)); found {
			names = []string{base}
		}
	}
	if delivery := s.branches.delivery; delivery != nil {
		names = s.branchesToDeliver(branches, delivery)
	}
	names = slices.Concat(branches.WithPull(), names)
	if pull := s.options.Pull; pull != nil && branches.Find(pull.HeadRef) != nil {
		names = append([]string{pull.HeadRef}, names...)
	}
	return names
}

// checkBranch goes by the branch's pull requests, and by its commits if they say nothing.
func (s *issueSync) checkBranch(ctx context.Context, p *pass, b plan.Branch) error {
	pulls, err := s.pullsFrom(ctx, b.Name)
	if err != nil && (b.Pull != 0 || !github.IsInaccessible(err)) {
		return err
	}
	if s.applyPulls(p, b, pulls) || b.MergedInto != "" {
		return nil
	}
	state, err := s.stateOfCommits(ctx, b.Name)
	if err != nil && !github.IsInaccessible(err) {
		return err
	}
	if state == plan.Unmerged && !b.IsTarget {
		if found, err := s.checkInOtherPull(ctx, p, b.Name); found || err != nil {
			return err
		}
	}
	p.state.Branches.SetState(b.Name, state, &p.state.Plan, s.syncer.Now)
	return nil
}

// applyPulls records what the branch's pull requests, newest first, say about it. It reports false if they say nothing.
func (s *issueSync) applyPulls(p *pass, b plan.Branch, pulls []github.Pull) bool {
	branches, tasks, now := p.state.Branches, &p.state.Plan, s.syncer.Now
	merged := lists.Filter(pulls, func(pull github.Pull) bool { return pull.Merged && !mergeTime(pull).Before(b.AddedAt) })
	if slices.ContainsFunc(merged, func(pull github.Pull) bool { return s.isDefaultBranch(p, pull.BaseRef) }) {
		branches.SetState(b.Name, plan.Merged, tasks, now)
		return true
	}
	if b.IsTarget || b.MergedInto != "" {
		return false // Their other pull requests are not about the plan's code.
	}
	if open := lists.Find(pulls, func(pull github.Pull) bool { return pull.State == "open" }); open != nil {
		branches.SetState(b.Name, plan.Unmerged, tasks, now)
		branches.Find(b.Name).Pull = open.Number
		return true
	}
	for _, pull := range merged {
		if base := branches.Find(pull.BaseRef); base == nil || base.State != plan.Deleted {
			p.state.Branches = branches.MergeInto(b.Name, pull.BaseRef, mergeTime(pull), tasks, now)
			return true
		}
	}
	if closed := lists.Find(pulls, func(pull github.Pull) bool { return !pull.Merged }); closed != nil && len(merged) == 0 {
		branches.Reject(b.Name, closed.BaseRef, tasks, now)
		return true
	}
	branches.Find(b.Name).Pull = 0
	return false
}

// mergeTime falls back on the last update, for a payload without the time of the merge.
func mergeTime(pull github.Pull) time.Time {
	if pull.MergedAt.IsZero() {
		return pull.UpdatedAt
	}
	return pull.MergedAt
}

// isDefaultBranch takes any branch outside the plan for the default one if the event does not name that.
func (s *issueSync) isDefaultBranch(p *pass, name string) bool {
	if s.syncer.Site.DefaultBranch == "" {
		return p.state.Branches.Find(name) == nil
	}
	return name == s.syncer.Site.DefaultBranch
}

// checkInOtherPull records that a branch was merged into the head of another branch's pull request
// with no pull request of its own, as a person does after a conflict.
func (s *issueSync) checkInOtherPull(ctx context.Context, p *pass, name string) (bool, error) {
	for _, other := range lists.Filter(p.state.Branches, func(b plan.Branch) bool { return !b.IsTarget }) {
		if other.Name == name || other.MergedInto != "" || slices.Contains(other.Contains, name) {
			continue
		}
		for _, pull := range s.branches.pulls[other.Name] {
			head := pull.HeadRef // The commit that GitHub gives for an open pull request lags behind a push.
			if pull.State != "open" {
				head = pull.HeadSHA
			}
			if has, err := s.contains(ctx, head, name); err != nil && !github.IsInaccessible(err) {
				return false, err
			} else if has {
				p.state.Branches = p.state.Branches.MergeInto(name, other.Name, time.Time{}, &p.state.Plan, s.syncer.Now)
				return true, nil
			}
		}
	}
	return false, nil
}
