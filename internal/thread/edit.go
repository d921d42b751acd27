package thread

import (
	"context"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/planner"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/slash"
)

// edit carries out add, done, skip or mode, whole or not at all. It returns what
// is wrong with the command, if anything is.
func (p *pass) edit(ctx context.Context, c slash.Command) *remark {
	if wrong := unknownTask(&p.state.Plan, c); wrong != nil {
		return wrong
	}
	var edit plan.Edit
	switch c.Verb {
	case slash.Add:
		return p.add(c.Text, p.modes(ctx))
	case slash.Done:
		edit.Status = new(plan.Complete)
	case slash.Skip:
		edit.Status = new(plan.Skipped)
	case slash.Mode:
		modes := p.modes(ctx)
		m, err := modes.Find(c.Text)
		if err != nil {
			return say("unknown_mode", comment.Code(c.Text), comment.Text(strings.Join(modes.Slugs(), ", ")))
		}
		edit.Mode = &m.Slug
	}
	for _, id := range c.Tasks {
		_, _ = p.state.Plan.Update(id, edit, p.Now) // the task exists, and neither field can break the plan
	}
	return nil
}

func (p *pass) modes(ctx context.Context) mode.Set {
	if p.current == nil {
		return p.Modes(ctx, Subject{})
	}
	return p.Modes(ctx, *p.current)
}

func unknownTask(p *plan.Plan, c slash.Command) *remark {
	for _, id := range c.Tasks {
		if p.Task(id) == nil {
			return say("unknown_task", id, comment.TaskIDs(p))
		}
	}
	return nil
}

func (p *pass) add(text string, modes mode.Set) *remark {
	title := sanitize.Line(sanitize.Clean(text))
	if p.damaged && slices.ContainsFunc(p.state.Plan.Tasks, func(t plan.Task) bool { return t.Title == title }) {
		return nil
	}
	if title == "" {
		return say("nothing_to_add")
	}
	next := *p.state
	next.Plan = p.state.Plan.Clone()
	task, err := next.Plan.Add(plan.Task{Title: title, Description: title, Mode: planner.ModeFor(title, modes), Origin: plan.FromPerson}, p.Now)
	if err != nil || !comment.HasRoom(&next, p.Site) {
		return say("no_room")
	}
	*p.state, p.added = next, append(p.added, task.ID)
	return nil
}

// enrichAdded gives files and a check to the tasks that this pass added. If the
// comment has no room for those, the tasks stay as they are.
func (p *pass) enrichAdded(ctx context.Context) error {
	if len(p.added) == 0 {
		return nil
	}
	next := *p.state
	next.Plan = p.state.Plan.Clone()
	if err := p.Pipeline.EnrichAdded(ctx, &next.Plan, p.added, p.modes(ctx)); err != nil {
		return err
	}
	if comment.HasRoom(&next, p.Site) {
		*p.state = next
	}
	return nil
}
