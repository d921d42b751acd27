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

// A pass is one reading of the issue's comments, and the state computed from it.
type pass struct {
	comments []github.Comment
	// comment is the plan comment. duplicates are further plan comments, which
	// appear when two jobs create one at the same time.
	comment    github.Comment
	duplicates []github.Comment
	state      *comment.State
	// damaged is set if the state that the comment hides could not be read.
	damaged bool

	// ignored lists commands and results that changed nothing. They do not cause a
	// write, but the next write marks them as handled.
	ignored []int64
	// ignoredSpent is the cost of the runs among them, which that write adds to the state.
	ignoredSpent comment.Spent
	answers      answers
	// handEdits are the edits of the plan comment that are still to be applied, and
	// rejectedEdits those that the next write undoes.
	handEdits     []comment.HandEdit
	rejectedEdits []rejectedEdit
	// addedTasks has the ids of the tasks that commands and results added.
	addedTasks []string
	// issues holds the issues that Baton has opened since the plan was made, by number.
	issues map[int]github.Issue
}

func (p *pass) hasComment() bool { return p.comment.ID != 0 }

// spent returns the cost of all runs on the issue.
func (p *pass) spent() comment.Spent { return p.state.Spent.Plus(p.ignoredSpent) }

// cloneState returns a copy of the state whose plan can be edited on trial.
func (p *pass) cloneState() *comment.State {
	state := *p.state
	state.Plan = state.Plan.Clone()
	return &state
}

func indexOfComment(comments []github.Comment, id int64) int {
	return slices.IndexFunc(comments, func(c github.Comment) bool { return c.ID == id })
}

// readThread lists the comments and parses the plan comment, which is Baton's oldest
// comment with the plan marker.
func (s *issueSync) readThread(ctx context.Context) (*pass, error) {
	comments, err := s.syncer.API.Comments(ctx, s.options.Number)
	if s.unlessDenied(err) != nil {
		return nil, err
	}
	if s.postedResult != nil && indexOfComment(comments, s.postedResult.ID) < 0 {
		comments = append(comments, *s.postedResult)
	}
	p := &pass{comments: comments}
	plans := slices.DeleteFunc(slices.Clone(comments), func(c github.Comment) bool { return !s.isPlanComment(c) })
	if len(plans) == 0 {
		return p, nil
	}
	p.comment, p.duplicates = plans[0], plans[1:]
	state, err := comment.Parse(p.comment.Body)
	if errors.Is(err, comment.ErrNewer) {
		return nil, err
	}
	if p.damaged = err != nil; !p.damaged {
		markFirstReleaseTaskPlan(&state)
		p.state = &state
	}
	if s.initialText == nil {
		s.initialText = new(state.Source.Text)
	}
	return p, nil
}

func (s *issueSync) isPlanComment(c github.Comment) bool {
	return c.Author.Is(s.me) && comment.IsPlan(c.Body)
}

// computeState applies everything that has happened to the state. People's changes
// come before planning again, so that a task which they have just finished is kept
// even if the issue no longer asks for it.
func (s *issueSync) computeState(ctx context.Context, p *pass) error {
	first := s.applyEditedComment
	switch {
	case p.damaged:
		first = s.rebuildState
	case p.hasComment():
	case s.options.Subject == nil, s.options.Replan == ReplanNever, s.options.OnlyIfPlanned:
		return nil // There is neither a plan nor a text to make one from.
	case s.options.Access < MayCreate:
		return s.makeFirstPlan(ctx, p) // This plan is only for the outputs.
	default:
		first = s.makeFirstPlan
	}
	stages := []func(context.Context, *pass) error{
		first, s.applyComments, s.enrichAdded, s.applySubIssues, s.replan, s.markBoxes, s.applyBranches, s.skipSupportingTasks,
		clearSkipReasons, s.applyClosed,
	}
	for _, stage := range stages {
		if err := stage(ctx, p); err != nil {
			return err
		}
	}
	planner.Summarize(&p.state.Plan)
	return nil
}

func (s *issueSync) needsWrite(p *pass) bool {
	if p.state == nil || !s.mayWrite() {
		return false
	}
	if !p.hasComment() {
		return s.options.Access == MayCreate && (s.options.WhyNoComment == nil || s.options.WhyNoComment(&p.state.Plan) == "")
	}
	body, err := comment.Render(p.state, s.syncer.Site)
	return err != nil || body != strings.TrimSpace(strings.ReplaceAll(p.comment.Body, "\r\n", "\n"))
}

// writeComment creates or updates the plan comment, and reports whether it had to.
// It returns [github.ErrChanged] if someone changed the comment after it was read.
func (s *issueSync) writeComment(ctx context.Context, p *pass) (bool, error) {
	if !s.needsWrite(p) {
		return false, nil
	}
	for _, id := range p.ignored {
		p.state.Handled.Add(id)
	}
	p.state.Spent, p.ignoredSpent = p.spent(), comment.Spent{}
	p.state.Rebuilt = p.damaged
	if p.comment.UpdatedAt.After(p.state.ReadAt) {
		p.state.ReadAt = p.comment.UpdatedAt
	}
	body, err := comment.Render(p.state, s.syncer.Site)
	if err != nil {
		return false, fmt.Errorf("%w: the job's summary has it; split the issue, or lower max_subtasks", err)
	}
	if err := s.quoteRejectedEdits(ctx, p); err != nil {
		return false, err
	}
	var saved github.Comment
	if !p.hasComment() {
		saved, err = s.syncer.API.CreateComment(ctx, s.options.Number, body, s.isPlanComment)
	} else if saved, err = s.syncer.API.UpdateComment(ctx, p.comment.ID, p.comment.Body, body); errors.Is(err, github.ErrNotFound) {
		err = github.ErrChanged // The comment was deleted, which the next pass will see.
	}
	if err != nil {
		return false, err
	}
	p.comment = saved
	return true, nil
}

// deleteDuplicates deletes the extra plan comments, except one from a newer Baton and one
// in which a person has typed something before the marker.
func (s *issueSync) deleteDuplicates(ctx context.Context, p *pass) error {
	for _, c := range p.duplicates {
		if _, err := comment.Parse(c.Body); errors.Is(err, comment.ErrNewer) || !comment.IsMarked(c.Body) || !s.mayWrite() {
			continue
		}
		if err := s.syncer.API.DeleteComment(ctx, c.ID); err != nil && !errors.Is(err, github.ErrForbidden) {
			return err
		}
	}
	return nil
}
