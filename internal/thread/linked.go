package thread

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/pullplan"
)

// readLinkedIssues reads the plans of the issues that the pull request closes or carries out.
func (s *issueSync) readLinkedIssues(ctx context.Context, feedback *pullplan.Feedback) {
	if s.me.Login == "" {
		return // Only the account that wrote a plan comment can tell it from a forged one.
	}
	numbers := append([]int{s.options.ParentIssue}, pullplan.ClosedIssues(s.subject.Body, s.syncer.API.Repository())...)
	for _, number := range lists.Filter(lists.Unique(numbers), func(n int) bool { return n != 0 && n != s.subject.Number }) {
		issue := pullplan.LinkedIssue{Number: number}
		switch other, err := s.readOtherIssue(ctx, number); {
		case github.IsInaccessible(err), err == nil && (other.state == nil || other.state.Closed):
			continue
		case err != nil:
			s.syncer.Warn("The plan has no new tasks of #" + strconv.Itoa(number) + ": " + err.Error())
		case !s.wasEditedLatelyByStranger(ctx, other.state):
			issue.Plan, issue.IsCarriedOut = &other.state.Plan, carriesOut(s.subject.Pull, other.state)
		}
		feedback.Issues = append(feedback.Issues, issue)
	}
}

// readOtherIssue reads the plan comment of another issue than the sync's.
func (s *issueSync) readOtherIssue(ctx context.Context, number int) (*pass, error) {
	other := issueSync{syncer: s.syncer, me: s.me, options: SyncOptions{Number: number}}
	return other.readThread(ctx)
}

func carriesOut(pull *github.Pull, issue *comment.State) bool {
	return !pull.Fork && issue.Branches.Find(pull.HeadRef) != nil
}

// wasEditedLatelyByStranger reports whether someone without write access edited the issue within
// the [QuietPeriod]. A run on the pull request would give the agent tasks that no writer has seen.
func (s *issueSync) wasEditedLatelyByStranger(ctx context.Context, issue *comment.State) bool {
	since := s.syncer.Now.Add(-QuietPeriod)
	if s.options.Invocation != nil {
		since = s.options.Invocation.At.Add(-QuietPeriod)
	}
	return slices.ContainsFunc(issue.Edits, func(e comment.Edit) bool {
		if e.At.Before(since) {
			return false
		}
		writer, _ := s.isWriter(ctx, github.User{Login: e.By})
		return !writer
	})
}

// ReportLinkedWork ticks an issue's tasks that a run finished on the pull request which carries out
// the issue's plan. Work on any other pull request counts for the issue only when it is merged and
// closes the issue. The key identifies the run.
func (syncer *Syncer) ReportLinkedWork(ctx context.Context, issue, pull int, key string, finished []*plan.Task) error {
	s, err := syncer.newSync(ctx, SyncOptions{Number: issue})
	if err != nil {
		return err
	}
	p, err := s.readThread(ctx)
	if err != nil || p.state == nil {
		return err
	}
	after := p.state.Plan.Clone()
	var ids []string
	for _, t := range finished {
		own := after.Task(t.Linked.ID)
		if own == nil || own.Status.Closed() || p.state.Branches.Find(t.Branch()) == nil {
			continue
		}
		edit := plan.Edit{Status: &t.Status, Summary: &t.Summary, Verification: &t.Verification, Branches: t.Branches, Commits: t.Commits}
		if _, err := after.Update(own.ID, edit, syncer.Now); err != nil {
			return err
		}
		ids = append(ids, own.ID)
	}
	if len(ids) == 0 {
		return nil
	}
	result := comment.Result{Key: key, Plan: p.comment.ID, Changes: plan.Diff(&p.state.Plan, &after)}
	_, err = syncer.ReportResult(ctx, issue, result, message.Catalog(after.Language).Text("pullplan.linked_done", strconv.Itoa(pull), strings.Join(ids, ", ")), nil)
	return err
}
