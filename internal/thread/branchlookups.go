package thread

import (
	"context"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
)

// branchLookups is what one sync knows about the plan's branches on GitHub. Its zero value is ready for use.
type branchLookups struct {
	// pulls and states cache GitHub's answers by branch, so that a later pass does not ask again.
	pulls  map[string][]github.Pull
	states map[string]plan.BranchState
	// opened is the pull request that this sync has opened, which a listing may still lack.
	opened *github.Pull
	// delivery is set while the post step brings a run's code into the pull request.
	delivery *Delivery
	// spentOnPull is the cost of the runs on a pull request, by its number, after such a run.
	spentOnPull map[int]comment.Spent
}

// pullsFrom returns a branch's pull requests, newest first. If they cannot be listed, it still returns the event's.
func (s *issueSync) pullsFrom(ctx context.Context, name string) ([]github.Pull, error) {
	if pulls, cached := s.branches.pulls[name]; cached {
		return pulls, nil
	}
	pulls, err := s.syncer.API.PullsFrom(ctx, name)
	for _, known := range []*github.Pull{s.options.Pull, s.branches.opened} {
		if known != nil && known.HeadRef == name {
			pulls = withNewerVersion(pulls, *known)
		}
	}
	if err != nil && (len(pulls) == 0 || !github.IsInaccessible(err)) {
		return nil, err
	}
	if s.branches.pulls == nil {
		s.branches.pulls = map[string][]github.Pull{}
	}
	s.branches.pulls[name] = pulls
	return pulls, nil
}

// withNewerVersion puts a pull request into the listing, unless the listing's is newer. Times are
// in seconds, so a merge, which is final, wins over any other version.
func withNewerVersion(listed []github.Pull, known github.Pull) []github.Pull {
	i := slices.IndexFunc(listed, func(pull github.Pull) bool { return pull.Number == known.Number })
	if i < 0 {
		return append([]github.Pull{known}, listed...)
	}
	if !listed[i].UpdatedAt.After(known.UpdatedAt) && !listed[i].Merged {
		listed[i] = known
	}
	return listed
}

// stateOfCommits says whether the branch is gone, or the default branch has its commits.
func (s *issueSync) stateOfCommits(ctx context.Context, name string) (plan.BranchState, error) {
	if state, cached := s.branches.states[name]; cached {
		return state, nil
	}
	api, defaultBranch := s.syncer.API, s.syncer.Site.DefaultBranch
	exists, err := api.HasBranch(ctx, name)
	merged := false
	if exists && defaultBranch != "" {
		merged, err = api.Contains(ctx, defaultBranch, name)
	}
	state := plan.Unmerged
	switch {
	case err != nil:
		return state, err
	case !exists:
		state = plan.Deleted
	case merged:
		state = plan.Merged
	}
	if s.branches.states == nil {
		s.branches.states = map[string]plan.BranchState{}
	}
	s.branches.states[name] = state
	return state, nil
}
