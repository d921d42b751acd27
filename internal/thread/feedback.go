package thread

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/pullplan"
)

// Feedback reads a pull request's review threads and checks, for a caller that does not sync.
// It returns nil for an issue.
func (syncer *Syncer) Feedback(ctx context.Context, subject Subject) *pullplan.Feedback {
	return syncer.readerOf(subject).readFeedback(ctx, &pass{})
}

// readFeedback reads what stands between a pull request and its merge, or returns nil for an
// issue. A plan can do without any part of it, so a failure is only a warning.
func (s *issueSync) readFeedback(ctx context.Context, p *pass) *pullplan.Feedback {
	if s.subject.Pull == nil || s.subject.FromInput {
		return nil
	}
	feedback := &pullplan.Feedback{IsFromRun: s.options.ParentIssue != 0}
	if p.state != nil {
		feedback.Earlier = p.state.Plan.Tasks
	}
	s.readReviewThreads(ctx, feedback)
	s.readChecks(ctx, feedback)
	s.readLinkedIssues(ctx, feedback)
	return feedback
}

// readReviewThreads keeps the threads that writers started, and of those only writers' comments.
func (s *issueSync) readReviewThreads(ctx context.Context, feedback *pullplan.Feedback) {
	threads, err := s.syncer.API.ReviewThreads(ctx, s.subject.Number)
	if err != nil {
		s.syncer.Warn("The plan has no new review threads: " + err.Error())
		feedback.ThreadsUnknown = true
		return
	}
	// Whoever started a thread is looked up first, so that replies cannot use up the look-ups.
	var starters, replies []github.Comment
	for _, thread := range threads {
		if !thread.Resolved || hasThreadTask(feedback.Earlier, thread) {
			starters, replies = append(starters, thread.Comments[0]), append(replies, thread.Comments[1:]...)
		}
	}
	writers := s.findWriters(ctx, &pass{}, lists.Filter(slices.Concat(starters, replies), s.isByPerson))
	for _, thread := range threads {
		first := thread.Comments[0]
		if s.permissionErrors[first.Author.Login] != nil {
			feedback.ThreadsUnknown = true
		}
		counts := func(c github.Comment) bool { return s.isByPerson(c) && writers[c.Author.Login] }
		if counts(first) {
			feedback.Threads = append(feedback.Threads, writersPart(thread, counts))
		}
	}
}

func hasThreadTask(tasks []plan.Task, thread github.ReviewThread) bool {
	return slices.ContainsFunc(tasks, func(t plan.Task) bool { return t.Thread != nil && t.Thread.CommentID == thread.Comments[0].ID })
}

// writersPart returns the thread with the comments that count, and without their quotes of the others.
func writersPart(thread github.ReviewThread, counts func(github.Comment) bool) pullplan.Thread {
	byOthers := lists.Filter(thread.Comments, func(c github.Comment) bool { return !counts(c) && !comment.IsMarked(c.Body) })
	others := quoteFilterFor(byOthers)
	return pullplan.Thread{
		URL: thread.Comments[0].URL, Path: thread.Path, Start: thread.Start, End: thread.End, Hunk: thread.Hunk, Resolved: thread.Resolved,
		Comments: lists.Map(lists.Filter(thread.Comments, counts), func(c github.Comment) pullplan.Comment {
			return pullplan.Comment{ID: c.ID, Author: c.Author.Login, Body: others.Apply(c.Body, c.UpdatedAt)}
		}),
	}
}

// readChecks reads the check runs and statuses of the head, and the logs of the failed jobs.
func (s *issueSync) readChecks(ctx context.Context, feedback *pullplan.Feedback) {
	api, head := s.syncer.API, s.subject.head()
	runs, runsErr := api.CheckRuns(ctx, head)
	statuses, statusesErr := api.Statuses(ctx, head)
	if err := errors.Join(runsErr, statusesErr); err != nil {
		s.syncer.Inform("The plan may lack failed checks: " + err.Error())
		feedback.ChecksUnknown = true
	}
	matters := slices.ContainsFunc(runs, func(c github.Check) bool { return c.IsJob && c.Result == github.Failed }) ||
		slices.ContainsFunc(feedback.Earlier, func(t plan.Task) bool { return t.FailedCheck != nil })
	var workflows map[int64]string
	mayReadLogs := true
	if matters && len(runs) > 0 {
		var err error
		if workflows, err = api.WorkflowNames(ctx, head); err != nil {
			s.syncer.Inform("The plan lacks the logs of failed checks: " + err.Error())
			mayReadLogs = false
			if !github.IsInaccessible(err) { // The jobs would get other names than they have in the plan.
				runs, feedback.ChecksUnknown = nil, true
			}
		}
	}
	logs := 0
	for _, c := range s.latestChecks(slices.Concat(runs, statuses), workflows) {
		if c.IsJob && !mayReadLogs { // Another of the repository's workflows may have the permission.
			c.Name = feedback.KnownName(c.Name)
		}
		check := pullplan.Check{ID: c.ID, Name: c.Name, URL: c.URL, Passed: c.Result == github.Passed, Failed: c.Result == github.Failed}
		if check.Failed && feedback.StaysClosed(check) {
			check.Log = feedback.KnownLog(check)
		} else if check.Failed && logs < pullplan.MaxChecks {
			check.Log, logs = feedback.KnownLog(check), logs+1
			if check.Log == "" {
				check.Log = s.readLog(ctx, c, mayReadLogs)
			}
		}
		feedback.Checks = append(feedback.Checks, check)
	}
}

// latestChecks returns the newest run of each check by name, without Baton's own job. A job's
// name gets its workflow's in front, as on GitHub's page, since two workflows can use one name.
func (s *issueSync) latestChecks(checks []github.Check, workflows map[int64]string) []github.Check {
	checks = slices.DeleteFunc(checks, func(c github.Check) bool {
		workflow := cmp.Or(workflows[c.Suite], s.syncer.OwnWorkflow)
		return c.IsJob && c.Name == s.syncer.OwnJob && workflow == s.syncer.OwnWorkflow
	})
	for i, c := range checks {
		if workflow := workflows[c.Suite]; c.IsJob && workflow != "" {
			checks[i].Name = workflow + " / " + c.Name
		}
	}
	slices.SortFunc(checks, func(a, b github.Check) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(b.ID, a.ID)) })
	return slices.CompactFunc(checks, func(a, b github.Check) bool { return a.Name == b.Name })
}

// readLog returns the excerpt of a job's log, or else of what the check says about itself.
func (s *issueSync) readLog(ctx context.Context, c github.Check, mayReadLogs bool) string {
	text := c.Summary
	if c.IsJob && mayReadLogs {
		log, err := s.syncer.API.JobLog(ctx, c.ID)
		if err != nil {
			s.syncer.Inform("The plan lacks the log of a failed check: " + err.Error())
		}
		text = cmp.Or(log, text)
	}
	return pullplan.LogExcerpt(text)
}
