package action

import (
	"context"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/thread"
)

// finishPullRun does what follows a run on a pull request: it answers the review threads, ticks the
// linked issue's tasks and plans again. The run's report has the same facts, so a failure is only a warning.
func (j *job) finishPullRun(ctx context.Context, handed *receipt, after *plan.Plan) {
	if !handed.OnPull || handed.Command != store.CommandRun || j.inputs.dryRun {
		return
	}
	finishedByIssue := map[int][]*plan.Task{}
	for _, was := range handed.Plan.Open() {
		t := after.Task(was.ID)
		switch {
		case t == nil, t.Status == was.Status && t.Summary == was.Summary:
		case was.Thread != nil && (t.Status.Closed() || t.Status == plan.Blocked):
			commits := lists.Filter(t.Commits, func(sha string) bool { return !slices.Contains(was.Commits, sha) })
			if err := j.answerThread(ctx, handed, was.Thread, comment.ThreadAnswer(t, commits, after.Language, j.site())); err != nil {
				j.warn("The review thread of " + t.ID + " got no answer: " + err.Error())
			}
		case was.Linked != nil && t.Status == plan.Complete:
			finishedByIssue[was.Linked.Issue] = append(finishedByIssue[was.Linked.Issue], t)
		}
	}
	for issue, finished := range finishedByIssue {
		if err := j.syncer().ReportLinkedWork(ctx, issue, handed.Number, handed.Key, finished); err != nil {
			j.warn("The linked issue's tasks were not ticked: " + err.Error())
		}
	}
	if err := j.replanPull(ctx, handed.Number); err != nil {
		j.warn("The plan does not show the run's commits yet: " + err.Error())
	}
}

// replanPull plans the pull request's new head. A push with the workflow's token starts no job that would do so.
func (j *job) replanPull(ctx context.Context, number int) error {
	subject, err := thread.Fetch(ctx, j.api, number)
	if err != nil || subject.State == "closed" {
		return err
	}
	options := thread.SyncOptions{Number: number, Subject: &subject, Access: thread.MayUpdate, Replan: thread.ReplanAlways, OnlyIfPlanned: true}
	_, isFromRun, err := j.syncRunsPull(ctx, options)
	if err == nil && !isFromRun {
		_, err = j.syncSubject(ctx, options)
	}
	return err
}

// answerThread replies in a review thread. Only the reviewer resolves it.
func (j *job) answerThread(ctx context.Context, handed *receipt, review *plan.ReviewThread, markdown string) error {
	if err := j.api.Pace(ctx); err != nil {
		return err
	}
	reply := comment.Reply{To: handed.Key}
	_, err := j.api.AnswerThread(ctx, handed.Number, review.CommentID, reply.Render(markdown), func(c github.Comment) bool {
		posted, isReply := comment.ParseReply(c.Body)
		return isReply && posted == reply
	})
	return err
}
