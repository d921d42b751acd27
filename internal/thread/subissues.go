package thread

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// applySubIssues closes and reopens tasks with their sub-issues. It lists all of them
// instead of relying on the event, so a dropped run or a failed split loses nothing.
func (s *issueSync) applySubIssues(ctx context.Context, p *pass) error {
	p.state.Split = p.state.Split || s.splitRequested
	event := s.options.SubIssue
	mayHaveSubIssues := p.state.Split || p.damaged || event != nil
	if !p.hasComment() || !mayHaveSubIssues {
		return nil
	}
	listed, err := s.syncer.API.IssuesBy(ctx, s.me, p.comment.CreatedAt)
	if err != nil && (s.splitRequested || !github.IsInaccessible(err)) {
		return err
	}
	p.issues = map[int]github.Issue{}
	for _, issue := range slices.Concat(s.createdSubIssues, listed) {
		p.issues[issue.Number] = issue
	}
	if event != nil {
		if issue, ok := p.issues[event.Number]; !ok || issue.UpdatedAt.Before(event.UpdatedAt) {
			p.issues[event.Number] = *event
		}
	}
	for _, number := range slices.Sorted(maps.Keys(p.issues)) {
		if t := s.taskOfSubIssue(p, p.issues[number]); t != nil {
			s.applySubIssue(p, t.ID, p.issues[number])
		}
	}
	p.state.Linked = lists.Unique(slices.Concat(p.state.Linked, s.linkedSubIssues))
	return nil
}

// taskOfSubIssue returns the task that has the issue's number. If there is none, it
// returns the task that the issue's marker names, unless that one has another issue.
func (s *issueSync) taskOfSubIssue(p *pass, issue github.Issue) *plan.Task {
	if t := lists.Find(p.state.Plan.Tasks, func(t plan.Task) bool { return t.Issue == issue.Number }); t != nil {
		return t
	}
	marker, ok := comment.ParseSubIssue(issue.Body)
	isForThisPlan := ok && marker.Parent == s.options.Number && marker.Plan == p.comment.ID
	if !isForThisPlan || !issue.Author.Is(s.me) {
		return nil
	}
	if t := p.state.Plan.Task(marker.Task); t != nil && t.Issue == 0 {
		return t
	}
	return nil
}

// applySubIssue sets the task's status only when the sub-issue's state has changed.
// So a tick in the plan is not undone by a sub-issue that stays open.
func (s *issueSync) applySubIssue(p *pass, taskID string, issue github.Issue) {
	p.state.Plan.SetIssue(taskID, issue.Number)
	p.state.Split = true

	status := plan.Pending
	if issue.State == "closed" {
		status = plan.Complete
		if issue.StateReason == "not_planned" || issue.StateReason == "duplicate" {
			status = plan.Skipped
		}
	}
	if status == cmp.Or(p.state.SubIssues[issue.Number], plan.Pending) {
		return
	}
	if p.state.SubIssues == nil {
		p.state.SubIssues = map[int]plan.Status{}
	}
	p.state.SubIssues[issue.Number] = status
	p.state.Plan.SetStatus(taskID, status, s.syncer.Now)
}
