package action

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/thread"
)

// syncSubIssueParent updates the parent's plan when a sub-issue is closed or reopened.
// It reports false for any other event.
func (j *job) syncSubIssueParent(ctx context.Context) (thread.Outcome, bool, error) {
	e := j.event
	stateChanged := e.Action == "closed" || e.Action == "reopened"
	if j.context.EventName != "issues" || e.Issue == nil || !stateChanged {
		return thread.Outcome{}, false, nil
	}
	sub, ok := comment.ParseSubIssue(e.Issue.Body)
	if !ok {
		return thread.Outcome{}, false, nil
	}
	outcome, err := j.syncParent(ctx, thread.SyncOptions{Number: sub.Parent, Access: thread.MayUpdate, SubIssue: e.Issue})
	return outcome, outcome.State != nil, err
}

// syncRunsPull handles an event of a pull request from one of an issue's runs. It updates the
// issue's plan, and then the pull request's own. It reports false for any other pull request.
func (j *job) syncRunsPull(ctx context.Context, pullOptions thread.SyncOptions) (thread.Outcome, bool, error) {
	pull := pullOptions.Subject.Pull
	options := thread.SyncOptions{Number: j.parentNumber(pull), Pull: pull}
	if options.Number == 0 {
		return thread.Outcome{}, false, nil
	}
	if pullOptions.Access > thread.ReadOnly || j.event.Action == "closed" {
		options.Access = thread.MayUpdate
	}
	parent, err := j.syncParent(ctx, options)
	if err != nil || parent.State == nil {
		return thread.Outcome{}, false, err
	}
	if parent.State.Branches.Find(pull.HeadRef) == nil && !plan.HasRunPrefix(pull.HeadRef) {
		return thread.Outcome{}, false, nil
	}
	pullOptions.ParentIssue = options.Number
	switch {
	case pullOptions.Invocation != nil, pullOptions.CommentEdit != nil:
		outcome, err := j.syncSubject(ctx, pullOptions)
		return outcome, true, err
	case j.isFeedbackEvent():
		// The pull request got no comment when it was opened, since its description has the tasks.
		pullOptions.Access, pullOptions.WhyNoComment = thread.MayCreate, j.whyNoCommentOnRunsPull
		outcome, err := j.syncSubject(ctx, pullOptions)
		return outcome, true, err
	case pullOptions.Access == thread.MayCreate && !comment.HasPullSection(pullOptions.Subject.Body): // The section links the plan.
		if err = j.syncer().LinkPull(ctx, pull.Number, parent); errors.Is(err, github.ErrForbidden) {
			parent.WriteDenied, err = err, nil
		}
	}
	if pullOptions.Access > thread.ReadOnly && err == nil && parent.WriteDenied == nil {
		pullOptions.Access, pullOptions.OnlyIfPlanned = thread.MayUpdate, true
		_, err = j.syncSubject(ctx, pullOptions)
	}
	parent.Subject.Pull = pull // so that the modes are the base branch's
	return parent, true, err
}

func (j *job) whyNoCommentOnRunsPull(p *plan.Plan) string {
	if !slices.ContainsFunc(p.Open(), (*plan.Task).IsFeedback) {
		return "no review thread is open and no check has failed"
	}
	if j.inputs.commentWhen == commentWhenAsked {
		return j.inputs.whyNoComment(p)
	}
	return ""
}

// syncParent returns no state if the issue or its plan is not there.
func (j *job) syncParent(ctx context.Context, options thread.SyncOptions) (thread.Outcome, error) {
	if err := j.connect(); err != nil {
		return thread.Outcome{}, err
	}
	issue, err := j.api.Issue(ctx, options.Number)
	if github.IsInaccessible(err) {
		return thread.Outcome{}, nil
	} else if err != nil {
		return thread.Outcome{}, err
	}
	if issue.State == "closed" {
		options.Access = thread.ReadOnly
	}
	outcome, err := j.syncer().Sync(ctx, options)
	// The parent's text is left out, because this event's sender has not approved it.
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
