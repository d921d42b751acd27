package thread

import (
	"context"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/slash"
)

// A rejectedEdit is an edit of the plan comment that the plan cannot take.
type rejectedEdit struct {
	typed  string
	reason *remark
}

// queueHandEdits keeps the edits until the commands that were given before them have been applied.
func (p *pass) queueHandEdits(edits []comment.HandEdit) {
	isDeletion := func(e comment.HandEdit) bool { return e.Kind == comment.LineDeleted }
	isAddition := func(e comment.HandEdit) bool { return e.Kind == comment.LineAdded }
	// A plan with no task is of no use, so that is more likely a slip than a wish.
	if deleted := len(lists.Filter(edits, isDeletion)); deleted > 0 && deleted == len(p.state.Plan.Tasks) && !slices.ContainsFunc(edits, isAddition) {
		edits = slices.DeleteFunc(edits, isDeletion)
		p.rejectedEdits = append(p.rejectedEdits, rejectedEdit{reason: say("all_lines_deleted")})
	}
	p.handEdits = edits
}

// applyHandEdits does for each queued edit what the matching command would do.
func (s *issueSync) applyHandEdits(ctx context.Context, p *pass) {
	edits := p.handEdits
	p.handEdits = nil
	for _, edit := range edits {
		if problem := s.applyHandEdit(ctx, p, edit); problem != nil {
			p.rejectedEdits = append(p.rejectedEdits, rejectedEdit{edit.Typed, problem})
		}
	}
}

func (s *issueSync) applyHandEdit(ctx context.Context, p *pass, e comment.HandEdit) *remark {
	command := slash.Command{Tasks: []string{e.ID}, Text: e.Value}
	t := p.state.Plan.Task(e.ID)
	if t == nil && e.ID != "" { // The task has gone since the edit was made.
		if e.Kind == comment.LineDeleted {
			return nil
		}
		return unknownTask(&p.state.Plan, e.ID)
	}
	switch e.Kind {
	case comment.Retitled:
		command.Verb = slash.Edit
	case comment.ModeChanged:
		command.Verb = slash.Mode
	case comment.StruckOut:
		command.Verb = slash.Skip
	case comment.LineDeleted:
		command.Verb = slash.Remove
	case comment.WaitsChanged:
		closed := lists.Filter(t.Dependencies, func(id string) bool { return p.state.Plan.Task(id).Status.Closed() })
		command.Verb, command.Tasks = slash.After, slices.Concat(command.Tasks, closed, strings.Fields(e.Value))
	case comment.Annotated:
		return s.updateTasks(p, command.Tasks, plan.Edit{Notes: new(markdown.Join("\n", t.Notes, sanitize.Redact(e.Annotation())))})
	case comment.LineAdded:
		return s.addTypedLine(ctx, p, e)
	case comment.NoteAbove, comment.NoteBelow:
		return s.setNote(p, e)
	case comment.LinesMoved:
		return say("lines_moved", comment.Code(s.syncer.Site.Trigger+" after T3 T1"))
	case comment.LineBroken:
		return say("line_broken", comment.Code("- [ ] **T1**"))
	default:
		return say("batons_text")
	}
	return s.applyEdit(ctx, p, command)
}

// addTypedLine reads a new line as the text of the command add, with the lines under it as its steps.
func (s *issueSync) addTypedLine(ctx context.Context, p *pass, e comment.HandEdit) *remark {
	line, indented := e.NewLine()
	command := slash.Parse(string(slash.Add) + " " + line.Title + "\n" + indented)
	if command.Wrong {
		return s.whyWrong(command, say("no_text"))
	}
	first := &command.Items[0]
	first.After, first.Done = append(first.After, line.WaitsFor...), line.Ticked
	before := len(p.addedTasks)
	if problem := s.applyEdit(ctx, p, command); problem != nil || line.Mode == "" {
		return problem
	}
	return s.applyEdit(ctx, p, slash.Command{Verb: slash.Mode, Tasks: p.addedTasks[before:], Text: line.Mode})
}

func (s *issueSync) setNote(p *pass, e comment.HandEdit) *remark {
	next := p.cloneState()
	if e.Kind == comment.NoteAbove {
		next.Notes.Above = e.Value
	} else {
		next.Notes.Below = e.Value
	}
	if e.Value != "" && !comment.HasRoom(next, s.syncer.Site) {
		return say("no_room")
	}
	p.state = next
	return nil
}

// quoteRejectedEdits replies with the text that the next write takes out of the plan comment.
// It comes before that write, so that the text is not lost if the job ends in between.
func (s *issueSync) quoteRejectedEdits(ctx context.Context, p *pass) error {
	if len(p.rejectedEdits) == 0 {
		return nil
	}
	typed := markdown.Join("\n", lists.Unique(lists.Map(p.rejectedEdits, func(e rejectedEdit) string { return e.typed }))...)
	key := "edit-" + textDigest(comment.HiddenState(p.comment.Body), typed)[:16]
	if slices.Contains(s.quotedEdits, key) {
		return nil
	}
	var reply answers
	a := reply.add(recipient{key: key}, invalid, say("edit_not_taken"))
	reply.add(a.to, invalid, lists.Map(p.rejectedEdits, func(e rejectedEdit) *remark { return e.reason })...)
	text := a.render(p.state.Plan.Language, s.syncer.Site.Trigger)
	if typed != "" {
		text += "\n\n" + comment.Verbatim(typed, comment.MaxLength-len(text)-1000)
	}
	s.quotedEdits = append(s.quotedEdits, key)
	return s.replyOnce(ctx, p.comments, comment.Reply{To: key}, text)
}
