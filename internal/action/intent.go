package action

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/slash"
	"github.com/baton-action/baton/internal/thread"
)

var handledEvents = []string{"issues", "pull_request", "pull_request_target", "issue_comment", "workflow_dispatch"}

// intent works out from the event and the inputs what the job is to do on which
// issue. It makes no request. A visit that may not write says why in reason.
func (j *job) intent() (visit thread.Visit, reason string, err error) {
	own := j.event.Issue
	visit = thread.Visit{Number: j.inputs.issueNumber, MinComplexity: j.inputs.minComplexity}
	if visit.Number == 0 && own != nil {
		visit.Number = own.Number
	}
	elsewhere := own == nil || own.Number != visit.Number
	explicit := j.inputs.task != "" || j.inputs.issueNumber != 0

	switch name := j.context.EventName; {
	case !slices.Contains(handledEvents, name) && !explicit:
		return visit, fmt.Sprintf("Baton has nothing to do on the event %q. It handles %s.", name, strings.Join(handledEvents, ", ")), nil
	case visit.Number == 0 && !explicit:
		return visit, "", errors.New("there is nothing to plan: set the input issue_number or task")
	case visit.Number == 0 && j.inputs.command != "" && slash.FromInput(j.inputs.command, j.inputs.trigger).Verb != slash.Plan:
		return visit, "", errors.New("the input command needs an issue, and run and refine an event on that issue: set issue_number, or comment there")
	case name == "issue_comment" && j.event.Comment != nil:
		if reason = j.readComment(&visit); reason != "" {
			return visit, reason, nil
		}
	case elsewhere || j.inputs.task != "":
		visit.Leave, visit.MinComplexity, visit.Replan = thread.MayCreate, 0, true
	default:
		reason = j.readChange(&visit)
	}

	if j.inputs.command != "" && visit.Tick == nil {
		if visit.Order, err = j.inputOrder(); err != nil {
			return visit, "", err
		}
		// The command says what more is done, once it is authorised.
		visit.Leave, visit.Replan, reason = thread.MayUpdate, false, ""
	}
	if visit.Order != nil {
		visit.Order.Key, visit.Order.Rerun = j.eventKey(), j.context.RunAttempt != "1"
		visit.Order.Elsewhere = elsewhere
		visit.Order.FromInput = visit.Order.FromInput || elsewhere
	}
	return visit, reason, nil
}

// readChange handles an event of the issue or pull request itself.
func (j *job) readChange(visit *thread.Visit) (reason string) {
	e := j.event
	if e.Action == "edited" {
		visit.TextEdit = &thread.TextEdit{By: e.Sender, OldTitle: e.OldTitle, OldBody: e.OldBody}
	}
	if e.Issue.State == "closed" || e.Action == "closed" || e.Action == "deleted" || e.Action == "transferred" {
		return fmt.Sprintf("#%d is no longer open, so its plan stays as it is.", visit.Number)
	}
	visit.Leave, visit.Replan = thread.MayUpdate, true
	_, isSubIssue := comment.ParseSubIssue(e.Issue.Body)
	opened := e.Action == "opened" && (e.Pull == nil || !e.Pull.Draft) || e.Action == "ready_for_review"
	if opened && !e.Sender.Bot && !isSubIssue {
		visit.Leave = thread.MayCreate
	}
	return ""
}

// readComment finds a tick or commands in a comment's event.
func (j *job) readComment(visit *thread.Visit) (reason string) {
	e, c := j.event, j.event.Comment
	switch {
	case e.Sender.Bot:
		return "A bot wrote this comment, so Baton leaves it alone."
	case e.Action == "edited" && comment.IsPlan(c.Body) && e.Issue.State != "closed":
		visit.Leave, visit.Tick = thread.MayUpdate, &thread.Tick{By: e.Sender, Comment: *c, OldBody: *cmp.Or(e.OldBody, new(""))}
		return ""
	case e.Action != "created" || comment.IsMarked(c.Body):
		return "Only a new comment can give Baton a command."
	}
	commands := slash.Find(c.Body, j.inputs.trigger)
	if len(commands) == 0 && j.inputs.command == "" {
		return "The comment has no line that starts with " + j.inputs.trigger + "."
	}
	visit.Leave, visit.Order = thread.MayUpdate, &thread.Order{By: e.Sender, At: c.CreatedAt, Commands: commands, Comment: *c}
	return ""
}

// inputOrder makes the order of the command input, as if the sender had typed it.
func (j *job) inputOrder() (*thread.Order, error) {
	command := slash.FromInput(j.inputs.command, j.inputs.trigger)
	if command.Wrong {
		var usages []string
		for _, form := range slash.Forms() {
			usages = append(usages, strings.TrimSpace(string(form.Verb)+" "+form.Arguments))
		}
		return nil, fmt.Errorf("the input command is %.80q: give one of %s", command.Line, strings.Join(usages, ", "))
	}
	order := &thread.Order{By: j.event.Sender, At: j.Now(), Commands: []slash.Command{command}, FromInput: true}
	if order.By.Login == "" {
		order.By = github.User{Login: j.context.Actor}
	}
	switch {
	case j.event.Comment != nil && j.context.EventName == "issue_comment":
		order.Comment, order.At = *j.event.Comment, j.event.Comment.CreatedAt
	case j.event.Issue != nil:
		order.At = j.event.Issue.UpdatedAt
	}
	return order, nil
}

// eventKey is the same in all jobs and attempts of a workflow's run, and differs
// between runs.
func (j *job) eventKey() string {
	sum := sha256.Sum256(append([]byte(j.context.RunID+"\x00"), j.payload...))
	return hex.EncodeToString(sum[:8])
}

// subject returns the text to plan. The event's own is never fetched afresh: it
// is what the sender saw.
func (j *job) subject(ctx context.Context, number int) (thread.Subject, error) {
	var subject thread.Subject
	var err error
	switch e := j.event; {
	case number == 0:
	case e.Issue == nil || e.Issue.Number != number:
		subject, err = thread.Fetch(ctx, j.api, number)
	case e.Pull != nil:
		subject = thread.Subject{Issue: *e.Issue, Pull: e.Pull}
	default:
		subject, err = thread.Complete(ctx, j.api, *e.Issue)
	}
	if j.inputs.task != "" {
		subject.Title, subject.Body, subject.Given, subject.UpdatedAt = "", j.inputs.task, true, j.Now()
	}
	return subject, err
}
