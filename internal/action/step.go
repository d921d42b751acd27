package action

import (
	"context"
	"errors"
	"fmt"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/thread"
)

// main is the main step. Whatever goes wrong, the outputs are set and the
// summary has the plan if there is one.
func (j *job) main(ctx context.Context) error {
	var outcome thread.Outcome
	var agent agentOutputs
	err := j.load()
	if err == nil {
		outcome, err = j.handleEvent(ctx)
	}
	if errors.Is(err, comment.ErrNewer) {
		j.warn("The plan comment was written by a newer version of Baton, so it stays as it is. Update the action's version in this workflow.")
		err = nil
	}
	j.warnUnsaved(outcome)
	if err == nil {
		agent, err = j.prepareAgentStep(ctx, outcome)
	}
	heading := ""
	if outcome.Comment.URL != "" {
		j.runner.Info("The plan: " + outcome.Comment.URL)
		heading = "[The plan comment](" + outcome.Comment.URL + ")\n\n"
	}
	return errors.Join(err, j.setOutputs(outcome, agent), j.summarise(heading, outcome.State))
}

// handleEvent syncs the issues that the event concerns, and returns the outcome that
// the outputs describe.
func (j *job) handleEvent(ctx context.Context) (thread.Outcome, error) {
	options, reason, err := j.intent()
	if err != nil {
		return thread.Outcome{}, err
	}
	if outcome, ok, err := j.syncSubIssueParent(ctx); ok || err != nil {
		return outcome, err
	}
	if reason != "" {
		j.runner.Notice(reason)
	}
	switch {
	case options.Number == 0 && reason == "":
		return j.planText(ctx)
	case options.Number == 0, reason != "" && !j.inputs.sidecar && j.parentNumber(j.event.Pull) == 0:
		return thread.Outcome{}, nil
	}
	outcome, err := j.syncIssue(ctx, options)
	if errors.Is(err, github.ErrNotFound) && outcome.State == nil && j.inputs.issueNumber == 0 {
		j.warn(fmt.Sprintf("#%d is gone, or the token cannot see it: %v", options.Number, err))
		return thread.Outcome{}, nil
	}
	return outcome, err
}

// maxStoredTask is how many bytes of the input task the plan comment keeps, for a later run of the agent.
const maxStoredTask = 8 << 10

func (j *job) syncIssue(ctx context.Context, options thread.SyncOptions) (thread.Outcome, error) {
	if err := j.connect(); err != nil {
		return thread.Outcome{}, err
	}
	subject, err := j.subject(ctx, options.Number)
	if err != nil {
		return thread.Outcome{}, err
	}
	options.Subject = &subject
	if j.isFeedbackEvent() {
		if err := j.adjustToPull(ctx, &options); err != nil {
			return thread.Outcome{}, err
		}
	}
	if outcome, ok, err := j.syncRunsPull(ctx, options); ok || err != nil {
		return outcome, err
	}
	return j.syncSubject(ctx, options)
}

// syncSubject syncs the plan of the issue or pull request that the options have.
func (j *job) syncSubject(ctx context.Context, options thread.SyncOptions) (thread.Outcome, error) {
	subject := *options.Subject
	syncer := j.syncer()
	syncer.Inform, syncer.OwnWorkflow, syncer.OwnJob = j.runner.Notice, j.context.Workflow, j.context.Job
	syncer.Defaults.Workflow = j.context.Workflow + "/" + j.context.Job
	syncer.Defaults.Task = shorten.ToBytes(sanitize.Redact(j.inputs.task, j.inputs.token), maxStoredTask)
	outcome, err := syncer.Sync(ctx, options)
	if options.Replan == thread.ReplanNever && !j.inputs.sidecar {
		outcome.State = nil // The outputs of a closed issue must start no work.
	}
	if isUnasked := options.Access == thread.MayCreate && options.WhyNoComment != nil; isUnasked && outcome.State != nil && outcome.Comment.ID == 0 {
		if reason := options.WhyNoComment(&outcome.State.Plan); reason != "" {
			j.runner.Notice("Baton posts no comment, since " + reason + ". To get the plan, comment " + j.inputs.trigger + " plan.")
		}
	}
	outcome.Subject = &subject // the agent gets the text that the sender saw
	return outcome, err
}

// planText plans the task input where there is no issue to keep the plan on.
func (j *job) planText(ctx context.Context) (thread.Outcome, error) {
	subject, err := j.subject(ctx, 0)
	if err != nil {
		return thread.Outcome{}, err
	}
	source := j.syncer().Defaults
	draft, err := j.draft(ctx, subject, source, nil)
	if err != nil {
		return thread.Outcome{}, err
	}
	result, err := j.syncer().Pipeline.Finish(ctx, draft, new(plan.Empty()))
	if err != nil {
		return thread.Outcome{}, err
	}
	source.NoCheckout = result.NoCheckout
	return thread.Outcome{State: &comment.State{Plan: result.Plan, Source: source}, Subject: &subject}, nil
}
