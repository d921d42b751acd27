package plan

import "slices"

// A Branch is the git branch that one run pushed to.
type Branch struct {
	Name string `json:"name"`
	// Holds names the plan's earlier branches whose commits this one contains.
	Holds []string    `json:"holds,omitempty"`
	State BranchState `json:"state,omitempty"`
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
	if i := slices.IndexFunc(bs, func(b Branch) bool { return b.Name == name }); i >= 0 {
		return &bs[i]
	}
	return nil
}

// Tips names the unmerged branches whose commits are in no other unmerged branch.
func (bs Branches) Tips() []string {
	var tips []string
	for _, b := range bs {
		held := slices.ContainsFunc(bs, func(other Branch) bool {
			return other.State == Unmerged && slices.Contains(other.Holds, b.Name)
		})
		if b.State == Unmerged && !held {
			tips = append(tips, b.Name)
		}
	}
	return tips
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
		held := bs.HeldBy(base)
		return !slices.ContainsFunc(tasks, func(t *Task) bool {
			b := bs.Find(t.Branch())
			exists := b != nil && (b.State == Unmerged || b.State == Merged)
			return t.Status == Complete && exists && !slices.Contains(held, b.Name)
		})
	}
	for _, b := range slices.Backward(bs) {
		if b.State == Unmerged && hasAll(b.Name) {
			return b.Name, true
		}
	}
	return "", hasAll("")
}

// HeldBy names the branches whose commits base contains. Any base that is not one
// of the plan's branches counts as the default branch.
func (bs Branches) HeldBy(base string) []string {
	if b := bs.Find(base); b != nil {
		return append(slices.Clone(b.Holds), b.Name)
	}
	var merged []string
	for _, b := range bs {
		if b.State == Merged {
			merged = append(merged, b.Name)
		}
	}
	return merged
}

// Branch names the branch that has the task's latest code, if any has.
func (t *Task) Branch() string {
	if len(t.Branches) == 0 {
		return ""
	}
	return t.Branches[len(t.Branches)-1]
}
