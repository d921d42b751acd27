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
	// pulls, exists and contains cache GitHub's answers, so that a later pass does not ask again.
	pulls    map[string][]github.Pull
	exists   map[string]bool
	contains map[comparison]bool
	// learned is a pull request that this sync has opened or seen closed, which a listing may not show yet.
	learned *github.Pull
	// mergedInto names the pull request's branch for each branch that this sync has merged into it.
	mergedInto map[string]string
	// delivery is set while the post step brings a run's code into the pull request.
	delivery *Delivery
	// spentOnPull is the cost of the runs on a pull request, by its number, after such a run.
	spentOnPull map[int]comment.Spent
}

type comparison struct{ base, head string }

// learn notes a change of a pull request, and forgets the answers from before it.
func (l *branchLookups) learn(pull github.Pull) {
	l.learned, l.contains = &pull, nil
	delete(l.pulls, pull.HeadRef)
}

// cached returns the cache's value for the key, which it fetches the first time. It keeps no error.
func cached[K comparable, V any](cache *map[K]V, key K, fetch func() (V, error)) (V, error) {
	if value, ok := (*cache)[key]; ok {
		return value, nil
	}
	value, err := fetch()
	if *cache == nil {
		*cache = map[K]V{}
	}
	if err == nil {
		(*cache)[key] = value
	}
	return value, err
}

// pullsFrom returns a branch's pull requests, newest first. If they cannot be listed, it still returns the event's.
func (s *issueSync) pullsFrom(ctx context.Context, name string) ([]github.Pull, error) {
	return cached(&s.branches.pulls, name, func() ([]github.Pull, error) {
		pulls, err := s.syncer.API.PullsFrom(ctx, name)
		for _, known := range []*github.Pull{s.options.Pull, s.branches.learned} {
			if known != nil && known.HeadRef == name {
				pulls = withNewerVersion(pulls, *known)
			}
		}
		if len(pulls) > 0 && github.IsInaccessible(err) {
			err = nil
		}
		return pulls, err
	})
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

// contains reports whether base has every commit of head.
func (s *issueSync) contains(ctx context.Context, base, head string) (bool, error) {
	return cached(&s.branches.contains, comparison{base, head}, func() (bool, error) { return s.syncer.API.Contains(ctx, base, head) })
}

// stateOfCommits says whether the branch is gone, or the default branch has its commits.
func (s *issueSync) stateOfCommits(ctx context.Context, name string) (plan.BranchState, error) {
	exists, err := cached(&s.branches.exists, name, func() (bool, error) { return s.syncer.API.HasBranch(ctx, name) })
	if err == nil && !exists {
		return plan.Deleted, nil
	}
	merged := false
	if defaultBranch := s.syncer.Site.DefaultBranch; err == nil && defaultBranch != "" {
		merged, err = s.contains(ctx, defaultBranch, name)
	}
	if merged {
		return plan.Merged, nil
	}
	return plan.Unmerged, err
}
