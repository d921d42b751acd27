package thread

import (
	"context"
	"errors"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/slash"
)

// applyEdit carries out a command that edits the plan. If something is wrong with the
// command, it changes nothing and returns the problem.
func (s *issueSync) applyEdit(ctx context.Context, p *pass, c slash.Command) *remark {
	if c.Verb == slash.Edit || c.Verb == slash.Remove {
		s.restoreCutDetails(ctx, p)
	}
	ids, problem := existingIDs(&p.state.Plan, c.Tasks, c.Implied)
	if problem != nil {
		return problem
	}
	var edit plan.Edit
	switch c.Verb {
	case slash.Add:
		return s.addTasks(ctx, p, c)
	case slash.Remove:
		for _, id := range ids {
			_ = p.state.Plan.RemoveByPerson(id) // The task exists.
		}
		return nil
	case slash.Edit:
		if edit = titleEdit(p.state.Plan.Task(ids[0]), c.Text); *edit.Title == "" {
			return say("no_text")
		}
	case slash.After:
		ids, edit.Dependencies = ids[:1], new(ids[1:])
	case slash.Done:
		edit.Status = new(plan.Complete)
	case slash.Skip:
		edit.Status = new(plan.Skipped)
		if reason := cleanLine(c.Text); reason != "" {
			edit.Summary = new(say("skipped_because", reason).render(p.state.Plan.Language, ""))
		}
	case slash.Mode:
		modes := s.modes(ctx)
		m, err := modes.Find(c.Text)
		if err != nil {
			return say("unknown_mode", comment.Code(c.Text), comment.Text(strings.Join(modes.Slugs(), ", ")))
		}
		edit.Mode = &m.Slug
	}
	return s.updateTasks(p, ids, edit)
}

// clearSkipReasons takes the reason that the command skip gave from each task that is no longer skipped.
func clearSkipReasons(_ context.Context, p *pass) error {
	for _, language := range message.Languages() {
		label := say("skipped_because", "").render(language, "")
		for _, t := range p.state.Plan.All() {
			if t.Status != plan.Skipped && strings.HasPrefix(t.Summary, label) {
				t.Summary = ""
			}
		}
	}
	return nil
}

// updateTasks makes a person's edit to all of the tasks or to none.
func (s *issueSync) updateTasks(p *pass, ids []string, edit plan.Edit) *remark {
	next := p.cloneState()
	for _, id := range ids {
		// The tasks exist, so only a cycle can make the plan invalid.
		_, err := next.Plan.UpdateByPerson(id, edit, s.syncer.Now)
		if cycle, ok := errors.AsType[plan.CycleError](err); ok {
			return say("cycle", strings.Join(cycle.IDs, " → "))
		}
	}
	addsText := edit.Title != nil || edit.Summary != nil || edit.Notes != nil
	if addsText && !comment.HasRoom(next, s.syncer.Site) {
		return say("no_room")
	}
	p.state = next
	return nil
}

func cleanLine(text string) string { return sanitize.Line(sanitize.Clean(text)) }

// titleEdit returns the edit that gives the task the title. It also replaces a description that only repeats the title.
func titleEdit(t *plan.Task, title string) plan.Edit {
	edit := plan.Edit{Title: new(cleanLine(title))}
	if strings.TrimRight(t.Description, ".。") == strings.TrimRight(t.Title, ".。") {
		edit.Description = edit.Title
	}
	return edit
}

func (s *issueSync) modes(ctx context.Context) mode.Set {
	if s.subject == nil {
		return s.syncer.Modes(ctx, Subject{})
	}
	return s.syncer.Modes(ctx, *s.subject)
}

// existingIDs returns the ids that the plan has. Only those inside a range may be missing.
func existingIDs(p *plan.Plan, ids, implied []string) ([]string, *remark) {
	exists, mayBeMissing := lists.Set(plan.IDs(p.All())), lists.Set(implied)
	for _, id := range ids {
		if !exists[id] && !mayBeMissing[id] {
			return nil, unknownTask(p, id)
		}
	}
	return lists.Filter(ids, func(id string) bool { return exists[id] }), nil
}

func unknownTask(p *plan.Plan, id string) *remark {
	if len(p.Tasks) == 0 {
		return say("no_tasks", id)
	}
	return say("unknown_task", id, comment.TaskIDs(p))
}
