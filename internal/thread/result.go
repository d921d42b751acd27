package thread

import (
	"context"
	"errors"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/slash"
)

// ErrPlanDeleted means that the plan comment was deleted while the agent worked.
var ErrPlanDeleted = errors.New("the plan comment was deleted meanwhile")

// ReportResult posts an agent's result as a new comment, with the Markdown as its visible
// part, and then applies it to the plan. If this job fails in between, the next job applies it.
// With a delivery, it then brings the run's code into the plan's pull request.
func (syncer *Syncer) ReportResult(ctx context.Context, number int, result comment.Result, markdown string, delivery *Delivery) (Outcome, error) {
	s, err := syncer.newSync(ctx, SyncOptions{Number: number, Access: MayUpdate})
	if err != nil {
		return Outcome{}, err
	}
	s.resultOnly = true
	// The result is posted even if the comments cannot be read.
	if p, err := s.readThread(ctx); errors.Is(err, comment.ErrNewer) {
		return Outcome{}, err
	} else if err == nil {
		if s.writeDenied == nil && p.comment.ID != result.Plan {
			return Outcome{}, ErrPlanDeleted
		}
		s.postedResult = lists.Find(p.comments, s.isResultWithKey(result.Key))
	}
	if err = s.postResult(ctx, result, markdown); err == nil {
		err = s.updateComment(ctx)
	}
	if err == nil && delivery != nil {
		err = s.deliver(ctx, delivery)
	} else if err == nil {
		s.updateDescriptions(ctx)
	}
	err = errors.Join(err, s.sendAnswers(ctx))
	return s.outcome(), err
}

func (s *issueSync) isResultComment(c github.Comment) bool {
	return c.Author.Is(s.me) && comment.IsResult(c.Body)
}

func (s *issueSync) isResultWithKey(key string) func(github.Comment) bool {
	return func(c github.Comment) bool {
		if !s.isResultComment(c) {
			return false
		}
		result, err := comment.ParseResult(c.Body)
		return err == nil && result.Key == key
	}
}

// postResult posts the result unless it has been posted already.
func (s *issueSync) postResult(ctx context.Context, result comment.Result, markdown string) error {
	if s.postedResult != nil || !s.mayWrite() {
		return nil
	}
	body, err := s.renderResult(result, markdown)
	if err != nil {
		return err
	}
	posted, err := s.syncer.API.CreateComment(ctx, s.options.Number, body, s.isResultWithKey(result.Key))
	if err == nil {
		s.postedResult = &posted
	}
	return s.unlessDenied(err)
}

// renderResult returns the result's comment, with as much of the agent's text as fits.
func (s *issueSync) renderResult(result comment.Result, markdown string) (string, error) {
	for changes := range result.Changes.LongestFirst() {
		result.Changes = changes
		if body, err := result.Render(markdown); !errors.Is(err, comment.ErrTooLarge) {
			return body, err
		}
	}
	s.syncer.Warn("The agent wrote more than a comment can hold, so only its progress is kept. The job's summary has the rest.")
	result.Changes = result.Changes.ProgressOnly()
	return result.Render(markdown)
}

// applyResult applies a result comment to the plan. One from a newer Baton is left for that version.
func (s *issueSync) applyResult(ctx context.Context, p *pass, c github.Comment) {
	result, err := comment.ParseResult(c.Body)
	if errors.Is(err, comment.ErrNewer) {
		return
	}
	isOnlyReport := result.Command == "" && len(result.Changes)+len(result.Branches) == 0
	if err != nil || result.Plan != p.comment.ID {
		p.ignored = append(p.ignored, c.ID)
		return
	}
	if isOnlyReport {
		p.ignored, p.ignoredSpent = append(p.ignored, c.ID), p.ignoredSpent.Plus(result.Spent)
		return
	}
	p.state.Handled.Add(c.ID)
	p.state.Spent = p.state.Spent.Plus(result.Spent)
	p.state.Branches = lists.UniqueBy(slices.Concat(p.state.Branches, result.Branches), func(b plan.Branch) string { return b.Name })
	to := recipient{key: result.Key}
	if p.damaged && !c.CreatedAt.After(p.comment.UpdatedAt) {
		result.Changes = withoutVisibleChanges(result.Changes)
	} else if command := slash.Parse(result.Command); command.Edits() {
		if problem := s.applyEdit(ctx, p, command); problem != nil {
			p.answers.add(to, invalid, problem)
		}
	}
	if len(result.Changes) > 0 && !s.applyChanges(p, result.Changes) {
		p.answers.add(to, invalid, say("no_room_for_result"))
	} else if result.Changes.Outline() != nil {
		p.state.Revision = plan.Revision{} // It was about the tasks that the model has replaced.
		if result.Text != "" && result.Text != p.state.Source.Text {
			p.state.Plan.MarkOutdated() // The issue was edited while the model wrote the plan.
		}
	}
}

// withoutVisibleChanges drops what a rebuilt plan already has from the comment's
// visible list: which tasks exist, and their statuses.
func withoutVisibleChanges(changes plan.Changes) plan.Changes {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c plan.Change) bool { return c.Added || c.Removed })
	for i := range changes {
		changes[i].Edit.Status = nil
	}
	return changes
}

// applyChanges applies an agent's changes. If their text does not fit in the plan
// comment even when shortened, it applies only the progress and returns false.
func (s *issueSync) applyChanges(p *pass, changes plan.Changes) bool {
	for attempt := range changes.LongestFirst() {
		next := p.cloneState()
		added := next.Plan.ApplyChanges(attempt, s.syncer.Now)
		if comment.HasRoom(next, s.syncer.Site) {
			p.state, p.addedTasks = next, append(p.addedTasks, added...)
			return true
		}
	}
	p.state.Plan.ApplyChanges(changes.ProgressOnly(), s.syncer.Now)
	return false
}
