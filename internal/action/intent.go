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
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/slash"
	"github.com/baton-action/baton/internal/thread"
)

// The events that say only that a pull request's review threads or checks may have changed.
var (
	reviewEvents = []string{"pull_request_review", "pull_request_review_comment"}
	checkEvents  = []string{"workflow_run", "check_suite", "check_run"}
)

var handledEvents = slices.Concat([]string{"issues", "pull_request", "pull_request_target", "issue_comment", "workflow_dispatch"}, reviewEvents, checkEvents)

// isFeedbackEvent reports whether the event is a review or a check, and the inputs name nothing else to plan.
func (j *job) isFeedbackEvent() bool {
	return slices.Contains(slices.Concat(reviewEvents, checkEvents), j.context.EventName) && j.inputs.task == "" && j.inputs.issueNumber == 0
}

// intent works out from the event and the inputs which issue to sync, and how. It
// makes no request. If the sync may not write, reason says why.
func (j *job) intent() (options thread.SyncOptions, reason string, err error) {
	eventIssue := j.event.Issue
	options = thread.SyncOptions{Number: j.inputs.issueNumber, WhyNoComment: j.inputs.whyNoComment, NoSidecar: !j.inputs.sidecar}
	if options.Number == 0 && eventIssue != nil {
		options.Number = eventIssue.Number
	}
	otherIssue := eventIssue == nil || eventIssue.Number != options.Number
	explicit := j.inputs.task != "" || j.inputs.issueNumber != 0

	switch name := j.context.EventName; {
	case !slices.Contains(handledEvents, name) && !explicit:
		return options, fmt.Sprintf("Baton has nothing to do on the event %q. It handles %s.", name, strings.Join(handledEvents, ", ")), nil
	case j.isFeedbackEvent():
		// Such an event starts no agent, even with the input command: nobody has asked for a run.
		return options, j.readFeedbackEvent(&options), nil
	case options.Number == 0 && !explicit:
		return options, "", errors.New("there is nothing to plan: set the input issue_number or task")
	case options.Number == 0 && j.inputs.command != "" && slash.FromInput(j.inputs.command, j.inputs.trigger).Verb != slash.Plan:
		return options, "", errors.New("the input command needs an issue, and run and refine an event on that issue: set issue_number, or comment there")
	case name == "issue_comment" && j.event.Comment != nil:
		if reason = j.readComment(&options); reason != "" {
			return options, reason, nil
		}
	case otherIssue || j.inputs.task != "":
		options.Access, options.WhyNoComment, options.Replan = thread.MayCreate, nil, thread.ReplanOnRequest
	default:
		reason = j.readChange(&options)
	}

	if j.inputs.command != "" && options.CommentEdit == nil {
		if options.Invocation, err = j.inputInvocation(); err != nil {
			return options, "", err
		}
		// Once the command is authorized, the sync gets the access that it needs.
		options.Access, options.Replan, options.WhyNoRefine, reason = thread.MayUpdate, thread.ReplanIfChanged, nil, ""
	}
	if options.Invocation != nil {
		options.Invocation.Key, options.Invocation.Rerun = j.eventKey(), j.context.RunAttempt != "1"
		options.Invocation.OtherIssue = otherIssue
		options.Invocation.FromInput = options.Invocation.FromInput || otherIssue
	}
	return options, reason, nil
}

// readChange handles an event of the issue or pull request itself.
func (j *job) readChange(options *thread.SyncOptions) (reason string) {
	e := j.event
	if e.Action == "edited" {
		options.TextEdit = &thread.TextEdit{By: e.Sender, OldTitle: e.OldTitle, OldBody: e.OldBody}
	}
	if e.Action == "deleted" || e.Action == "transferred" {
		return fmt.Sprintf("#%d is no longer here, so its plan stays as it is.", options.Number)
	}
	if e.Issue.State == "closed" || e.Action == "closed" {
		options.Access, options.Replan = thread.MayUpdate, thread.ReplanNever
		return ""
	}
	options.Access, options.Replan = thread.MayUpdate, thread.ReplanAlways
	_, isSubIssue := comment.ParseSubIssue(e.Issue.Body)
	opened := e.Action == "opened" && (e.Pull == nil || !e.Pull.Draft) || e.Action == "ready_for_review"
	if opened && !e.Sender.Bot && !isSubIssue {
		options.Access = thread.MayCreate
		j.readAutoRefine(options)
	}
	return ""
}

// readFeedbackEvent has the sync read a pull request's review threads and checks again.
func (j *job) readFeedbackEvent(options *thread.SyncOptions) (reason string) {
	if len(j.event.CheckedPulls) > 0 {
		options.Number = j.event.CheckedPulls[0]
	}
	if options.Number == 0 {
		return "This event is not about a pull request from this repository."
	}
	options.Access, options.Replan = thread.MayUpdate, thread.ReplanAlways
	return ""
}

