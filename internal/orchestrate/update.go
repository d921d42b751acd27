package orchestrate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// An Edited is a task after an edit, or before its removal.
type Edited struct {
	plan.Task
	// Note says what became of the task's unfinished changes. It is empty if nothing did.
	Note string
}

// Update edits a task. A status other than in-progress ends the task's delegation: its
// cost is recorded and its summary goes into the window. If there is a check, a task is
// completed only through the gate, as by [Session.Finish].
func (s *Session) Update(id string, e plan.Edit) (Edited, error) {
	ctx, status := context.Background(), *cmp.Or(e.Status, new(plan.Status))
	before, err := s.Task(id)
	if err != nil {
		return Edited{}, err
	}
	if status == before.Status {
		status = ""
	}
	if status == plan.Complete && s.check.Command != "" {
		task, err := s.completeThroughGate(ctx, before.ID, e)
		return Edited{Task: task}, err
	}
	leavesWork := false
	task, err := update(s, func(op operation) (plan.Task, error) {
		if err := errors.Join(op.normalize(&e), op.checkEditedStatus(before.ID, status, e)); err != nil {
			return before, err
		}
		if t := op.plan.Task(before.ID); t != nil && status == plan.Complete && (t.ChangedFiles || len(e.Commits) > 0) {
			e.Verification = new(plan.Unchecked)
		}
		isAlone := slices.Equal(plan.IDs(op.state.TasksAtHand()), []string{before.ID})
		switch status {
		case plan.Blocked:
			leavesWork = op.run.Command == store.CommandRun && isAlone || op.state.Gate.Failures[before.ID] > 0
		case plan.Skipped:
			leavesWork = op.failedCheck(before.ID)
		}
		return op.apply(before.ID, e)
	})
	edited := Edited{Task: task}
	switch {
	case err == nil && status == plan.Complete:
		s.advanceBase(ctx)
	case err == nil && leavesWork:
		edited.Note = s.stashLeftovers(ctx, []string{task.ID})
	}
	return edited, err
}

// checkEditedStatus refuses a new status that the edit may not set. status is empty if it stays.
func (op operation) checkEditedStatus(id string, status plan.Status, e plan.Edit) error {
	hasReason := strings.TrimSpace(*cmp.Or(e.Summary, e.Notes, new(""))) != ""
	switch {
	case status == "":
		return nil
	case status == plan.Skipped && op.session.check.Command != "" && !hasReason:
		return errors.New("a task is skipped only with a reason: give it as the summary")
	}
	return op.checkStatusChange(id, status)
}

func (s *Session) completeThroughGate(ctx context.Context, id string, e plan.Edit) (plan.Task, error) {
	a := &attempt{edit: e}
	isValidEdit := func(a *attempt) error {
		trial := a.plan.Clone()
		_, err := trial.Update(id, a.edit, s.now())
		return err
	}
	if err := s.attempt(ctx, a, []string{id}, isValidEdit); err != nil {
		return plan.Task{}, err
	}
	if len(a.outcome.Finished) > 0 {
		return s.Task(id)
	}
	next, err := s.HandOut(ctx)
	text := id + " is not complete. " + a.outcome.Reason
	if check := a.outcome.Check; check != nil {
		text = markdown.Paragraphs(text, check.Output)
	}
	return plan.Task{}, cmp.Or[error](err, Refusal(markdown.Paragraphs(text, next)))
}

// advanceBase keeps the commits of a task that was completed without the gate out of the next one's.
func (s *Session) advanceBase(ctx context.Context) {
	if !s.hasBase.Load() {
		return
	}
	now, err := s.checkout().Status(ctx)
	if err != nil {
		return
	}
	_ = s.store.Update(func(state *store.State) error { // At worst, the next task lists these commits too.
		if base := state.Gate.Base; base != nil {
			base.Head = now.Head
		}
		return nil
	})
}

// apply makes an edit that has been checked, with all that follows from a new status.
func (op operation) apply(id string, e plan.Edit) (plan.Task, error) {
	before, err := findTask(op.plan, id)
	if err != nil {
		return before, err
	}
	op.rememberEditRights(id, *cmp.Or(e.Mode, &before.Mode))
	task, err := op.plan.Update(id, e, op.session.now())
	if err != nil {
		return before, err
	}
	op.plan.SetCode(id, task.Code()) // This drops a short hash of a commit that the task has in full.
	if task.Status != plan.InProgress {
		op.endDelegation(id)
	} else if before.Status != plan.InProgress {
		_, err = op.claim(id, task.Mode)
	}
	if task.Status != before.Status && task.Status.Closed() {
		op.recordEnd(&task)
	}
	return *op.plan.Task(id), errors.Join(err, op.putResults(&task, e))
}

// recordEnd notes that the task has been completed or skipped in this session.
func (op operation) recordEnd(task *plan.Task) {
	h := &op.state.Handout
	if slices.Contains(h.Tasks, task.ID) && !slices.Contains(h.Launched, task.ID) {
		h.Told = append(h.Told, task.ID) // The main thread wrote the summary itself.
		h.EndedByMainThread++
	}
	op.state.Gate.HasFinishedTask = op.state.Gate.HasFinishedTask || task.Status == plan.Complete
	if op.state.Reviews.Latest = ""; isReview(task) {
		op.state.Reviews.Latest = task.ID
	}
}

// rememberEditRights keeps a task's changes under the check when it gets the mode with the slug.
func (op operation) rememberEditRights(id, slug string) {
	g := &op.state.Gate
	if t := op.plan.Task(id); t != nil && t.Mode != slug && g.Base != nil && op.mayChangeFiles(t) {
		g.HadEditRights = lists.MoveToEnd(g.HadEditRights, []string{id})
	}
}
