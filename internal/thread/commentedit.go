package thread

import (
	"context"
	"fmt"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/lists"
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
	for _, line := range comment.TaskLines(e.OldBody) {
		before[line.ID] = line.Ticked
	}
	return slices.DeleteFunc(comment.TaskLines(e.Comment.Body), func(line comment.Line) bool {
		ticked, existed := before[line.ID]
		return existed && ticked == line.Ticked
	})
}

// handEdits returns what else this edit changed, without what earlier ones did.
func (e *CommentEdit) handEdits() []comment.HandEdit {
	earlier := lists.Set(comment.HandEdits(e.OldBody, ""))
	return slices.DeleteFunc(comment.HandEdits(e.Comment.Body, e.OldBody), func(edit comment.HandEdit) bool { return earlier[edit] })
}

// applyEditedComment takes in the plan comment's ticks, and queues its other edits. GitHub
// lets only writers edit Baton's comment, so one whose own job was dropped needs no permission check.
func (s *issueSync) applyEditedComment(ctx context.Context, p *pass) error {
	lines, edits := comment.TaskLines(p.comment.Body), comment.HandEdits(p.comment.Body, s.bodyBeforeEdit(p))
	if event := s.options.CommentEdit; event != nil && event.Comment.ID == p.comment.ID && !event.By.Is(s.me) {
		writer, err := s.syncer.API.CanWrite(ctx, event.By.Login)
		if err != nil {
			return fmt.Errorf("the edit was not taken, and the next run will look at it again: %w", err)
		}
		toggled, edited := event.toggledLines(), event.handEdits()
		if !writer {
			lines = slices.DeleteFunc(lines, func(line comment.Line) bool {
				return slices.ContainsFunc(toggled, func(t comment.Line) bool { return t.ID == line.ID })
			})
			edits = slices.DeleteFunc(edits, func(edit comment.HandEdit) bool { return slices.Contains(edited, edit) })
		} else if len(toggled)+len(edited) > 0 && !p.damaged && p.lostEdit(event) {
			lines, edits = append(lines, toggled...), lists.Unique(slices.Concat(edited, edits))
			p.state.ReadAt = event.Comment.UpdatedAt
		}
	}
	for _, line := range lines {
		if t := p.state.Plan.Task(line.ID); t != nil && t.Status.Closed() != line.Ticked && !p.damaged {
			p.state.Plan.SetStatus(line.ID, statusOf(line), s.syncer.Now)
		}
	}
	p.queueHandEdits(edits)
	return nil
}

// bodyBeforeEdit returns the plan comment as it was before a person's last edit, if the event has that.
func (s *issueSync) bodyBeforeEdit(p *pass) string {
	event := s.options.CommentEdit
	if event == nil || event.Comment.Body != p.comment.Body {
		return ""
	}
	if !p.damaged && comment.HiddenState(event.OldBody) != comment.HiddenState(p.comment.Body) {
		return "" // It was Baton that edited the comment.
	}
	return event.OldBody
}

// lostEdit reports whether another job read the comment before the edit and overwrote it afterwards.
func (p *pass) lostEdit(edit *CommentEdit) bool {
	rewritten := comment.HiddenState(p.comment.Body) != comment.HiddenState(edit.Comment.Body) || p.comment.UpdatedAt.Before(edit.Comment.UpdatedAt)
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
