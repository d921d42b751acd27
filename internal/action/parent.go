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

// visitForSubIssue takes a sub-issue's closing or reopening to its parent's plan,
// and reports whether the event was that.
func (j *job) visitForSubIssue(ctx context.Context) (thread.Outcome, bool, error) {
	e := j.event
	if j.context.EventName != "issues" || e.Issue == nil || e.Action != "closed" && e.Action != "reopened" {
		return thread.Outcome{}, false, nil
	}
	sub, ok := comment.ParseSubIssue(e.Issue.Body)
	if !ok {
		return thread.Outcome{}, false, nil
	}
	outcome, err := j.visitParent(ctx, thread.Visit{Number: sub.Parent, Leave: thread.MayUpdate, SubIssue: e.Issue})
	return outcome, outcome.State != nil, err
}

// visitForPull deals with a pull request from a run's branch, and reports whether
// it is one. Its plan is the issue's.
func (j *job) visitForPull(ctx context.Context, own thread.Visit) (thread.Outcome, bool, error) {
	pull := own.Subject.Pull
	visit := thread.Visit{Number: j.parentNumber(pull), Pull: pull}
	if visit.Number == 0 {
		return thread.Outcome{}, false, nil
	}
	if own.Leave > thread.ReadOnly || j.event.Action == "closed" {
		visit.Leave = thread.MayUpdate
	}
	parent, err := j.visitParent(ctx, visit)
	if err != nil || parent.State == nil || parent.State.Branches.Find(pull.HeadRef) == nil && !strings.HasPrefix(pull.HeadRef, branchPrefix) {
		return thread.Outcome{}, false, err
	}
	switch {
	case own.Order != nil:
		own.PlannedOn = visit.Number
		_, err = j.keeper().Visit(ctx, own)
	case own.Leave == thread.MayCreate:
		if err = j.keeper().LinkPull(ctx, pull.Number, parent); errors.Is(err, github.ErrForbidden) {
			parent.Unsaved, err = err, nil
		}
	}
	parent.Subject.Pull = pull // so that the modes are the base branch's
	return parent, true, err
}

// visitParent returns no state if the issue or its plan is not there.
func (j *job) visitParent(ctx context.Context, visit thread.Visit) (thread.Outcome, error) {
	if err := j.connect(); err != nil {
		return thread.Outcome{}, err
	}
	issue, err := j.api.Issue(ctx, visit.Number)
	if errors.Is(err, github.ErrNotFound) || errors.Is(err, github.ErrForbidden) {
		return thread.Outcome{}, nil
	} else if err != nil {
		return thread.Outcome{}, err
	}
	if issue.State == "closed" {
		visit.Leave = thread.ReadOnly
	}
	outcome, err := j.keeper().Visit(ctx, visit)
	// The parent's text is nothing that this event's sender has approved.
	outcome.Subject = &thread.Subject{Issue: github.Issue{Number: issue.Number}}
	return outcome, err
}

// parentNumber returns the 12 of a pull request from "baton/t3-issue-12-20260101-1200"
// in this repository, or else 0.
func (j *job) parentNumber(pull *github.Pull) int {
	if pull == nil || pull.Fork || j.inputs.task != "" {
		return 0
	}
	_, rest, _ := strings.Cut(pull.HeadRef, "issue-")
	digits, _, _ := strings.Cut(rest, "-")
	if number, _ := strconv.Atoi(digits); number > 0 && number != pull.Number {
		return number
	}
	return 0
}
