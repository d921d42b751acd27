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

// A CommentEdit is an event's report that someone edited the plan comment, usually by ticking a box.
type CommentEdit struct {
	By      github.User
	Comment github.Comment
	// OldBody is the comment before the edit.
	OldBody string
}

// toggledLines returns the lines whose box the edit changed.
func (e *CommentEdit) toggledLines() []comment.Line {
	before := map[string]bool{}
	for _, line := range comment.Lines(e.OldBody) {
		before[line.ID] = line.Ticked
	}
	return slices.DeleteFunc(comment.Lines(e.Comment.Body), func(line comment.Line) bool {
		ticked, existed := before[line.ID]
		return existed && ticked == line.Ticked
	})
}

// applyTicks makes the tasks' statuses agree with their boxes. GitHub lets only writers
// edit Baton's comment, so a tick whose own job was dropped needs no permission check.
func (s *issueSync) applyTicks(ctx context.Context, p *pass) error {
	lines := comment.Lines(p.comment.Body)
	if edit := s.options.CommentEdit; edit != nil && edit.Comment.ID == p.comment.ID && !edit.By.Is(s.me) {
		writer, err := s.syncer.API.CanWrite(ctx, edit.By.Login)
		if err != nil {
			return fmt.Errorf("the tick was not taken, and the next run will look at it again: %w", err)
		}
		toggled := edit.toggledLines()
		if !writer {
			lines = slices.DeleteFunc(lines, func(line comment.Line) bool {
				return slices.ContainsFunc(toggled, func(t comment.Line) bool { return t.ID == line.ID })
			})
		} else if len(toggled) > 0 && p.lostEdit(edit) {
			lines = append(lines, toggled...)
			p.state.ReadAt = edit.Comment.UpdatedAt
		}
	}
	for _, line := range lines {
		if t := p.state.Plan.Task(line.ID); t != nil && t.Status.Closed() != line.Ticked {
			p.state.Plan.SetStatus(line.ID, statusOf(line), s.syncer.Now)
		}
	}
	return nil
}

// lostEdit reports whether another job read the comment before the edit and overwrote it afterwards.
func (p *pass) lostEdit(edit *CommentEdit) bool {
	stateAtEdit, _, _ := strings.Cut(edit.Comment.Body, "-->")
	rewritten := !strings.HasPrefix(p.comment.Body, stateAtEdit) || p.comment.UpdatedAt.Before(edit.Comment.UpdatedAt)
	return rewritten && edit.OldBody != "" && edit.Comment.UpdatedAt.After(p.state.ReadAt)
}

func statusOf(line comment.Line) plan.Status {
	switch {
	case !line.Ticked:
		return plan.Pending
	case line.Struck:
		return plan.Skipped
	}
	return plan.Complete
}
