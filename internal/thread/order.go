package thread

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/slash"
)

// An Order is the commands that started a job.
type Order struct {
	By       github.User
	At       time.Time
	Commands []slash.Command
	// Comment is the comment that started the job, if one did.
	Comment github.Comment
	// FromInput says that the command is the workflow's. Key then identifies the
	// event, and is the same when the job is run again.
	FromInput bool
	Key       string
	// Elsewhere says that the job's event is not about this issue.
	Elsewhere bool
	// Rerun says that someone has started the job again.
	Rerun bool
}

func (o *Order) address() address {
	if o.FromInput {
		return address{key: o.Key, comment: o.Comment.ID, logOnly: o.Elsewhere}
	}
	return addressOf(o.Comment)
}

// canWrite asks GitHub. A failure is for the caller to take as a no.
func (v *visit) canWrite(ctx context.Context, user github.User) (bool, error) {
	if user.Login == "" {
		return false, nil
	}
	if err := v.unchecked[user.Login]; err != nil {
		return false, err
	}
	writer, err := v.API.CanWrite(ctx, user.Login)
	if err != nil {
		v.unchecked[user.Login] = err
		v.Warn("A permission could not be checked, so the answer is no: " + err.Error())
	}
	return writer, err
}

// authorise returns the order's commands that are well-formed and that its giver
// may give, and widens the visit as they need. The others get their answer.
func (v *visit) authorise(ctx context.Context) []slash.Command {
	if v.Order == nil {
		return nil
	}
	to := v.Order.address()
	var allowed []slash.Command
	for _, c := range v.Order.Commands {
		form, known := c.Form()
		if isAuthor := v.Order.By.Is(v.Subject.Author); !isAuthor || known && !form.Author {
			if writer, err := v.canWrite(ctx, v.Order.By); err != nil {
				v.answers.add(to, refused, *say("unchecked"))
				continue
			} else if !writer {
				v.answers.add(to, refused, *say("writers_only")).final = true
				continue
			}
		}
		if c.Wrong {
			v.answers.add(to, confused, *say("wrong", comment.Excerpt(v.Site.Trigger+" "+c.Line)), *say(helpKey))
			continue
		}
		if wrong := v.barred(c); wrong != nil {
			v.answers.add(to, refused, *wrong)
			continue
		}
		allowed = append(allowed, c)
		if c.Verb != slash.Help {
			v.Leave, v.MinComplexity = MayCreate, 0
		}
		v.Replan = v.Replan || c.Verb == slash.Plan
		v.splitting = v.splitting || c.Verb == slash.Split
		if c.Verb == slash.Run && len(c.Tasks) == 1 && v.oneTask == "" {
			v.oneTask = c.Tasks[0]
		}
	}
	return allowed
}

// obey does what the commands ask once the plan is up to date. The edits in a
// comment have been made by then, as any run would make them.
func (v *visit) obey(ctx context.Context, commands []slash.Command) (*Agent, error) {
	var agent *Agent
	for i, c := range commands {
		to := v.Order.address()
		var err error
		switch {
		case c.Verb == slash.Help:
			v.answers.add(to, accepted, *say(helpKey))
		case v.last.state == nil || v.unsaved != nil:
		case c.Edits() && v.Order.FromInput:
			err = v.recordEdit(ctx, c)
		case c.Verb == slash.Split:
			err = v.split(ctx)
		case c.StartsAgent() && slices.ContainsFunc(commands[:i], slash.Command.StartsAgent):
			v.answers.add(to, launched, *say("one_agent", comment.Excerpt(c.Line)))
		case c.StartsAgent():
			agent = v.approve(ctx, c)
		case c.Verb == slash.Plan || v.last.state.Handled.Has(to.comment) && !v.last.reactedTo(to.comment):
			v.answers.add(to, accepted)
		}
		if err != nil {
			return nil, err
		}
	}
	return agent, nil
}

func (p *pass) reactedTo(id int64) bool {
	for _, c := range p.comments {
		if c.ID == id {
			return c.Reactions > 0
		}
	}
	return false
}

// recordEdit makes an edit that came as the action's input. No comment holds it,
// so it is appended as a result: then a job that writes at the same moment cannot
// lose it, and a re-run finds that it was made.
func (v *visit) recordEdit(ctx context.Context, c slash.Command) error {
	result := comment.Result{Key: v.Order.Key + "-" + textDigest("", c.Line)[:8], Plan: v.last.comment.ID, Command: c.Line}
	if v.findResult(v.last.comments, result.Key) != nil {
		return nil
	}
	trial, state := *v.last, *v.last.state
	state.Plan, trial.state = state.Plan.Clone(), &state
	if wrong := trial.edit(ctx, c); wrong != nil {
		return errors.New("the command input is wrong: " + wrong.in(message.Fallback, v.Site.Trigger))
	}
	if !v.mayWrite() {
		v.last = &trial
		return trial.enrichAdded(ctx)
	}
	note := say("recorded", comment.Excerpt(c.Line), comment.Code(v.Order.By.Login)).in(state.Plan.Language, v.Site.Trigger)
	if err := v.append(ctx, result, note); err != nil {
		return err
	}
	v.answers.add(v.Order.address(), accepted)
	return v.settle(ctx)
}
