package thread

import (
	"context"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/slash"
)

// MaxStrangers limits how many accounts without write access one pass looks up, so
// that a flood of commands cannot use up the token's rate limit.
const MaxStrangers = 50

// applyComments applies the comments that change the plan and that no job has handled
// yet, oldest first. These are writers' edit commands and the results of agents. The edits
// of the plan comment come in between, at the time of its last edit.
func (s *issueSync) applyComments(ctx context.Context, p *pass) error {
	strangers, refused := map[string]bool{}, s.refusedCommands(p)
	for _, c := range s.commentsAsSent(p) {
		if !c.CreatedAt.Before(p.comment.UpdatedAt) {
			s.applyHandEdits(ctx, p)
		}
		if p.state.Handled.Has(c.ID) {
			continue
		}
		if s.isResultComment(c) {
			s.applyResult(ctx, p, c)
			continue
		}
		if !s.mayEditPlan(c) || refused[recipientOf(c).key] {
			continue
		}
		if !s.startedJob(c) && len(strangers) >= MaxStrangers {
			if strangers[c.Author.Login] {
				p.ignored = append(p.ignored, c.ID)
			}
			continue
		}
		if !s.startedJob(c) && p.appliedToLostPlan(c) {
			p.ignored = append(p.ignored, c.ID)
			continue
		}
		// If the permission cannot be checked, the comment is left for a later job.
		if writer, err := s.isWriter(ctx, c.Author); writer {
			s.applyCommands(ctx, p, c)
		} else if err == nil {
			strangers[c.Author.Login] = true
			p.ignored = append(p.ignored, c.ID)
		}
	}
	s.applyHandEdits(ctx, p)
	return nil
}

// refusedCommands returns the keys of the commands that a reply has refused because
// their sender had no write access. They stay refused if the sender gets it later.
func (s *issueSync) refusedCommands(p *pass) map[string]bool {
	keys := map[string]bool{}
	for _, c := range p.comments {
		if reply, ok := s.parseOwnReply(c); ok && reply.Refused {
			keys[reply.To] = true
		}
	}
	return keys
}

// commentsAsSent returns the issue's comments. The one that started this job is as
// the event had it, even if it has been edited or deleted since.
func (s *issueSync) commentsAsSent(p *pass) []github.Comment {
	invocation := s.options.Invocation
	if invocation == nil || invocation.Comment.ID == 0 {
		return p.comments
	}
	sent := invocation.Comment
	sent.Author, sent.UpdatedAt = invocation.By, sent.CreatedAt
	comments := slices.Clone(p.comments)
	if i := indexOfComment(comments, sent.ID); i >= 0 {
		return slices.Replace(comments, i, i+1, sent)
	}
	return append(comments, sent)
}

// isByPerson reports whether the comment is neither a bot's nor one that Baton posted with a person's token.
func (s *issueSync) isByPerson(c github.Comment) bool {
	return !c.Author.Bot && !comment.IsMarked(c.Body) && !s.isPlanComment(c)
}

// mayEditPlan reports whether the comment may have commands that edit the plan. An edited
// comment has none, because someone other than its author may have changed it.
func (s *issueSync) mayEditPlan(c github.Comment) bool {
	return s.isByPerson(c) && !c.UpdatedAt.After(c.CreatedAt) && slash.MayEdit(c.Body, s.syncer.Site.Trigger)
}

// appliedToLostPlan reports whether a command was applied to a plan that has since been
// deleted or damaged. The list of handled comments is gone then, so only the reaction tells.
func (p *pass) appliedToLostPlan(c github.Comment) bool {
	return c.Reactions > 0 && (!p.hasComment() || p.damaged)
}

func (s *issueSync) applyCommands(ctx context.Context, p *pass, c github.Comment) {
	commands := slices.DeleteFunc(slash.Find(c.Body, s.syncer.Site.Trigger), func(command slash.Command) bool { return !command.Edits() })
	if len(commands) == 0 {
		return
	}
	p.state.Handled.Add(c.ID)
	if s.startedJob(c) && s.options.Invocation.FromInput {
		return // The workflow's command replaces the comment's.
	}
	for _, command := range commands {
		if problem := s.applyEdit(ctx, p, command); problem != nil {
			p.answers.add(recipientOf(c), invalid, problem)
		} else {
			p.answers.add(recipientOf(c), accepted)
		}
	}
}
