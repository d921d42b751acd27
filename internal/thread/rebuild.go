package thread

import (
	"context"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// rebuildState replaces the state of a damaged comment. It plans the issue again, and
// takes each task's id, title, mode and tick from the comment's visible list.
func (s *issueSync) rebuildState(ctx context.Context, p *pass) error {
	if s.subject == nil {
		subject, err := Fetch(ctx, s.syncer.API, s.options.Number)
		if err != nil {
			return err
		}
		s.subject = &subject
	}
	draft, source, err := s.draft(ctx, p, s.syncer.Defaults, nil)
	if err != nil {
		return err
	}
	// Some tasks, such as a pull request's findings, come only with the checkout.
	planned, err := s.syncer.Pipeline.Finish(ctx, draft, new(plan.Empty()))
	if err != nil {
		return err
	}
	visible := planFromLines(comment.Lines(p.comment.Body), &planned.Plan, s.modes(ctx))
	for i := range visible.Tasks {
		visible.Tasks[i].CreatedAt, visible.Tasks[i].UpdatedAt = plan.Timestamp(p.comment.CreatedAt), plan.Timestamp(s.syncer.Now)
	}
	if p.state, err = s.newState(ctx, draft, source, &visible); err != nil {
		return err
	}
	p.state.Rebuilt = true
	return s.applyEditedComment(ctx, p)
}

// planFromLines makes a plan of a comment's visible list. A line that is not in the
// draft counts as a task that a person added, so that the merge keeps it.
func planFromLines(lines []comment.Line, draft *plan.Plan, modes mode.Set) plan.Plan {
	visible := plan.Empty()
	for _, line := range lines {
		if line.Title == "" || len(visible.Tasks) == plan.MaxTasks {
			continue
		}
		t := plan.Task{ID: line.ID, Title: line.Title, Mode: mode.Default, Status: statusOf(line), Origin: plan.FromPerson}
		if m, err := modes.Find(line.Mode); err == nil {
			t.Mode = m.Slug
		}
		if i := slices.IndexFunc(draft.Tasks, func(drafted plan.Task) bool { return isLineOf(line, &drafted) }); i >= 0 {
			drafted := &draft.Tasks[i]
			t.Origin, t.Key, t.CommentURL = drafted.Origin, drafted.Key, drafted.CommentURL
			if drafted.Status != plan.Pending {
				t.Stated = drafted.Status
			}
			if t.Mode != drafted.Mode {
				t.Edited = []plan.Field{"mode"}
			}
		} else if line.IsFeedback() && !line.Ticked {
			continue // As a person's task it would never close. GitHub brings it back if it still stands.
		}
		// Only dependencies on earlier lines are kept, which rules out a cycle.
		t.Dependencies = slices.DeleteFunc(line.WaitsFor, func(id string) bool { return visible.Task(id) == nil })
		visible.Tasks = append(visible.Tasks, t)
	}
	return visible
}

// isLineOf knows a review thread by its link, since many threads begin with the same words.
func isLineOf(line comment.Line, t *plan.Task) bool {
	if t.Thread != nil {
		return line.LinksThread(t.Thread.URL)
	}
	return t.Title == line.Title
}
