package plan

import (
	"slices"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// The starts of the names of the branches that runs make. The Claude Code Action adds
// "issue-12-" and the time. Git refuses every name under "baton/" while there is a branch "baton".
const (
	RunPrefix     = "baton/"
	FlatRunPrefix = "baton-"
)

// HasRunPrefix reports whether a branch's name starts as those of runs do.
func HasRunPrefix(name string) bool {
	return strings.HasPrefix(name, RunPrefix) || strings.HasPrefix(name, FlatRunPrefix)
}

// A Branch is the git branch that one run pushed to, or one that such a branch was merged into.
type Branch struct {
	Name string `json:"name"`
	// Contains names the plan's earlier branches whose commits this one contains.
	Contains []string    `json:"holds,omitempty"`
	State    BranchState `json:"state,omitempty"`
	// Reopened lists the tasks that were reopened when the branch was rejected.
	Reopened []string `json:"reopened,omitempty"`
	// Pull is the number of the branch's open pull request, if it has one.
	Pull int `json:"pull,omitempty"`
	// MergedInto names the branch that this one was merged into, unless that is the default
	// branch. State then follows that branch's.
	MergedInto string `json:"merged_into,omitempty"`
	// AddedAt is when a pull request from another of the plan's branches was last merged into this
	// one. An earlier merge of this branch did not carry that code.
	AddedAt time.Time `json:"added_at,omitzero"`
	// IsTarget marks a branch that no run made, such as a release branch. Runs start from it and
	// their pull requests are for it, but Baton never writes to it.
	IsTarget bool `json:"is_target,omitempty"`
}

// BranchState is what became of a branch.
type BranchState string

// The states of a branch.
const (
	Unmerged BranchState = ""
	Merged   BranchState = "merged"   // its code has reached the default branch
	Deleted  BranchState = "deleted"  // with no sign of a merge
	Rejected BranchState = "rejected" // its pull request was closed unmerged
)

// Branches are a plan's branches, oldest first.
type Branches []Branch

// Find returns the branch with the name, or nil.
func (bs Branches) Find(name string) *Branch {
	return lists.Find(bs, func(b Branch) bool { return b.Name == name })
}

// Open names the unmerged branches that were not merged into another one either.
func (bs Branches) Open() []string { return bs.names(func(b Branch) bool { return b.isOpen() }) }

// Tips names the open branches whose commits are in no other open branch.
func (bs Branches) Tips() []string {
	return bs.names(func(b Branch) bool {
		return b.isOpen() && !slices.ContainsFunc(bs, func(other Branch) bool { return other.isOpen() && other.covers(&b) })
	})
}

// WithPull names the branches that have an open pull request.
func (bs Branches) WithPull() []string { return bs.names(func(b Branch) bool { return b.Pull != 0 }) }

// PullBranch returns the branch of the plan's pull request, or nil. If people have opened
// several, it is the oldest one that none of the others contains.
func (bs Branches) PullBranch() *Branch {
	return lists.Find(bs, func(b Branch) bool {
		return b.Pull != 0 && !slices.ContainsFunc(bs, func(other Branch) bool { return other.Pull != 0 && other.covers(&b) })
	})
}

// TargetOf names the branch that a pull request from this one is for: the target that its work
// started from. Empty means the default branch.
func (bs Branches) TargetOf(name string) string {
	contained := bs.ContainedIn(name)
	for _, b := range slices.Backward(bs) {
		if b.IsTarget && b.isOpen() && slices.Contains(contained, b.Name) {
			return b.Name
		}
	}
	return ""
}

// Latest names the branch that a run of the whole plan starts from. Empty means the default branch.
func (bs Branches) Latest() string {
	base, _ := bs.BaseFor(nil)
	return base
}

// BaseFor names a branch that has the code of all the tasks: the pull request's if it is a tip,
// and else the newest tip. An empty name means the default branch. It returns false if no
// single branch has it all.
func (bs Branches) BaseFor(tasks []*Task) (string, bool) {
	hasAll := func(base string) bool {
		contained := bs.ContainedIn(base)
		return !slices.ContainsFunc(tasks, func(t *Task) bool {
			b := bs.Find(t.Branch())
			return t.Status == Complete && b != nil && b.hasCode() && !slices.Contains(contained, b.Name)
		})
	}
	tips := bs.Tips()
	if b := bs.PullBranch(); b != nil && slices.Contains(tips, b.Name) && hasAll(b.Name) {
		return b.Name, true
	}
	for _, name := range slices.Backward(tips) {
		if hasAll(name) {
			return name, true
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

// hasCode reports whether the branch's commits can still be built on.
func (b *Branch) hasCode() bool { return b.State == Unmerged || b.State == Merged }

// isOpen reports whether the branch has unmerged code that has not moved on to another branch.
func (b *Branch) isOpen() bool { return b.State == Unmerged && b.MergedInto == "" }

// covers reports whether b has all of other's code. A branch that was cut from other lacks
// what was merged into other afterwards.
func (b *Branch) covers(other *Branch) bool {
	lacks := func(name string) bool { return name != b.Name && !slices.Contains(b.Contains, name) }
	return b.Name != other.Name && !lacks(other.Name) && !slices.ContainsFunc(other.Contains, lacks)
}
