package plan

import (
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// A Branch is the git branch that one run pushed to.
type Branch struct {
	Name string `json:"name"`
	// Contains names the plan's earlier branches whose commits this one contains.
	Contains []string    `json:"holds,omitempty"`
	State    BranchState `json:"state,omitempty"`
	// Reopened lists the tasks that were reopened when the branch was rejected.
	Reopened []string `json:"reopened,omitempty"`
}

// BranchState is what became of a branch.
type BranchState string

// The states of a branch.
const (
	Unmerged BranchState = ""
	Merged   BranchState = "merged"
	Deleted  BranchState = "deleted"  // with no sign of a merge
	Rejected BranchState = "rejected" // its pull request was closed unmerged
)

// Branches are a plan's branches, oldest first.
type Branches []Branch

// Find returns the branch with the name, or nil.
func (bs Branches) Find(name string) *Branch {
	return lists.Find(bs, func(b Branch) bool { return b.Name == name })
}

// Tips names the unmerged branches whose commits are in no other unmerged branch.
func (bs Branches) Tips() []string {
	return bs.names(func(b Branch) bool { return b.State == Unmerged && !bs.inUnmergedBranch(b.Name) })
}

// Latest names the newest unmerged branch. Empty means the default branch.
func (bs Branches) Latest() string {
	base, _ := bs.BaseFor(nil)
	return base
}

// BaseFor names the newest unmerged branch that has the code of all the tasks.
// An empty name means the default branch. It returns false if no single branch has it all.
func (bs Branches) BaseFor(tasks []*Task) (string, bool) {
	hasAll := func(base string) bool {
		contained := bs.ContainedIn(base)
		return !slices.ContainsFunc(tasks, func(t *Task) bool {
			b := bs.Find(t.Branch())
			return t.Status == Complete && b != nil && b.hasCode() && !slices.Contains(contained, b.Name)
		})
	}
	for _, b := range slices.Backward(bs) {
		if b.State == Unmerged && hasAll(b.Name) {
			return b.Name, true
		}
	}
	return "", hasAll("")
}

// ContainedIn names the branches whose commits base contains. Any base that is not one
// of the plan's branches counts as the default branch.
func (bs Branches) ContainedIn(base string) []string {
	if b := bs.Find(base); b != nil {
		return append(slices.Clone(b.Contains), b.Name)
	}
	return bs.names(func(b Branch) bool { return b.State == Merged })
}

func (bs Branches) names(matches func(Branch) bool) []string {
	return lists.Map(lists.Filter(bs, matches), func(b Branch) string { return b.Name })
}

// Branch names the branch that has the task's latest code, if any has.
func (t *Task) Branch() string {
	if len(t.Branches) == 0 {
		return ""
	}
	return t.Branches[len(t.Branches)-1]
}

// SetState records what became of a branch. A pull request also carries the commits of
// the earlier branches that its branch contains, so those change state with it.
func (bs Branches) SetState(name string, state BranchState, p *Plan, now time.Time) {
	b := bs.Find(name)
	was := b.State
	if was == state {
		return
	}
	b.setState(state, p, now)
	for _, name := range slices.Backward(b.Contains) {
		earlier := bs.Find(name)
		if earlier == nil || earlier.State == Merged {
			continue
		}
		rejectedEverywhere := state == Rejected && !bs.inUnmergedBranch(name)
		restored := state == Unmerged && earlier.State == was
		if state == Merged || rejectedEverywhere || restored {
			earlier.setState(state, p, now)
		}
	}
}

// setState reopens the tasks of a rejected branch, and completes them again if its
// pull request is reopened or merged.
func (b *Branch) setState(state BranchState, p *Plan, now time.Time) {
	b.State = state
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

// hasCode reports whether the branch's commits can still be built on.
func (b *Branch) hasCode() bool { return b.State == Unmerged || b.State == Merged }

func (bs Branches) inUnmergedBranch(name string) bool {
	return slices.ContainsFunc(bs, func(b Branch) bool { return b.State == Unmerged && slices.Contains(b.Contains, name) })
}
