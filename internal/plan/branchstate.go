package plan

import (
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// SetState records what became of a branch. A pull request also carries the commits of
// the earlier branches that its branch contains, so those change state with it.
func (bs Branches) SetState(name string, state BranchState, p *Plan, now time.Time) {
	bs.setStateExcept(name, state, nil, p, now)
}

// Reject records that a branch's pull request into base was closed unmerged. That rejects only
// the commits that base lacks.
func (bs Branches) Reject(name, base string, p *Plan, now time.Time) {
	bs.setStateExcept(name, Rejected, bs.ContainedIn(base), p, now)
}

func (bs Branches) setStateExcept(name string, state BranchState, except []string, p *Plan, now time.Time) {
	b := bs.Find(name)
	was := b.State
	if was == state {
		return
	}
	b.setState(state, p, now)
	if state == Deleted {
		bs.releaseMergedInto(b)
	}
	for _, name := range slices.Backward(b.Contains) {
		earlier := bs.Find(name)
		if earlier == nil || earlier.State == Merged || slices.Contains(except, name) {
			continue
		}
		isKept := earlier.IsTarget || earlier.Pull != 0 || bs.isHeldByOpenBranch(name)
		restored := state == Unmerged && earlier.State == was
		follows := state == Merged || state == Rejected && !isKept || restored
		if follows && b.covers(earlier) {
			earlier.setState(state, p, now)
		}
	}
}

// MergeInto records that a branch was merged into another one than the default branch. Its code
// shares that branch's fate from then on. at is the time of a pull request's merge, or zero for
// a merge without one. A target that no run made is added to the branches.
func (bs Branches) MergeInto(name, target string, at time.Time, p *Plan, now time.Time) Branches {
	if bs.Find(name).MergedInto == target {
		return bs
	}
	if bs.Find(target) == nil {
		bs = append(bs, Branch{Name: target, IsTarget: true})
	}
	b, into := bs.Find(name), bs.Find(target)
	added := slices.DeleteFunc(bs.ContainedIn(name), func(name string) bool { return name == target })
	into.Contains = lists.Unique(slices.Concat(into.Contains, added))
	if at.After(into.AddedAt) {
		// What was known about the target may be from before it had this code.
		into.AddedAt, into.MergedInto = at, ""
		bs.SetState(target, Unmerged, p, now)
	}
	b.MergedInto, b.Pull = target, 0
	if b.State != into.State {
		bs.SetState(name, into.State, p, now)
	}
	return bs
}

// releaseMergedInto makes the branches that were merged into a deleted one stand for their own code again.
func (bs Branches) releaseMergedInto(deleted *Branch) {
	for i := range bs {
		if b := &bs[i]; b.MergedInto == deleted.Name {
			b.MergedInto = ""
			deleted.Contains = lists.Filter(deleted.Contains, func(name string) bool { return name != b.Name })
		}
	}
}

// setState reopens the tasks of a rejected branch, and completes them again if its
// pull request is reopened or merged.
func (b *Branch) setState(state BranchState, p *Plan, now time.Time) {
	b.State, b.Pull = state, 0
	for _, t := range p.Tasks {
		if t.Branch() != b.Name {
			continue
		}
		if state == Rejected && t.Status == Complete {
			p.SetStatus(t.ID, Pending, now)
			b.Reopened = append(b.Reopened, t.ID)
		} else if b.hasCode() && t.Status == Pending && slices.Contains(b.Reopened, t.ID) {
			p.SetStatus(t.ID, Complete, now)
		}
	}
	if state != Rejected {
		b.Reopened = nil
	}
}

func (bs Branches) isHeldByOpenBranch(name string) bool {
	return slices.ContainsFunc(bs, func(b Branch) bool { return b.isOpen() && slices.Contains(b.Contains, name) })
}
