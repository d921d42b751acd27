package thread

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// replyingTime is how long after its result a run's job may still be replying in review threads.
const replyingTime = 5 * time.Minute

// ReplyInThreads sends the replies that a run's result lists. Only the reviewer resolves a thread. The
// run's report has the same facts, so a failure is only a warning.
func (syncer *Syncer) ReplyInThreads(ctx context.Context, number int, result comment.Result, p *plan.Plan) {
	for _, change := range result.Changes {
		if !slices.Contains(result.Answers, change.ID) {
			continue
		}
		t := p.Task(change.ID)
		body := comment.Reply{To: result.Key}.Render(comment.ThreadAnswer(t, change.Edit.Commits, p.Language, syncer.Site))
		err := syncer.API.Pace(ctx)
		if err == nil {
			_, err = syncer.API.AnswerThread(ctx, number, t.Thread.CommentID, body, isReplyTo(result.Key))
		}
		if err != nil {
			syncer.Warn("The review thread of " + t.ID + " got no answer, so a later command will send it: " + err.Error())
		}
	}
}

func isReplyTo(key string) func(github.Comment) bool {
	return func(c github.Comment) bool {
		reply, isReply := comment.ParseReply(c.Body)
		return isReply && reply.To == key
	}
}

// sendMissedReplies sends the replies that a run's job did not get to. Only a command in a comment does so,
// because one review or label can start many jobs at once, and each would reply.
func (s *issueSync) sendMissedReplies(ctx context.Context) {
	if s.last == nil || s.last.state == nil || s.options.Invocation.FromInput || !s.mayWrite() {
		return
	}
	p, results := &s.last.state.Plan, s.resultsThatMayLackReplies()
	if len(results) == 0 {
		return
	}
	threads, err := s.syncer.API.ReviewThreads(ctx, s.options.Number)
	if err != nil {
		return // The next command tries again.
	}
	for _, result := range results {
		result.Answers = lists.Filter(result.Answers, func(id string) bool {
			thread := lists.Find(threads, func(thread github.ReviewThread) bool { return thread.Comments[0].ID == p.Task(id).Thread.CommentID })
			if thread == nil || thread.Resolved {
				return false
			}
			// A writer's later comment reopens the task, so one that is still closed has had none.
			return !slices.ContainsFunc(thread.Comments, isReplyTo(result.Key))
		})
		s.syncer.ReplyInThreads(ctx, s.options.Number, result, p)
	}
}

// resultsThatMayLackReplies returns the results of ended jobs, with the answers that still hold: no
// later result has replaced them, and the task has the status that the run gave it.
func (s *issueSync) resultsThatMayLackReplies() []comment.Result {
	var results []comment.Result
	var replaced []string
	for _, c := range slices.Backward(lists.Filter(s.last.comments, s.isResultComment)) {
		result, err := comment.ParseResult(c.Body)
		if err != nil || result.Plan != s.last.comment.ID {
			continue
		}
		listed := result.Answers
		result.Answers = lists.Filter(listed, func(id string) bool {
			t, change := s.last.state.Plan.Task(id), lists.Find(result.Changes, func(change plan.Change) bool { return change.ID == id })
			if t == nil || t.Thread == nil || change == nil {
				return false
			}
			return !slices.Contains(replaced, id) && t.Stated != plan.Complete && t.Status == *cmp.Or(change.Edit.Status, new(plan.Blocked))
		})
		replaced = append(replaced, listed...)
		hasEnded := s.options.Invocation.Rerun || s.syncer.Now.Sub(c.CreatedAt) > replyingTime
		if hasEnded && len(result.Answers) > 0 {
			results = append(results, result)
		}
	}
	return results
}
