package action

import (
	"context"
	"errors"
	"fmt"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/thread"
)

// maxSummaryReport is the room for the report in the step's summary, in UTF-16 units. The
// runner drops a summary of over 1 MiB, and a unit takes three bytes at most.
const maxSummaryReport = 200_000

// post is the post step. It runs however the agent's step ended. It posts the
// report, and takes that step's changes to the plan comment.
func (j *job) post(ctx context.Context) error {
	handed, err := loadReceipt(j.runner)
	if err != nil || handed == nil {
		return err
	}
	if err := j.load(); err != nil {
		return err
	}
	state, lost := j.loadAgentState(handed)
	if lost != nil {
		state = store.State{Plan: handed.Plan.Clone()}
	}
	if err := j.connect(); err != nil {
		return errors.Join(lost, err)
	}

	after := j.allowedChanges(handed, &state.Plan)
	branches := j.confirmCode(ctx, handed, &after)
	report := j.newReport(handed, &state, &after)
	if lost != nil {
		report.Stop, report.StopDetail, report.Changes = comment.StoppedUnreadable, "", nil
	}
	if len(report.Changes) == 0 && handed.Command == "" {
		j.runner.Info("The agent changed nothing in the plan.")
		return errors.Join(lost, j.summarise("", nil))
	}
	result := comment.Result{Key: handed.Key, Plan: handed.Comment, Text: handed.Text, Changes: report.Changes, Branches: branches, Spent: report.Spent()}
	result.Answers = handed.answeredThreads(&after)
	outcome, err := j.syncer().ReportResult(ctx, handed.Number, result, report.Markdown(j.site(), comment.MaxReportLength), j.delivery(handed, branches, report))
	if errors.Is(err, thread.ErrPlanDeleted) || errors.Is(err, comment.ErrNewer) {
		j.warn("The agent's work is only in this summary, since " + err.Error() + ".")
		err = nil
	}
	j.warnUnsaved(outcome)
	j.finishPullRun(ctx, handed, result, &after)
	j.addPullCost(ctx, handed, outcome)
	if report.Pull.Number != 0 {
		branches = outcome.State.Branches
	}
	heading := report.Markdown(j.site(), maxSummaryReport) + "\n\n### The plan as the agent left it\n\n"
	return errors.Join(lost, err, j.summarise(heading, &comment.State{Plan: after, Branches: branches}))
}

func (j *job) loadAgentState(handed *receipt) (store.State, error) {
	place, err := sidecar.Locate(j.inputs.sidecarDir, j.process.Getenv)
	if err != nil {
		return store.State{}, err
	}
	state, err := store.Open(place.StateDir()).Load()
	if err != nil {
		return state, fmt.Errorf("the agent's progress cannot be read, so the plan comment stays as it was: %w", err)
	}
	if state.Plan.IsBlank() && len(handed.Plan.Tasks) > 0 {
		return state, errors.New("the state folder is empty, so the plan comment stays as it was: no step may delete " + place.StateDir())
	}
	return state, nil
}
