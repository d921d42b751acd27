package thread

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
)

// A Tick is an event's report that someone edited the plan comment.
type Tick struct {
	By      github.User
	Comment github.Comment
	// OldBody is the comment before the edit.
	OldBody string
}

// flipped returns the lines whose box the edit changed.
func (t *Tick) flipped() []comment.Line {
	before := map[string]bool{}
	for _, line := range comment.Lines(t.OldBody) {
		before[line.ID] = line.Ticked
	}
	return slices.DeleteFunc(comment.Lines(t.Comment.Body), func(line comment.Line) bool {
		ticked, had := before[line.ID]
		return had && ticked == line.Ticked
	})
}

// takeTicks makes the tasks agree with their boxes. GitHub lets only writers edit
// our comment, so a tick whose own run was dropped needs no check.
func (p *pass) takeTicks(ctx context.Context) error {
	lines := comment.Lines(p.comment.Body)
	if t := p.Tick; t != nil && t.Comment.ID == p.comment.ID && !t.By.Is(p.me) {
		writer, err := p.API.CanWrite(ctx, t.By.Login)
		flipped := t.flipped()
		switch {
		case err != nil:
			return fmt.Errorf("the tick was not taken, and the next run will look at it again: %w", err)
		case !writer:
			lines = slices.DeleteFunc(lines, func(line comment.Line) bool {
				return slices.ContainsFunc(flipped, func(f comment.Line) bool { return f.ID == line.ID })
			})
		case p.overwritten(t) && len(flipped) > 0:
			lines = append(lines, flipped...)
			p.state.ReadAt = t.Comment.UpdatedAt
		}
	}
	for _, line := range lines {
		if t := p.state.Plan.Task(line.ID); t != nil && t.Status.Closed() != line.Ticked {
			p.state.Plan.SetStatus(line.ID, tickedStatus(line), p.Now)
		}
	}
	return nil
}

// overwritten reports whether a job that had read the comment before the tick
// wrote it after.
func (p *pass) overwritten(t *Tick) bool {
	hiddenThen, _, _ := strings.Cut(t.Comment.Body, "-->")
	rewritten := !strings.HasPrefix(p.comment.Body, hiddenThen) || p.comment.UpdatedAt.Before(t.Comment.UpdatedAt)
	return rewritten && t.OldBody != "" && t.Comment.UpdatedAt.After(p.state.ReadAt)
}

func tickedStatus(line comment.Line) plan.Status {
	switch {
	case !line.Ticked:
		return plan.Pending
	case line.Struck:
		return plan.Skipped
	}
	return plan.Complete
}
