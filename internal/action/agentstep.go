package action

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/thread"
)

// prepareAgentStep prepares the agent's step: its outputs and, with the sidecar, its
// server and state.
func (j *job) prepareAgentStep(ctx context.Context, outcome thread.Outcome) (agentOutputs, error) {
	if outcome.Agent != nil && j.inputs.dryRun {
		j.runner.Notice("This is a dry run, so the agent does not start.")
	}
	if j.inputs.dryRun || outcome.WriteDenied != nil {
		outcome.Agent = nil // its work could not be recorded
	}
	work, base := j.agentJob(ctx, outcome)
	outputs := agentOutputs{run: outcome.Agent != nil, baseBranch: work.BaseBranch, branchPrefix: j.branchPrefix(ctx, outcome.Agent)}
	if work.Task != "" {
		outputs.branchPrefix += work.Task + "-"
	}
	if !j.inputs.sidecar {
		if outputs.run {
			outputs.prompt = sidecar.Prompt(work)
		}
		if outputs.run && j.inputs.pullRequest != pullRequestNone {
			j.warn("The input pull_request has no effect, since Baton would not learn what the agent pushed: set the input sidecar to true.")
		}
		return outputs, nil
	}

	place, err := sidecar.Locate(j.inputs.sidecarDir, j.process.Getenv)
	if err != nil {
		return agentOutputs{}, err
	}
	handoff, err := sidecar.HandOff(place, work)
	if err != nil {
		return agentOutputs{}, err
	}
	for _, warning := range handoff.Warnings {
		j.warn(warning)
	}
	outputs.prompt, outputs.claudeArgs, outputs.mcpConfig = handoff.Prompt, handoff.ClaudeArgs, handoff.MCPConfig
	if outcome.Comment.ID == 0 {
		return outputs, nil // there is no comment to write back to
	}
	record := receipt{
		Key: rand.Text(), Number: outcome.Subject.Number, Comment: outcome.Comment.ID, OnPull: outcome.Subject.IsPull,
		Command: work.Command, Task: work.Task, Modes: work.Modes.Slugs(),
		BaseContains: outcome.State.Branches.ContainedIn(work.BaseBranch), OpenBranches: outcome.State.Branches.Open(),
		Plan: base, Text: outcome.State.Source.Text,
	}
	if err := record.save(j.runner); err != nil {
		return agentOutputs{}, err
	}
	return outputs, nil
}

// branchPrefix returns a prefix under which git accepts a new branch. Only a run pushes, so
// only a run is worth a request. If that fails, the prefix is the one that always works.
func (j *job) branchPrefix(ctx context.Context, agent *thread.AgentRequest) string {
	folder := strings.TrimSuffix(plan.RunPrefix, "/")
	isTaken := j.event.DefaultBranch == folder || agent != nil && agent.BaseBranch == folder
	if !isTaken && agent != nil && !agent.Refine {
		isTaken = j.hasBranch(ctx, folder)
	}
	if isTaken {
		return plan.FlatRunPrefix
	}
	return plan.RunPrefix
}

// agentJob says what the agent gets. base is what its changes are measured from.
func (j *job) agentJob(ctx context.Context, outcome thread.Outcome) (work sidecar.Job, base plan.Plan) {
	work = sidecar.Job{Plan: plan.Empty(), Toolsets: j.inputs.toolsets, Settings: j.inputs.run, DefaultBranch: j.event.DefaultBranch, Folder: j.checkoutFolder()}
	var subject thread.Subject
	if outcome.Subject != nil {
		subject = *outcome.Subject
	}
	if subject.Pull != nil {
		work.PullBase = subject.Pull.BaseRef
	}
	if outcome.State != nil {
		work.Plan, work.BaseBranch = outcome.State.Plan.Clone(), outcome.State.Branches.Latest()
	}
	if j.inputs.sidecar || outcome.Agent != nil {
		work.Request, work.Modes = subject.Request(), j.modes(ctx, subject)
	}
	if outcome.State != nil && outcome.State.Source.Task != "" && !subject.FromInput {
		work.Request = outcome.State.Source.Task // The plan was made from that, and not from the issue.
	}
	agent := outcome.Agent
	if agent == nil {
		return work, work.Plan.Clone()
	}
	work.Command, work.Task, work.BaseBranch = store.CommandRun, agent.Task, agent.BaseBranch
	work.Guidance, work.Comments = sanitize.Redact(agent.Guidance, j.inputs.token), j.redactComments(agent.Comments)
	if agent.Refine {
		work.Command = store.CommandRefine
		return work, work.Plan.Clone()
	}

	// A writer who names a task wants it now, whatever it waits for.
	work.Plan.StopWaiting(agent.Task)
	base = work.Plan.Clone()
	// A new run tries again the tasks that the last one left blocked or in progress.
	for _, t := range base.Open() {
		if agent.Task == "" || agent.Task == t.ID {
			work.Plan.SetStatus(t.ID, plan.Pending, j.process.Now())
		}
	}
	return work, base
}
