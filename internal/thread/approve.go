package thread

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/slash"
)

// Quiet is how long a non-writer must have left the text alone before a command.
// A writer who read the issue a few minutes ago may not have seen a later edit.
const Quiet = 10 * time.Minute

// An Agent is a writer's valid request for the agent.
type Agent struct {
	// Refine is set if the agent is to improve the plan and not carry it out.
	Refine   bool
	Guidance string
	// Task is the one task to do. Empty means the plan.
	Task string
	// BaseBranch has the code to go on from. Empty means the default branch.
	BaseBranch string
}

// barred says why the command cannot be given here, whoever gives it.
func (v *visit) barred(c slash.Command) *remark {
	switch {
	case v.PlannedOn != 0 && c.Verb != slash.Help:
		return say("planned_on", strconv.Itoa(v.PlannedOn))
	case !c.StartsAgent():
		return nil
	case v.Order.Elsewhere:
		return say("elsewhere", comment.Code(string(c.Verb)))
	case v.Subject.Pull != nil && v.Subject.Pull.Fork:
		return say("fork", comment.Code(string(c.Verb)))
	}
	return nil
}

// approve decides on a writer's run or refine.
func (v *visit) approve(ctx context.Context, c slash.Command) *Agent {
	to, state := v.Order.address(), v.last.state
	if v.current.digest() != state.Source.Text {
		v.answers.add(to, confused, *say("plan_behind"))
		return nil
	}
	if why := v.doubt(ctx); why != nil {
		remarks := []remark{*why}
		if lines := state.Lines.Quote(v.current.Request()); lines != "" {
			remarks = append(remarks, *say("new_lines", lines))
		}
		if !state.Revision.IsZero() {
			remarks = append(remarks, *say("revised", comment.Revised(state.Revision, state.Plan.Language)))
		}
		again := say("ask_again", comment.Excerpt(v.Site.Trigger+" "+c.Line))
		if v.Order.FromInput {
			again = say("ask_again_input")
		}
		v.answers.add(to, paused, append(remarks, *again)...).shown = textVersion(state.Source)
		return nil
	}

	agent := &Agent{Refine: c.Verb == slash.Refine, Guidance: c.Text, BaseBranch: state.Branches.Latest()}
	if wrong := v.scope(agent, c); wrong != nil {
		v.answers.add(to, confused, *wrong)
		return nil
	}
	v.answers.add(to, launched)
	return agent
}

// scope narrows the agent to the command's task, and says if there is no work.
func (v *visit) scope(agent *Agent, c slash.Command) *remark {
	state := v.last.state
	if wrong := unknownTask(&state.Plan, c); wrong != nil || agent.Refine {
		return wrong
	}
	if len(c.Tasks) == 1 {
		agent.Task = c.Tasks[0]
		var together bool
		if agent.BaseBranch, together = state.Branches.BaseFor(state.Plan.Graph().Upstream(agent.Task)); !together {
			return say("scattered", agent.Task)
		}
	} else if _, together := state.Branches.BaseFor(neededByOpenTasks(&state.Plan)); !together {
		v.Warn("The finished tasks' code is on several branches, and the agent starts from " + agent.BaseBranch + " alone. Merge the others to give it all.")
	}
	open := slices.ContainsFunc(state.Plan.Tasks, func(t plan.Task) bool {
		return !t.Status.Closed() && (agent.Task == "" || t.ID == agent.Task)
	})
	if !open && !v.Order.Rerun {
		return say("nothing_open")
	}
	return nil
}

func neededByOpenTasks(p *plan.Plan) []*plan.Task {
	var needed []*plan.Task
	for i := range p.Tasks {
		if !p.Tasks[i].Status.Closed() {
			for _, id := range p.Tasks[i].Dependencies {
				needed = append(needed, p.Task(id))
			}
		}
	}
	return needed
}

// doubt says why the writer may have approved another text than the one that the
// agent would get, or returns nil.
func (v *visit) doubt(ctx context.Context) *remark {
	approved := v.Subject.digest()
	asked, shownAt := v.lookBack()
	switch {
	case asked || approved != v.last.state.Source.Text || approved != *v.found:
		return say("text_changed")
	case v.Subject.Given:
		return nil
	}
	editors, err := v.recentEditors(ctx, shownAt)
	if err != nil && shownAt == nil {
		v.Warn(err.Error())
		return say("history_unread")
	}
	var strangers []string
	for _, login := range editors {
		if writer, _ := v.canWrite(ctx, github.User{Login: login}); !writer {
			strangers = append(strangers, comment.Code(login))
		}
	}
	if len(strangers) > 0 {
		return say("edited_lately", strings.Join(strangers, ", "))
	}
	return nil
}

// textVersion stands for one appearance of a text. If the author takes the text
// away and puts it back, that is another version, which no reply has shown.
func textVersion(source comment.Source) string {
	return textDigest(source.Text, strconv.FormatInt(source.At.Unix(), 10))
}

// lookBack searches our replies. asked says that this very command was sent back
// before. shownAt is the time of the last reply before the command that pointed
// to this version of the text, if there is one.
func (v *visit) lookBack() (asked bool, shownAt *time.Time) {
	comments := v.last.comments
	position := slices.IndexFunc(comments, func(c github.Comment) bool { return c.ID == v.Order.Comment.ID })
	for i, c := range comments {
		reply, ok := v.ownReply(c)
		if !ok || reply.Shown == "" {
			continue
		}
		earlier := i < position || position < 0 && !c.CreatedAt.After(v.Order.At)
		if reply.To == v.Order.address().key {
			asked = true
		} else if earlier && reply.Shown == textVersion(v.last.state.Source) {
			shownAt = &c.CreatedAt
		}
	}
	return asked, shownAt
}

// recentEditors lists who edited the text in the quiet time before the command
// or since, leaving out the edits that a reply has shown. Baton's own record
// misses an edit that was undone before any run saw it, so GitHub's history is
// asked too, where the author could use that.
func (v *visit) recentEditors(ctx context.Context, shownAt *time.Time) ([]string, error) {
	since := v.Order.At.Add(-Quiet)
	var editors []string
	for _, e := range v.last.state.Edits {
		if shownAt == nil && !e.At.Before(since) {
			editors = append(editors, e.By)
		}
	}
	if trusted, _ := v.canWrite(ctx, v.Subject.Author); !trusted {
		history, err := v.API.EditsSince(ctx, v.Number, v.Subject.IsPull, since)
		if err != nil && !errors.Is(err, github.ErrUnsupported) {
			return nil, err
		}
		for _, e := range history {
			if shownAt == nil || e.At.After(*shownAt) {
				editors = append(editors, e.By.Login)
			}
		}
	}
	slices.Sort(editors)
	return slices.Compact(editors), nil
}
