package thread

import (
	"context"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/slash"
)

// addTasks adds all of the command's items or none.
func (s *issueSync) addTasks(ctx context.Context, p *pass, c slash.Command) *remark {
	next := p.cloneState()
	var added []string
	for _, item := range c.Items {
		task := s.taskFromItem(ctx, item)
		if task.Title == "" {
			return say("no_text")
		}
		if p.damaged && slices.ContainsFunc(p.state.Plan.Tasks, func(t plan.Task) bool { return t.Title == task.Title }) {
			continue // The task was recovered from the comment's visible list.
		}
		waitsFor, problem := existingIDs(&next.Plan, item.After, c.Implied)
		if problem != nil {
			return problem
		}
		task, err := next.Plan.Add(task, s.syncer.Now)
		if err == nil && len(waitsFor) > 0 {
			_, err = next.Plan.UpdateByPerson(task.ID, plan.Edit{Dependencies: &waitsFor}, s.syncer.Now)
		}
		if err != nil {
			return say("no_room")
		}
		added = append(added, task.ID)
	}
	if !comment.HasRoom(next, s.syncer.Site) {
		return say("no_room")
	}
	p.state, p.addedTasks = next, append(p.addedTasks, added...)
	return nil
}

func (s *issueSync) taskFromItem(ctx context.Context, item slash.Item) plan.Task {
	title := cleanLine(item.Title)
	task := plan.Task{
		Title: title, Description: markdown.Join(" ", title, cleanLine(item.Details)),
		Mode: request.ModeFor(title, s.modes(ctx)), Origin: plan.FromPerson,
	}
	for _, step := range item.Steps {
		task.Steps = append(task.Steps, plan.Step{Text: cleanLine(step.Text), Done: step.Done})
	}
	if item.Done {
		task.Status = plan.Complete
	}
	return task
}

// enrichAdded gives files and a check to the tasks that this pass added, if the
// comment has room for those.
func (s *issueSync) enrichAdded(ctx context.Context, p *pass) error {
	if len(p.addedTasks) == 0 {
		return nil
	}
	next := p.cloneState()
	found, err := s.syncer.Pipeline.ForAdded(ctx, &next.Plan, p.addedTasks, s.modes(ctx))
	if next.Plan.Enrich(found); err == nil && comment.HasRoom(next, s.syncer.Site) {
		p.state = next
	}
	return err
}
