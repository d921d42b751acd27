package thread

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/planner"
)

// A pass is one reading of the thread, and the state that follows from it.
type pass struct {
	*visit
	comments []github.Comment
	// comment is the plan comment, and copies are those that racing jobs made.
	comment github.Comment
	copies  []github.Comment
	state   *comment.State
	damaged bool
	// passedOver lists comments that changed nothing. They are not worth a write,
	// but go into one that happens anyway, so as not to be weighed again.
	passedOver []int64
	answers    answers
	// added lists the tasks that commands and results have added in this pass.
	added []string
	// issues are those that we have opened since the plan began, by number.
	issues map[int]github.Issue
}

// read lists the thread and finds the plan comment: the oldest that has the
// marker and is ours.
func (v *visit) read(ctx context.Context) (*pass, error) {
	p := &pass{visit: v}
	var err error
	p.comments, err = v.API.Comments(ctx, v.Number)
	if errors.Is(err, github.ErrForbidden) {
		v.unsaved = err
	} else if err != nil {
		return nil, err
	}
	if v.result != nil && !slices.ContainsFunc(p.comments, func(c github.Comment) bool { return c.ID == v.result.ID }) {
		p.comments = append(p.comments, *v.result)
	}
	for _, c := range p.comments {
		switch {
		case !v.isPlan(c):
		case p.comment.ID == 0:
			p.comment = c
		default:
			p.copies = append(p.copies, c)
		}
	}
	if p.comment.ID == 0 {
		return p, nil
	}
	state, err := comment.Parse(p.comment.Body)
	switch {
	case errors.Is(err, comment.ErrNewer):
		return nil, err
	case err != nil:
		p.damaged = true
	default:
		p.state = &state
	}
	if v.found == nil {
		v.found = new(state.Source.Text)
	}
	return p, nil
}

func (v *visit) isPlan(c github.Comment) bool { return c.Author.Is(v.me) && comment.IsPlan(c.Body) }

// reconcile works out the state. What people did comes before planning again,
// so that a task which they have just finished is kept even if its ask is gone.
func (p *pass) reconcile(ctx context.Context) error {
	stages := []func(context.Context) error{p.takeTicks, p.takeEntries, p.enrichAdded, p.takeSubIssues, p.replan, p.takeBranches}
	switch {
	case p.damaged:
		stages[0] = p.rebuild
	case p.state != nil:
	case p.Subject == nil:
		return nil
	case p.Leave < MayCreate:
		return p.start(ctx)
	default:
		stages[0] = p.start
	}
	for _, stage := range stages {
		if err := stage(ctx); err != nil {
			return err
		}
	}
	planner.Summarize(&p.state.Plan)
	return nil
}

// write saves the state, and reports whether it had to.
func (p *pass) write(ctx context.Context) (bool, error) {
	creating := p.comment.ID == 0
	if p.state == nil || !p.mayWrite() ||
		creating && (p.Leave < MayCreate || p.state.Plan.Analysis.Complexity < p.MinComplexity) {
		return false, nil
	}
	if !creating {
		body, err := comment.Render(p.state, p.Site)
		if err == nil && body == strings.TrimSpace(strings.ReplaceAll(p.comment.Body, "\r\n", "\n")) {
			return false, nil
		}
	}
	for _, id := range p.passedOver {
		p.state.Handled.Add(id)
	}
	p.state.Rebuilt = p.damaged
	if p.comment.UpdatedAt.After(p.state.ReadAt) {
		p.state.ReadAt = p.comment.UpdatedAt
	}
	body, err := comment.Render(p.state, p.Site)
	if err != nil {
		return false, fmt.Errorf("%w: the job's summary has it; split the issue, or lower max_subtasks", err)
	}
	var saved github.Comment
	if creating {
		saved, err = p.API.CreateComment(ctx, p.Number, body, p.isPlan)
	} else if saved, err = p.API.UpdateComment(ctx, p.comment.ID, p.comment.Body, body); errors.Is(err, github.ErrNotFound) {
		err = github.ErrChanged // it was deleted, which the next pass will see
	}
	if err != nil {
		return false, err
	}
	p.comment = saved
	return true, nil
}

// deleteCopies leaves one plan comment where two jobs each created one.
func (p *pass) deleteCopies(ctx context.Context) error {
	for _, c := range p.copies {
		if _, err := comment.Parse(c.Body); errors.Is(err, comment.ErrNewer) || !p.mayWrite() {
			continue
		}
		if err := p.API.DeleteComment(ctx, c.ID); err != nil && !errors.Is(err, github.ErrForbidden) {
			return err
		}
	}
	return nil
}
