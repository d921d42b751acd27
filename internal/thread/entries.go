package thread

import (
	"context"
	"errors"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/slash"
)

// MaxStrangers bounds the accounts without write access that one pass looks up,
// so that a flood of commands cannot use up the token's requests.
const MaxStrangers = 50

// takeEntries applies, in order, the comments that change the plan and that no
// run has handled: writers' edit commands, and the results of jobs.
func (p *pass) takeEntries(ctx context.Context) error {
	strangers, refusals := map[string]bool{}, p.refusals()
	for _, c := range p.entries() {
		if p.state.Handled.Has(c.ID) {
			continue
		}
		if c.Author.Is(p.me) && comment.IsResult(c.Body) {
			p.takeResult(ctx, c)
			continue
		}
		commands := p.editsIn(c)
		if len(commands) == 0 || refusals[addressOf(c).key] {
			continue
		}
		own := p.Order != nil && p.Order.Comment.ID == c.ID
		if !own && (len(strangers) >= MaxStrangers || p.answeredBefore(c)) {
			if len(strangers) < MaxStrangers || strangers[c.Author.Login] {
				p.passedOver = append(p.passedOver, c.ID)
			}
			continue
		}
		switch writer, err := p.canWrite(ctx, c.Author); {
		case err != nil:
			// It waits for a later run.
		case !writer:
			strangers[c.Author.Login] = true
			p.passedOver = append(p.passedOver, c.ID)
		default:
			p.takeCommands(ctx, c, commands)
		}
	}
	return nil
}

// refusals holds the keys of the commands that a reply has refused for good.
func (p *pass) refusals() map[string]bool {
	keys := map[string]bool{}
	for _, c := range p.comments {
		if reply, ok := p.ownReply(c); ok && reply.Refused {
			keys[reply.To] = true
		}
	}
	return keys
}

// entries returns the comments, with this run's own as its event had it.
func (p *pass) entries() []github.Comment {
	if p.Order == nil || p.Order.Comment.ID == 0 {
		return p.comments
	}
	entries := slices.Clone(p.comments)
	i := slices.IndexFunc(entries, func(c github.Comment) bool { return c.ID == p.Order.Comment.ID })
	if i < 0 {
		i, entries = len(entries), append(entries, github.Comment{})
	}
	entries[i] = p.Order.Comment
	entries[i].Author, entries[i].UpdatedAt = p.Order.By, entries[i].CreatedAt
	return entries
}

// editsIn returns the comment's edit commands. An edited comment has none: what
// it says now may not be what its author said.
func (p *pass) editsIn(c github.Comment) []slash.Command {
	if c.Author.Bot || comment.IsMarked(c.Body) || c.UpdatedAt.After(c.CreatedAt) {
		return nil
	}
	return slices.DeleteFunc(slash.Find(c.Body, p.Site.Trigger), func(command slash.Command) bool { return !command.Edits() })
}

// answeredBefore reports whether a command belongs to a state that is gone: a
// plan that was deleted or damaged. The reaction is all that is left to tell by.
func (p *pass) answeredBefore(c github.Comment) bool {
	return c.Reactions > 0 && (p.comment.ID == 0 || p.damaged)
}

func (p *pass) takeCommands(ctx context.Context, c github.Comment, commands []slash.Command) {
	p.state.Handled.Add(c.ID)
	if p.Order != nil && p.Order.Comment.ID == c.ID && p.Order.FromInput {
		return // the workflow's command overrides the comment's
	}
	to := addressOf(c)
	for _, command := range commands {
		if wrong := p.edit(ctx, command); wrong != nil {
			p.answers.add(to, confused, *wrong)
		} else {
			p.answers.add(to, accepted)
		}
	}
}

func (p *pass) takeResult(ctx context.Context, c github.Comment) {
	result, err := comment.ParseResult(c.Body)
	switch {
	case errors.Is(err, comment.ErrNewer):
		return
	case err != nil || result.Plan != p.comment.ID:
		p.passedOver = append(p.passedOver, c.ID)
		return
	}
	p.state.Handled.Add(c.ID)
	// The visible list of a damaged comment already shows what came before.
	shown := p.damaged && !c.CreatedAt.After(p.comment.UpdatedAt)
	if command := slash.Parse(result.Command); command.Edits() && !shown {
		if wrong := p.edit(ctx, command); wrong != nil {
			p.answers.add(address{key: result.Key}, confused, *wrong)
		}
	}
	p.fold(result, shown)
}
