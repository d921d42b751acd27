package thread

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/slash"
)

// An Invocation holds the commands that started the job, and who gave them.
type Invocation struct {
	By       github.User
	At       time.Time
	Commands []slash.Command
	// Comment is the comment that started the job, if one did.
	Comment github.Comment
	// FromInput is set if the command is the workflow's "command" input. Key then
	// identifies the event, and stays the same when the job is run again.
	FromInput bool
	Key       string
	// OtherIssue is set if the job's event is not about the issue being synced.
	OtherIssue bool
	// Rerun is set if someone has started the job again.
	Rerun bool
}

func (in *Invocation) recipient() recipient {
	if in.FromInput {
		return recipient{key: in.Key, commentID: in.Comment.ID, logOnly: in.OtherIssue}
	}
	return recipientOf(in.Comment)
}

// startedJob reports whether the comment is the one that started this job.
func (s *issueSync) startedJob(c github.Comment) bool {
	return s.options.Invocation != nil && s.options.Invocation.Comment.ID == c.ID
}

// answerInvocation queues an answer to the commands that started this job.
func (s *issueSync) answerInvocation(r reaction, remarks ...*remark) *answer {
	return s.answers.add(s.options.Invocation.recipient(), r, remarks...)
}

// isWriter reports whether the user has write access. It is false if GitHub cannot be asked.
func (s *issueSync) isWriter(ctx context.Context, user github.User) (bool, error) {
	if err := s.permissionErrors[user.Login]; err != nil || user.Login == "" {
		return false, err
	}
	writer, err := s.syncer.API.CanWrite(ctx, user.Login)
	if err != nil {
		s.permissionErrors[user.Login] = err
		s.syncer.Warn("A permission could not be checked, so the answer is no: " + err.Error())
	}
	return writer, err
}

// authorizeCommands returns the commands that may run, and queues an answer to the
// others. It also sets the options that the commands need.
func (s *issueSync) authorizeCommands(ctx context.Context) []slash.Command {
	if s.options.Invocation == nil {
		return nil
	}
	var allowed []slash.Command
	for _, c := range s.options.Invocation.Commands {
		if !s.authorize(ctx, c) {
			continue
		}
		allowed = append(allowed, c)
		if c.Verb != slash.Help {
			s.options.Access, s.options.WhyNoComment = MayCreate, nil
		}
		switch {
		case c.Verb == slash.Plan:
			s.options.Replan = ReplanOnRequest
		case c.Verb == slash.Refine: // The agent starts from the boxes and the places of the whole thread.
			s.options.Replan = max(s.options.Replan, ReplanAlways)
		case c.Verb != slash.Help && s.subject.IsPull && !s.subject.isClosed(): // Resolving a review thread starts no job.
			s.options.Replan = max(s.options.Replan, ReplanAlways)
		}
		s.agentRequested = s.agentRequested || c.StartsAgent()
		s.splitRequested = s.splitRequested || c.Verb == slash.Split
		if c.Verb == slash.Run && len(c.Tasks) == 1 && s.runTask == "" {
			s.runTask = c.Tasks[0]
		}
	}
	return allowed
}

// authorize reports whether the command may run. If not, it queues the reason.
func (s *issueSync) authorize(ctx context.Context, c slash.Command) bool {
	sender := s.options.Invocation.By
	form, known := c.Form()
	// The issue's author may use some commands, and is told about a misspelt one.
	allowedAsAuthor := sender.Is(s.options.Subject.Author) && (form.Author || !known)
	if !allowedAsAuthor {
		if writer, err := s.isWriter(ctx, sender); err != nil {
			s.answerInvocation(refused, say("unchecked"))
			return false
		} else if !writer {
			s.answerInvocation(refused, say("writers_only")).noAccess = true
			return false
		}
	}
	if c.Wrong {
		s.answerInvocation(invalid, s.whyWrong(c, say("wrong", comment.Excerpt(s.syncer.Site.Trigger+" "+c.Line))))
		if !known && c.Passed.Max == 0 {
			s.answerInvocation(invalid, say(helpKey))
		} else if c.Passed.Max == 0 {
			s.answerInvocation(invalid, usageOf(form, s.syncer.Site.Trigger))
		}
		return false
	}
	if reason := s.whyUnavailable(c); reason != nil {
		s.answerInvocation(refused, reason)
		return false
	}
	return true
}

// whyWrong names the limit that a wrong command is past. If there is none, it returns the other reason.
func (s *issueSync) whyWrong(c slash.Command, other *remark) *remark {
	if c.Passed.Max == 0 {
		return other
	}
	return say("limit."+c.Passed.Name, comment.Excerpt(s.syncer.Site.Trigger+" "+c.Line), strconv.Itoa(c.Passed.Max))
}

// runCommands runs the commands once the plan is up to date. The passes have
// already applied the edits that a comment asked for.
func (s *issueSync) runCommands(ctx context.Context, commands []slash.Command) (*AgentRequest, error) {
	var agent *AgentRequest
	for i, c := range commands {
		var err error
		switch {
		case c.Verb == slash.Help:
			s.answerInvocation(accepted, say(helpKey))
		case s.last.state == nil || s.writeDenied != nil:
			// Every other command needs a saved plan.
		case c.Edits() && s.options.Invocation.FromInput:
			err = s.recordInputEdit(ctx, c)
		case c.Verb == slash.Split:
			err = s.split(ctx)
		case c.StartsAgent() && slices.ContainsFunc(commands[:i], slash.Command.StartsAgent):
			s.answerInvocation(agentStarted, say("one_agent", comment.Excerpt(c.Line)))
		case c.StartsAgent():
			agent = s.approveAgent(ctx, c)
		case c.Verb == slash.Plan || s.handledWithoutReaction():
			s.answerInvocation(accepted)
		}
		if err != nil {
			return nil, err
		}
	}
	return agent, nil
}

// handledWithoutReaction reports whether the plan has the edits of the comment that
// started this job, but the comment has no reaction yet. That happens when another
// job applied them and was cancelled before it reacted.
func (s *issueSync) handledWithoutReaction() bool {
	id := s.options.Invocation.Comment.ID
	i := indexOfComment(s.last.comments, id)
	return s.last.state.Handled.Has(id) && (i < 0 || s.last.comments[i].Reactions == 0)
}

// recordInputEdit applies an edit that came as the "command" input. No comment holds
// that edit, so it is posted as a result comment. Then a job that writes at the same
// time cannot lose it, and a re-run does not repeat it.
func (s *issueSync) recordInputEdit(ctx context.Context, c slash.Command) error {
	invocation, trigger := s.options.Invocation, s.syncer.Site.Trigger
	result := comment.Result{Key: invocation.Key + "-" + textDigest("", c.Line)[:8], Plan: s.last.comment.ID, Command: c.Line}
	if slices.ContainsFunc(s.last.comments, s.isResultWithKey(result.Key)) {
		return nil
	}
	trial := *s.last
	trial.state = s.last.cloneState()
	if problem := s.applyEdit(ctx, &trial, c); problem != nil {
		return errors.New("the command input is wrong: " + problem.render(message.Fallback, trigger))
	}
	if !s.mayWrite() {
		s.last = &trial
		return s.enrichAdded(ctx, &trial)
	}
	note := say("recorded", comment.Excerpt(c.Line), comment.Code(invocation.By.Login))
	if err := s.postResult(ctx, result, note.render(trial.state.Plan.Language, trigger)); err != nil {
		return err
	}
	s.answerInvocation(accepted)
	return s.updateComment(ctx)
}
