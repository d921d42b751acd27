package action

import (
	"context"
	"errors"
	"fmt"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sidecar"
	"github.com/baton-action/baton/internal/store"
	"github.com/baton-action/baton/internal/thread"
)

// post is the post step. It runs however the agent's step ended, and takes that
// step's changes to the plan comment.
func (j *job) post(ctx context.Context) error {
	handed, err := loadReceipt(j.runner)
	if err != nil || handed == nil {
		return err
	}
	if err := j.load(); err != nil {
		return err
	}
	place, err := sidecar.Locate(j.inputs.sidecarDir, j.process.Getenv)
	if err != nil {
		return err
	}
	state, err := store.Open(place.StateDir()).Load()
	if err != nil {
		return fmt.Errorf("the agent's progress cannot be read, so the plan comment stays as it was: %w", err)
	}
	if state.Plan.IsBlank() && len(handed.Plan.Tasks) > 0 {
		return errors.New("the state folder is empty, so the plan comment stays as it was: no step may delete " + place.StateDir())
	}
	if err := j.connect(); err != nil {
		return err
	}

	after := j.allowedChanges(handed, &state.Plan)
	branches := j.confirmCode(ctx, handed, &after)
	result := comment.Result{Key: handed.Key, Plan: handed.Comment, Changes: plan.Diff(&handed.Plan, &after), Branches: branches}
	if len(result.Changes) == 0 {
		j.runner.Info("The agent changed nothing in the plan.")
		return j.summarise("", nil)
	}
	outcome, err := j.syncer().ReportResult(ctx, handed.Number, result, comment.Report(&after, result.Changes))
	if errors.Is(err, thread.ErrPlanDeleted) || errors.Is(err, comment.ErrNewer) {
		j.warn("The agent's work is only in this summary, since " + err.Error() + ".")
		err = nil
	}
	j.warnUnsaved(outcome)
	return errors.Join(err, j.summarise("As the agent left it:\n\n", &comment.State{Plan: after, Branches: branches}))
}
