package action

import (
	"context"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/thread"
)

// workedOnPull returns the tasks that a run on a pull request closed or blocked.
func (r *receipt) workedOnPull(after *plan.Plan) []*plan.Task {
	if !r.OnPull || r.Command != store.CommandRun {
		return nil
	}
	var worked []*plan.Task
	for _, was := range r.Plan.Open() {
		t := after.Task(was.ID)
		if t == nil || t.Status == was.Status && t.Summary == was.Summary {
			continue
		}
		if t.Status.Closed() || t.Status == plan.Blocked {
			worked = append(worked, t)
		}
	}
	return worked
}

// answeredThreads returns the ids of the tasks whose review threads get a reply.
func (r *receipt) answeredThreads(after *plan.Plan) []string {
	return plan.IDs(lists.Filter(r.workedOnPull(after), func(t *plan.Task) bool { return t.Thread != nil }))
}

// finishPullRun does what follows a run on a pull request: it answers the review threads, ticks the
// linked issue's tasks and plans again. The run's report has the same facts, so a failure is only a warning.
func (j *job) finishPullRun(ctx context.Context, handed *receipt, result comment.Result, after *plan.Plan) {
	if !handed.OnPull || handed.Command != store.CommandRun || j.inputs.dryRun {
		return
	}
	j.syncer().ReplyInThreads(ctx, handed.Number, result, after)
	finishedByIssue := map[int][]*plan.Task{}
	for _, t := range handed.workedOnPull(after) {
		if t.Linked != nil && t.Status == plan.Complete {
			finishedByIssue[t.Linked.Issue] = append(finishedByIssue[t.Linked.Issue], t)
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
