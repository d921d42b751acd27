package action

import (
	"context"
	"fmt"
	"slices"

	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
)

// confirmCode lets a task that changed files be complete only if GitHub has its
// commit, and returns the branches that the run pushed.
func (j *job) confirmCode(ctx context.Context, handed *receipt, after *plan.Plan) plan.Branches {
	var pushed plan.Branches
	for _, t := range after.All() {
		was := handed.Plan.Task(t.ID)
		if was == nil {
			was = &plan.Task{}
		}
		commits := slices.DeleteFunc(slices.Clone(t.Commits), func(sha string) bool { return slices.Contains(was.Commits, sha) })
		onGitHub, err := j.countPushed(ctx, commits)
		if err != nil {
			j.warn(fmt.Sprintf("%s stays open, since its commit could not be looked up: %v", t.ID, err))
		}
		missing := plan.Completion{ChangedFiles: t.ChangedFiles, Commits: len(commits), Pushed: onGitHub}.Check() != nil
		code := t.Code()
		code.Commits = slices.Concat(was.Commits, commits[:onGitHub])
		if missing && onGitHub == 0 && err == nil {
			code.Branches = was.Branches
		}
		after.SetCode(t.ID, code)
		if missing && t.Status == plan.Complete && was.Status != plan.Complete {
			after.SetStatus(t.ID, plan.Pending, j.process.Now())
			t.Verification = ""
			after.PrefixSummary(t.ID, message.Catalog(after.Language).Text("thread.not_pushed"))
			j.warn(t.ID + " changed files, but GitHub does not have its commit, so it stays open.")
		}
		name := t.Branch()
		hasNewWork := name != "" && (name != was.Branch() || onGitHub > 0)
		isRunBranch := !handed.OnPull && name != j.event.DefaultBranch
		if hasNewWork && isRunBranch && pushed.Find(name) == nil && j.hasBranch(ctx, name) {
			pushed = append(pushed, plan.Branch{Name: name, Contains: handed.BaseContains})
		}
	}
	return pushed
}

// countPushed returns how many of the commits, oldest first, GitHub has. A push
// takes a commit's ancestors with it, so only the newest pushed commit has to be found.
func (j *job) countPushed(ctx context.Context, commits []string) (int, error) {
	const maxRequests = 100
	for i, sha := range slices.Backward(commits) {
		if len(commits)-i > maxRequests {
			break
		}
		if has, err := j.api.HasCommit(ctx, sha); err != nil {
			return 0, err
		} else if has {
			return i + 1, nil
		}
	}
	return 0, nil
}

// hasBranch is true if GitHub cannot be asked. The next run asks again before it
// builds on the branch.
func (j *job) hasBranch(ctx context.Context, name string) bool {
	has, err := j.api.HasBranch(ctx, name)
	return has || err != nil
}
