package thread

import (
	"context"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
)

// rebuild makes the state of a damaged comment again, from the issue and from
// the visible list, which has each task's id, title, mode and tick.
func (p *pass) rebuild(ctx context.Context) error {
	if p.current == nil {
		subject, err := Fetch(ctx, p.API, p.Number)
		if err != nil {
			return err
		}
		p.current = &subject
	}
	draft, source, err := p.draft(ctx, p.Options, nil)
	if err != nil {
		return err
	}
	visible := visiblePlan(comment.Lines(p.comment.Body), &draft.Plan, p.Modes(ctx, *p.current))
	for i := range visible.Tasks {
		visible.Tasks[i].CreatedAt, visible.Tasks[i].UpdatedAt = plan.Stamp(p.comment.CreatedAt), plan.Stamp(p.Now)
	}
	rebuilt, err := p.Pipeline.Finish(ctx, draft, &visible)
	if err != nil {
		return err
	}
	source.NoCheckout = rebuilt.NoCheckout
	p.state = &comment.State{Plan: rebuilt.Plan, Source: source, Lines: comment.TextLines{}.Next(p.current.Request(), false), Rebuilt: true}
	return nil
}

// visiblePlan takes a line that the issue does not account for as a task that
// someone added, so that it stays.
func visiblePlan(lines []comment.Line, fresh *plan.Plan, modes mode.Set) plan.Plan {
	visible := plan.Empty()
	for _, line := range lines {
		if line.Title == "" || len(visible.Tasks) == plan.MaxTasks {
			continue
		}
		t := plan.Task{ID: line.ID, Title: line.Title, Mode: mode.Default, Status: tickedStatus(line), Origin: plan.FromPerson}
		if m, err := modes.Find(line.Mode); err == nil {
			t.Mode = m.Slug
		}
		if i := slices.IndexFunc(fresh.Tasks, func(f plan.Task) bool { return f.Title == line.Title }); i >= 0 {
			same := &fresh.Tasks[i]
			t.Origin, t.Key = same.Origin, same.Key
			if same.Status != plan.Pending {
				t.Stated = same.Status
			}
			if t.Mode != same.Mode {
				t.Edited = []plan.Field{"mode"}
			}
		}
		// Only earlier lines are waited for, which rules out a cycle.
		t.Dependencies = slices.DeleteFunc(line.WaitsFor, func(id string) bool { return visible.Task(id) == nil })
		visible.Tasks = append(visible.Tasks, t)
	}
	return visible
}
