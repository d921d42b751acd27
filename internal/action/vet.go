package action

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/store"
)

// Limits on what one run can write into a task.
const (
	// MaxAgentText is in characters, for each field.
	MaxAgentText = 8000
	// MaxAgentItems is for each list.
	MaxAgentItems = 100
)

// vet returns the agent's plan with only what its command allowed, and with its
// text cleaned. The agent could write the state folder, so none of it is trusted.
func (j *job) vet(handed *receipt, theirs *plan.Plan) plan.Plan {
	after := theirs.Clone()
	after.Title, after.Language, after.Analysis = handed.Plan.Title, handed.Plan.Language, handed.Plan.Analysis
	after.Files, after.Specs, after.Constraints, after.Warnings = handed.Plan.Files, handed.Plan.Specs, handed.Plan.Constraints, nil
	for i := range after.Tasks {
		t := &after.Tasks[i]
		was := handed.Plan.Task(t.ID)
		added := was == nil
		if added {
			was = &plan.Task{Mode: mode.Default, Status: plan.Pending}
		}
		j.cleanTask(t, was)
		if !slices.Contains(handed.Modes, t.Mode) {
			t.Mode = was.Mode
		}
		outOfScope := handed.Task != "" && t.ID != handed.Task && !added
		if outOfScope || handed.Command == store.CommandRefine {
			t.Branches, t.Commits, t.ChangedFiles = was.Branches, was.Commits, false
			if outOfScope || t.Status == plan.Complete {
				t.Status = was.Status
			}
		}
		if t.Status == plan.InProgress && (was.Status != plan.InProgress || handed.Command == store.CommandRun && !outOfScope) {
			t.Status = plan.Pending
		}
	}
	return after
}

// cleanTask cleans the fields that differ from what was handed over.
func (j *job) cleanTask(t, was *plan.Task) {
	clean := func(text string) string {
		letters := []rune(sanitize.Redact(sanitize.Clean(text), j.inputs.token))
		if len(letters) > MaxAgentText {
			letters = append(letters[:MaxAgentText-1], '…')
		}
		return string(letters)
	}
	for text, before := range map[*string]string{&t.Title: was.Title, &t.Description: was.Description, &t.Summary: was.Summary, &t.Notes: was.Notes} {
		if *text != before {
			*text = clean(*text)
		}
	}
	if t.Title != was.Title {
		t.Title = cmp.Or(sanitize.Line(t.Title), was.Title)
	}
	for list, before := range map[*[]string][]string{
		&t.Acceptance: was.Acceptance, &t.Files: was.Files, &t.PlanningReferences: was.PlanningReferences,
		&t.Branches: was.Branches, &t.Commits: was.Commits,
	} {
		if !slices.Equal(*list, before) {
			*list = (*list)[max(0, len(*list)-MaxAgentItems):]
			for i := range *list {
				(*list)[i] = clean((*list)[i])
			}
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
	for i := range after.Tasks {
		t := &after.Tasks[i]
		was := handed.Plan.Task(t.ID)
		if was == nil {
			was = &plan.Task{}
		}
		commits := slices.DeleteFunc(slices.Clone(t.Commits), func(sha string) bool { return slices.Contains(was.Commits, sha) })
		onGitHub, err := j.countPushed(ctx, commits)
		if err != nil {
			j.warn(fmt.Sprintf("%s stays open, since its commit could not be looked up: %v", t.ID, err))
		}
		missing := onGitHub < len(commits) || t.ChangedFiles && len(commits) == 0
		if missing && t.Status == plan.Complete && was.Status != plan.Complete {
			t.Status = plan.Pending
			t.Summary = strings.TrimSpace(message.Catalog(after.Language).Text("thread.not_pushed") + " " + t.Summary)
			j.warn(t.ID + " changed files, but GitHub does not have its commit, so it stays open.")
		}
		t.Commits = slices.Concat(was.Commits, commits[:onGitHub])
		if missing && onGitHub == 0 && err == nil {
			t.Branches = was.Branches
		}

		name := t.Branch()
		worked := name != "" && (name != was.Branch() || onGitHub > 0)
		if worked && !handed.OnPull && name != j.event.DefaultBranch && pushed.Find(name) == nil && j.hasBranch(ctx, name) {
			pushed = append(pushed, plan.Branch{Name: name, Holds: handed.Holds})
		}
	}
	return pushed
}

// countPushed returns how many of the commits, oldest first, GitHub has. A push
// takes a commit's ancestors with it, so the newest that is there settles it.
func (j *job) countPushed(ctx context.Context, commits []string) (int, error) {
	for i, sha := range slices.Backward(commits) {
		if has, err := j.api.HasCommit(ctx, sha); err != nil {
			return 0, err
		} else if has {
			return i + 1, nil
		}
	}
	return 0, nil
}

// hasBranch gives the benefit of the doubt: the next run asks again before it
// builds on the branch.
func (j *job) hasBranch(ctx context.Context, name string) bool {
	has, err := j.api.HasBranch(ctx, name)
	return has || err != nil
}