// adjustToPull completes [job.readFeedbackEvent] once the pull request is known. With comment_when
// useful, one that had nothing to list when it was opened gets its comment when it has.
func (j *job) adjustToPull(ctx context.Context, options *thread.SyncOptions) error {
	if j.event.Pull != nil { // A review's job often starts after the merge, or after another push.
		current, err := j.api.Pull(ctx, options.Number)
		if err != nil {
			return err
		}
		options.Subject.Pull = &current
	}
	pull := options.Subject.Pull
	switch {
	case pull == nil || pull.State == "closed":
		options.Replan = thread.ReplanNever
	case j.inputs.commentWhen == commentWhenUseful && !pull.Draft && !pull.Author.Bot:
		options.Access = thread.MayCreate
	}
	return nil
}

// readAutoRefine asks for the agent's plan of a new issue. The sync checks that its author is a writer.
func (j *job) readAutoRefine(options *thread.SyncOptions) {
	if issue := j.event.Issue; !j.inputs.autoRefine || issue.IsPull || !j.event.Sender.Is(issue.Author) {
		return
	}
	if !j.inputs.sidecar {
		j.warn("The input auto_refine has no effect, since the agent could not save a plan: set the input sidecar to true.")
		return
	}
	// The agent's plan is useful even where the rules found nothing.
	in := j.inputs
	if in.commentWhen == commentWhenUseful {
		in.commentWhen = commentAlways
	}
	options.WhyNoRefine = in.whyNoComment
}

// readComment finds a tick or commands in a comment's event.
func (j *job) readComment(options *thread.SyncOptions) (reason string) {
	e, c := j.event, j.event.Comment
	switch {
	case e.Sender.Bot:
		return "A bot wrote this comment, so Baton leaves it alone."
	case e.Action == "edited" && comment.IsPlan(c.Body):
		if e.Issue.State == "closed" {
			options.Replan = thread.ReplanNever
		} else if e.Issue.IsPull { // Resolving a review thread starts no job.
			options.Replan = thread.ReplanAlways
		}
		options.Access, options.CommentEdit = thread.MayUpdate, &thread.CommentEdit{By: e.Sender, Comment: *c, OldBody: *cmp.Or(e.OldBody, new(""))}
		return ""
	case e.Action != "created" || comment.IsMarked(c.Body):
		return "Only a new comment can give Baton a command."
	}
	commands := slash.Find(c.Body, j.inputs.trigger)
	if len(commands) == 0 && j.inputs.command == "" {
		return "The comment has no line that starts with " + j.inputs.trigger + "."
	}
	options.Access, options.Invocation = thread.MayUpdate, &thread.Invocation{By: e.Sender, At: c.CreatedAt, Commands: commands, Comment: *c}
	return ""
}

// inputInvocation treats the command input as if the event's sender had typed it.
func (j *job) inputInvocation() (*thread.Invocation, error) {
	command := slash.FromInput(j.inputs.command, j.inputs.trigger)
	if limit := command.Passed; limit.Max > 0 {
		return nil, fmt.Errorf("the input command is past the limit of %d %s: shorten it", limit.Max, limit.Name)
	}
	if command.Wrong {
		return nil, fmt.Errorf("the input command is %.80q: give one of %s", command.Line, strings.Join(lists.Map(slash.Forms(), slash.Form.Usage), ", "))
	}
	invocation := &thread.Invocation{By: j.event.Sender, At: j.process.Now(), Commands: []slash.Command{command}, FromInput: true}
	if invocation.By.Login == "" {
		invocation.By = github.User{Login: j.context.Actor}
	}
	switch {
	case j.event.Comment != nil && j.context.EventName == "issue_comment":
		invocation.Comment, invocation.At = *j.event.Comment, j.event.Comment.CreatedAt
	case j.event.Issue != nil:
		invocation.At = j.event.Issue.UpdatedAt
	}
	return invocation, nil
}

// eventKey is the same in all jobs and attempts of a workflow's run, and differs
// between runs.
func (j *job) eventKey() string {
	sum := sha256.Sum256(append([]byte(j.context.RunID+"\x00"), j.payload...))
	return hex.EncodeToString(sum[:8])
}

// subject returns the text to plan. The event's own issue is never fetched again,
// because its payload is what the sender saw.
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
		subject, err = thread.SubjectOf(ctx, j.api, *e.Issue)
	}
	if j.inputs.task != "" {
		subject.Title, subject.Body, subject.FromInput, subject.UpdatedAt = "", j.inputs.task, true, j.process.Now()
	}
	return subject, err
}
