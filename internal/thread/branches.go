package thread

import (
	"context"
	"slices"

	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
)

// applyBranches records whether the branches that runs pushed were merged, rejected
// or deleted. The new state of one branch can make another worth checking.
func (s *issueSync) applyBranches(ctx context.Context, p *pass) error {
	if s.resultOnly {
		return nil
	}
	checked := map[string]bool{"": true} // "" is the default branch.
	for {
		names := slices.DeleteFunc(s.branchesToCheck(p), func(name string) bool { return checked[name] })
		if len(names) == 0 {
			return nil
		}
		name := names[0]
		checked[name] = true
		if _, cached := s.branchStates[name]; !cached {
			state, err := s.fetchBranchState(ctx, name)
			if err != nil {
				return err
			}
			s.branchStates[name] = state
		}
		p.state.Branches.SetState(name, s.branchStates[name], &p.state.Plan, s.syncer.Now)
	}
}

// branchesToCheck names the event's branch and those that a run could start from.
// The others are left out because each branch costs up to three requests.
func (s *issueSync) branchesToCheck(p *pass) []string {
	names := p.state.Branches.Tips()
	if s.runTask != "" {
		if base, found := p.state.Branches.BaseFor(p.state.Plan.Graph().Upstream(s.runTask)); found {
			names = []string{base}
		}
	}
	if pull := s.options.Pull; pull != nil && p.state.Branches.Find(pull.HeadRef) != nil {
		names = append([]string{pull.HeadRef}, names...)
	}
	return names
}

// fetchBranchState goes by the branch's pull requests, and by its commits if it has none.
func (s *issueSync) fetchBranchState(ctx context.Context, name string) (plan.BranchState, error) {
	api, defaultBranch := s.syncer.API, s.syncer.Site.DefaultBranch
	pulls, err := api.PullsFrom(ctx, name)
	if err != nil && !github.IsInaccessible(err) {
		return "", err
	}
	if event := s.options.Pull; event != nil && event.HeadRef == name {
		pulls = withNewerVersion(pulls, *event)
	}
	switch {
	case slices.ContainsFunc(pulls, func(pull github.Pull) bool { return pull.Merged }):
		return plan.Merged, nil
	case slices.ContainsFunc(pulls, func(pull github.Pull) bool { return pull.State == "open" }):
		return plan.Unmerged, nil
	case len(pulls) > 0:
		return plan.Rejected, nil
	}
	exists, err := api.HasBranch(ctx, name)
	if err == nil && !exists {
		return plan.Deleted, nil
	}
	merged := false
	if err == nil && defaultBranch != "" {
		merged, err = api.Contains(ctx, defaultBranch, name)
	}
	if merged {
		return plan.Merged, nil
	}
	if github.IsInaccessible(err) {
		err = nil
	}
	return plan.Unmerged, err
}

// withNewerVersion puts the event's pull request into the listing, unless the listing's is newer.
func withNewerVersion(listed []github.Pull, event github.Pull) []github.Pull {
	i := slices.IndexFunc(listed, func(pull github.Pull) bool { return pull.Number == event.Number })
	if i < 0 {
		return append(listed, event)
	}
	if !listed[i].UpdatedAt.After(event.UpdatedAt) {
		listed[i] = event
	}
	return listed
}
