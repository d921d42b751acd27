package thread

import (
	"context"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/slash"
)

// applyEdit carries out add, done, skip or mode. If something is wrong with the
// command, it changes nothing and returns the problem.
func (s *issueSync) applyEdit(ctx context.Context, p *pass, c slash.Command) *remark {
	if problem := checkTaskIDs(&p.state.Plan, c); problem != nil {
		return problem
	}
	var edit plan.Edit
	switch c.Verb {
	case slash.Add:
		return s.addTask(ctx, p, c.Text)
	case slash.Done:
		edit.Status = new(plan.Complete)
	case slash.Skip:
		edit.Status = new(plan.Skipped)
	case slash.Mode:
		modes := s.modes(ctx)
		m, err := modes.Find(c.Text)
		if err != nil {
			return say("unknown_mode", comment.Code(c.Text), comment.Text(strings.Join(modes.Slugs(), ", ")))
		}
		edit.Mode = &m.Slug
	}
	for _, id := range c.Tasks {
		_, _ = p.state.Plan.Update(id, edit, s.syncer.Now) // The task exists, and neither field can make the plan invalid.
	}
	return nil
}

func (s *issueSync) modes(ctx context.Context) mode.Set {
	if s.subject == nil {
		return s.syncer.Modes(ctx, Subject{})
	}
	return s.syncer.Modes(ctx, *s.subject)
}

func checkTaskIDs(p *plan.Plan, c slash.Command) *remark {
	for _, id := range c.Tasks {
		if p.Task(id) == nil {
			return say("unknown_task", id, comment.TaskIDs(p))
		}
	}
	return nil
}

func (s *issueSync) addTask(ctx context.Context, p *pass, text string) *remark {
	title := sanitize.Line(sanitize.Clean(text))
	if p.damaged && slices.ContainsFunc(p.state.Plan.Tasks, func(t plan.Task) bool { return t.Title == title }) {
		return nil // The task was recovered from the comment's visible list.
	}
	if title == "" {
		return say("nothing_to_add")
	}
	next := p.cloneState()
	task, err := next.Plan.Add(plan.Task{Title: title, Description: title, Mode: request.ModeFor(title, s.modes(ctx)), Origin: plan.FromPerson}, s.syncer.Now)
	if err != nil || !comment.HasRoom(next, s.syncer.Site) {
		return say("no_room")
	}
	p.state, p.addedTasks = next, append(p.addedTasks, task.ID)
	return nil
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
