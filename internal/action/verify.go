package action

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// allowedChanges returns the agent's plan with only what its command allowed, and with its
// text cleaned. The agent could write the state folder, so none of it is trusted.
func (j *job) allowedChanges(handed *receipt, theirs *plan.Plan) plan.Plan {
	after := handed.Plan.Clone()
	after.Tasks, after.LastID, after.Warnings = theirs.Clone().Tasks, theirs.LastID, nil
	for i := range after.Tasks {
		after.Tasks[i] = j.allowedTaskChanges(handed, after.Tasks[i])
	}
	return after
}

// allowedTaskChanges returns the agent's copy of a task without the changes that it was not
// allowed to make.
func (j *job) allowedTaskChanges(handed *receipt, t plan.Task) plan.Task {
	was := handed.Plan.Task(t.ID)
	run := plan.Completion{
		Refining:   handed.Command == store.CommandRefine,
		OutsideRun: was != nil && handed.Task != "" && t.ID != handed.Task,
	}
	if was == nil {
		was = &plan.Task{Mode: mode.Default, Status: plan.Pending}
	}
	j.cleanTask(&t, was)
	if !slices.Contains(handed.Modes, t.Mode) {
		t.Mode = was.Mode
	}
	if run.Check() != nil {
		t.Branches, t.Commits, t.ChangedFiles = was.Branches, was.Commits, false
		if run.OutsideRun || t.Status == plan.Complete {
			t.Status = was.Status
		}
	}
	// The agent has ended, so what it started or was given is no longer in progress.
	wasGiven := handed.Command == store.CommandRun && !run.OutsideRun
	if t.Status == plan.InProgress && (was.Status != plan.InProgress || wasGiven) {
		t.Status = plan.Pending
	}
	return t
}

// cleanTask cleans the fields that differ from what was handed over.
func (j *job) cleanTask(t, was *plan.Task) {
	clean := func(text string) string {
		return shorten.ToBytes(sanitize.Redact(sanitize.Clean(text), j.inputs.token), plan.MaxTextBytes)
	}
	for text, before := range map[*string]string{&t.Title: was.Title, &t.Description: was.Description, &t.Summary: was.Summary, &t.Notes: was.Notes} {
		if *text != before {
			*text = clean(*text)
		}
	}
	if t.Title != was.Title {
		t.Title = cmp.Or(shorten.ToChars(sanitize.Line(t.Title), plan.MaxLineChars), was.Title)
	}
	for list, before := range map[*[]string][]string{
		&t.Acceptance: was.Acceptance, &t.Files: was.Files, &t.PlanningReferences: was.PlanningReferences,
		&t.Branches: was.Branches, &t.Commits: was.Commits,
	} {
		if !slices.Equal(*list, before) {
			*list = lists.Map(plan.CutList(*list), clean)
		}
	}
	if !slices.Equal(t.Files, was.Files) {
		t.Files = slices.DeleteFunc(t.Files, func(path string) bool { return !fs.ValidPath(strings.TrimSuffix(path, "/")) })
	}
	t.Steps, t.Check, t.Issue = nil, was.Check, was.Issue
}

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
