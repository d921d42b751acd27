package action

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/thread"
)

// branchPrefix starts the names of the branches that runs make. The Claude Code
// Action adds "issue-12-" and the time.
const branchPrefix = "baton/"

// visitParent passes on an event of a sub-issue, or of a pull request from a
// run's branch, to the plan that it belongs to. Such a pull request gets no plan
// of its own unasked, so the visit to it is narrowed.
func (j *job) visitParent(ctx context.Context, own *thread.Visit) (thread.Outcome, error) {
	visit := j.parentVisit()
	if visit.Number == 0 || own.Order != nil {
		return thread.Outcome{}, nil
	}
	if err := j.connect(); err != nil {
		return thread.Outcome{}, err
	}
	issue, err := j.api.Issue(ctx, visit.Number)
	if errors.Is(err, github.ErrNotFound) || errors.Is(err, github.ErrForbidden) {
		return thread.Outcome{}, nil
	} else if err != nil {
		return thread.Outcome{}, err
	}
	if issue.State != "closed" {
		visit.Leave = thread.MayUpdate
	}
	outcome, err := j.keeper().Visit(ctx, visit)
	outcome.Subject = &thread.Subject{Issue: issue}
	if err != nil || visit.Pull == nil {
		return outcome, err
	}

	head := visit.Pull.HeadRef
	if outcome.State == nil || outcome.State.Branches.Find(head) == nil && !strings.HasPrefix(head, branchPrefix) {
		return thread.Outcome{}, nil
	}
	own.Leave = min(own.Leave, thread.MayUpdate)
	if j.event.Action == "opened" || j.event.Action == "ready_for_review" {
		if err = j.keeper().LinkPull(ctx, visit.Pull.Number, outcome, visit.Number); errors.Is(err, github.ErrForbidden) {
			outcome.Unsaved, err = err, nil
		}
	}
	return outcome, err
}

// parentVisit has no number if the event belongs to no other issue's plan.
func (j *job) parentVisit() thread.Visit {
	e, name := j.event, j.context.EventName
	switch {
	case name == "issues" && e.Issue != nil && (e.Action == "closed" || e.Action == "reopened"):
		if sub, ok := comment.ParseSubIssue(e.Issue.Body); ok {
			return thread.Visit{Number: sub.Parent, SubIssue: e.Issue}
		}
	case (name == "pull_request" || name == "pull_request_target") && e.Pull != nil && !e.Pull.Fork:
		return thread.Visit{Number: issueOfBranch(e.Pull.HeadRef), Pull: e.Pull}
	}
	return thread.Visit{}
}

// issueOfBranch returns the 12 of "baton/t3-issue-12-20260101-1200", or 0.
func issueOfBranch(name string) int {
	_, rest, _ := strings.Cut(name, "issue-")
	digits, _, _ := strings.Cut(rest, "-")
	number, _ := strconv.Atoi(digits)
	return max(number, 0)
}
