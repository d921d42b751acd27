package thread

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
)

// takeSubIssues finds the plan's sub-issues and follows their state. It reads
// them all instead of trusting an event, so a dropped run or a failed split
// loses nothing.
func (p *pass) takeSubIssues(ctx context.Context) error {
	p.state.Split = p.state.Split || p.splitting
	if p.comment.ID == 0 || !p.state.Split && !p.damaged && p.SubIssue == nil {
		return nil
	}
	issues, err := p.API.IssuesBy(ctx, p.me, p.comment.CreatedAt)
	if err != nil && (p.splitting || !hidden(err)) {
		return err
	}
	p.issues = map[int]github.Issue{}
	for _, issue := range slices.Concat(p.subIssues, issues) {
		p.issues[issue.Number] = issue
	}
	if event := p.SubIssue; event != nil {
		if listed, ok := p.issues[event.Number]; !ok || listed.UpdatedAt.Before(event.UpdatedAt) {
			p.issues[event.Number] = *event
		}
	}
	for _, number := range slices.Sorted(maps.Keys(p.issues)) {
		p.follow(p.issues[number])
	}
	for _, number := range p.linked {
		if !slices.Contains(p.state.Linked, number) {
			p.state.Linked = append(p.state.Linked, number)
		}
	}
	return nil
}

// follow passes a change of a sub-issue's state on to its task. Only a change
// counts, so a tick in the plan is not undone by an issue that stays open.
func (p *pass) follow(issue github.Issue) {
	at := slices.IndexFunc(p.state.Plan.Tasks, func(t plan.Task) bool { return t.Issue == issue.Number })
	var t *plan.Task
	if at >= 0 {
		t = &p.state.Plan.Tasks[at]
	} else if sub, ok := comment.ParseSubIssue(issue.Body); ok && issue.Author.Is(p.me) && sub.Parent == p.Number && sub.Plan == p.comment.ID {
		t = p.state.Plan.Task(sub.Task)
	}
	if t == nil || t.Issue != 0 && t.Issue != issue.Number {
		return
	}
	p.state.Plan.SetIssue(t.ID, issue.Number)
	p.state.Split = true

	status := plan.Pending
	if issue.State == "closed" {
		status = plan.Complete
		if issue.StateReason == "not_planned" || issue.StateReason == "duplicate" {
			status = plan.Skipped
		}
	}
	was, seen := p.state.SubIssues[issue.Number]
	if status == was || !seen && status == plan.Pending {
		return
	}
	if p.state.SubIssues == nil {
		p.state.SubIssues = map[int]plan.Status{}
	}
	p.state.SubIssues[issue.Number] = status
	p.state.Plan.SetStatus(t.ID, status, p.Now)
}

// split opens a sub-issue for each open task that has none. Whatever it gets
// done is recorded, so that giving the command again goes on from there.
func (v *visit) split(ctx context.Context) error {
	if !v.mayWrite() {
		return nil
	}
	s := splitter{visit: v, state: *v.last.state, issues: maps.Clone(v.last.issues), native: !v.Subject.IsPull, blockers: true}
	s.state.Plan = s.state.Plan.Clone()
	failed := s.run(ctx)
	if failed != nil {
		v.answers.add(v.Order.address(), confused, *say("split_stopped", strconv.Itoa(len(v.subIssues)), comment.Code(v.Site.Trigger+" split")))
	} else {
		v.answers.add(v.Order.address(), accepted)
	}
	return errors.Join(failed, v.settle(ctx))
}

// maxSubIssues is how many sub-issues GitHub allows an issue.
const maxSubIssues = 100

type splitter struct {
	*visit
	state  comment.State
	issues map[int]github.Issue
	// native and blockers are cleared once the server turns out to lack the
	// link. The sub-issue's text and the plan's line still make plain ones.
	native, blockers bool
}

func (s *splitter) run(ctx context.Context) error {
	for _, t := range s.state.Plan.Graph().Ordered() {
		if t.Status.Closed() || slices.Contains(s.state.Linked, t.Issue) {
			continue
		}
		if t.Issue == 0 {
			if err := s.create(ctx, t); err != nil {
				return err
			}
		}
		if err := s.link(ctx, t); err != nil {
			return err
		}
		s.linked = append(s.linked, t.Issue)
	}
	return nil
}

func (s *splitter) create(ctx context.Context, t *plan.Task) error {
	if err := s.API.Pace(ctx); err != nil {
		return err
	}
	sub := comment.SubIssue{Parent: s.Number, Plan: s.last.comment.ID, Task: t.ID}
	title, body := sub.Render(&s.state, s.Site)
	issue, err := s.API.CreateIssue(ctx, title, body, func(issue github.Issue) bool {
		have, ok := comment.ParseSubIssue(issue.Body)
		return ok && have == sub
	})
	if err != nil {
		return err
	}
	s.state.Plan.SetIssue(t.ID, issue.Number)
	s.issues[issue.Number], s.subIssues = issue, append(s.subIssues, issue)
	return nil
}

func (s *splitter) link(ctx context.Context, t *plan.Task) error {
	issue, exists := s.issues[t.Issue]
	if !exists {
		return nil
	}
	s.native = s.native && len(s.state.Linked)+len(s.linked) < maxSubIssues
	if err := s.try(ctx, &s.native, func() error { return s.API.AddSubIssue(ctx, s.Number, issue.ID) }); err != nil {
		return err
	}
	for _, id := range s.state.Plan.Graph().WaitsFor(t) {
		if blocker, exists := s.issues[s.state.Plan.Task(id).Issue]; exists {
			if err := s.try(ctx, &s.blockers, func() error { return s.API.AddBlockedBy(ctx, issue.Number, blocker.ID) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *splitter) try(ctx context.Context, supported *bool, link func() error) error {
	if !*supported {
		return nil
	}
	if err := s.API.Pace(ctx); err != nil {
		return err
	}
	err := link()
	if errors.Is(err, github.ErrUnsupported) {
		*supported = false
		return nil
	}
	return err
}
