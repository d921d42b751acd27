package orchestrate

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/markdown"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/store"
)

// save writes what the attempt has found out to the state folder.
func (a *attempt) save(ctx context.Context, isAccepted bool) error {
	if err := a.settleCheckout(ctx, isAccepted); err != nil {
		return err
	}
	_, err := update(a.session, func(op operation) (struct{}, error) {
		report := &op.state.Report
		op.state.Gate, report.UntouchedFailure = a.state.Gate, a.state.Report.UntouchedFailure
		report.Stop, report.StopDetail = a.state.Report.Stop, a.state.Report.StopDetail
		for _, t := range lists.Filter(a.tasks, a.mayChangeFiles) {
			op.addCode(t.ID, a.code)
		}
		switch {
		case isAccepted:
			return struct{}{}, a.complete(op)
		case a.giveUpAs != "":
			return struct{}{}, a.giveUp(op)
		}
		return struct{}{}, nil
	})
	if err == nil && a.giveUpAs == plan.Blocked {
		a.outcome.Reason = sentences(a.outcome.Reason, a.session.stashLeftovers(ctx, plan.IDs(a.tasks)))
	}
	return err
}

// settleCheckout makes accepted work the base of the next tasks, and keeps the hooks from
// giving Baton's commit to another task.
func (a *attempt) settleCheckout(ctx context.Context, isAccepted bool) error {
	g, check := &a.state.Gate, a.outcome.Check
	if isAccepted && check != nil {
		switch {
		case check.Passed:
			g.Baseline, g.Reproduced = store.BaselinePasses, false
		case g.Baseline == store.BaselineFails && !g.Reproduced:
			g.ToldOfBaseline = true
		default:
			g.Reproduced = true
		}
	}
	if !a.code.ChangedFiles {
		return nil
	}
	now, err := a.repo.Status(ctx)
	if err != nil {
		return err
	}
	if isAccepted {
		g.Base, g.Signed, g.ChangedFiles = &now, store.SignedFiles{}, lists.MoveToEnd(g.ChangedFiles, a.changes.files())
	}
	return a.session.store.UpdateLedger(func(_ *store.State, ledger *store.Ledger) error {
		ledger.Settle(now, plan.IDs(a.tasks))
		return nil
	})
}

func (op operation) addCode(id string, code plan.Code) {
	if t := op.plan.Task(id); t != nil && code.ChangedFiles {
		code.Branches, code.Commits = lists.MoveToEnd(t.Branches, code.Branches), lists.MoveToEnd(t.Commits, code.Commits)
		op.plan.SetCode(id, code)
	}
}

// complete ticks the tasks in the saved state, which op has.
func (a *attempt) complete(op operation) error {
	op.addMainThreadCost(plan.IDs(a.tasks))
	for _, t := range a.tasks {
		edit := a.edit
		edit.Status, edit.Verification = new(plan.Complete), new(a.verified[t.ID])
		if len(a.code.Commits) > 0 {
			edit.Branches, edit.Commits = nil, nil // What git shows outranks what the model reports.
		}
		if _, err := op.apply(t.ID, edit); err != nil {
			return err
		}
	}
	a.outcome.Finished = plan.IDs(a.tasks)
	added, err := op.addFindings(a.tasks[0].ID, a.findings)
	if len(added) > 0 {
		a.note("note.findings", strings.Join(added, ", "))
	}
	return err
}

// giveUp ends the tasks that the check has refused too often, with its output as their summary.
func (a *attempt) giveUp(op operation) error {
	catalog, times := message.Catalog(op.plan.Language), strconv.Itoa(MaxFailures)
	summary := catalog.Text("sidecar.not_reproduced", times)
	if a.giveUpAs == plan.Blocked {
		output := "```\n" + strings.ReplaceAll(a.outcome.Check.Output, "```", "'''") + "\n```"
		summary = markdown.Paragraphs(catalog.Text("sidecar.check_failed", times), output)
	}
	op.addMainThreadCost(plan.IDs(a.tasks))
	var errs []error
	for _, t := range a.tasks {
		_, err := op.apply(t.ID, plan.Edit{Status: &a.giveUpAs, Summary: &summary})
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// addMainThreadCost shares what the main thread has used since the last finished task among
// these tasks. A delegated task gets its cost when its delegation ends.
func (op operation) addMainThreadCost(ids []string) {
	op.state.CountTokens()
	ids = lists.Filter(ids, func(id string) bool { return op.state.Delegation(id) == nil })
	agent, since, now := &op.state.Agent, op.state.Handout.Since, op.session.now()
	for _, id := range ids {
		elapsed := time.Duration(0)
		if !since.IsZero() {
			elapsed = max(0, now.Sub(since)) / time.Duration(len(ids))
		}
		op.plan.AddCost(id, (agent.Tokens-agent.TokensOfTasks)/len(ids), elapsed)
	}
	agent.TokensOfTasks, op.state.Handout.Since = agent.Tokens, now.UTC()
}

// stashLeftovers moves the uncommitted changes of tasks that were given up to git's stash if
// other tasks are still to be done, whose commits and checks they would spoil. It returns what
// the model has to know about them, or "".
func (s *Session) stashLeftovers(ctx context.Context, givenUp []string) string {
	op, err := s.readOnly()
	if err != nil || !slices.ContainsFunc(op.startable(), op.mayChangeFiles) {
		return ""
	}
	left, stashed, committed := s.unfinishedChanges(ctx), "", ""
	// If the stash fails, the changes stay, and the next task's check still covers them.
	if len(left.uncommitted) > 0 && s.checkout().Stash(ctx, left.uncommitted, "Baton: unfinished "+strings.Join(givenUp, ", ")) == nil {
		stashed = say("note.stashed", listFiles(left.uncommitted))
	}
	hasFailed := slices.ContainsFunc(givenUp, func(id string) bool { return op.state.Gate.Failures[id] > 0 })
	if hasFailed && len(left.commits) > 0 {
		committed = say("note.commits_stay", listFiles(changes{commits: left.commits}.files()))
	}
	return sentences(stashed, committed)
}

// failedCheck reports whether the check has refused the task's changes. A reproduction is
// refused for the opposite reason, and its changes may hold the fix.
func (op operation) failedCheck(id string) bool {
	t := op.plan.Task(id)
	return t != nil && op.state.Gate.Failures[id] > 0 && !op.isReproduction(t)
}
