package orchestrate

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// An Outcome is the result of an attempt to finish tasks.
type Outcome struct {
	// Finished has the ids of the tasks that are now complete. If it is empty, Reason says
	// why and what to do. Otherwise Reason is a remark, or empty.
	Finished []string
	Reason   string
	// Check is nil if the check did not run.
	Check *gate.Result
	// Commit is the newest commit of the tasks' work.
	Commit string
	// Next is the next brief, or says why there is none. It is empty while the same tasks stay at hand.
	Next string
}

// A Refusal is a reason not to finish tasks that the agent can act on. It is no failure of the call.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refuse(key string, values ...string) error { return Refusal(say(key, values...)) }

// An attempt is one try at finishing tasks. It works on a copy of the state, because the
// check can take minutes and the hooks must not wait that long for the state's lock.
type attempt struct {
	operation
	tasks []*plan.Task
	// edit is applied to each task that is finished, and findings become tasks.
	edit     plan.Edit
	findings []string

	repo gate.Repo
	// lock is nil in a folder that is no git checkout.
	lock    *gate.Lock
	changes changes

	// These are what the attempt has found out.
	outcome  Outcome
	verified map[string]plan.Verification
	code     plan.Code
	// giveUpAs is the status of tasks that the check has refused too often.
	giveUpAs plan.Status
}

// Finish checks the work in the checkout, commits it, pushes it if the run pushes, completes
// the tasks and hands out the next ones. Each finding of a review becomes a task.
func (s *Session) Finish(ctx context.Context, ids []string, summary string, findings []string) (Outcome, error) {
	if len(ids) == 0 {
		return Outcome{}, errors.New("task_ids is empty: name the tasks whose work is done")
	}
	findings = lists.Filter(findings, func(finding string) bool { return strings.TrimSpace(finding) != "" })
	if len(findings) > 0 {
		summary = strings.TrimSpace(summary + findingsSeparator + strings.Join(findings, "\n- "))
	}
	a := &attempt{edit: plan.Edit{Summary: &summary}, findings: findings}
	if err := s.attempt(ctx, a, ids, (*attempt).checkOrder, (*attempt).checkFindings); err != nil {
		return Outcome{}, err
	}
	if len(a.outcome.Finished) == 0 && a.giveUpAs == "" && a.state.Report.Stop != store.StoppedByPush {
		return a.outcome, nil
	}
	next, err := update(s, func(op operation) (string, error) {
		next, err := op.handOut(ctx)
		return op.route(next), err
	})
	a.outcome.Next = next
	return a.outcome, err
}

// attempt takes the tasks through the gate, and saves what came of it. The preconditions
// are tested first.
func (s *Session) attempt(ctx context.Context, a *attempt, ids []string, preconditions ...func(*attempt) error) (err error) {
	s.finishing.Lock()
	defer s.finishing.Unlock()
	if err := s.recordBase(ctx, s.opened); err != nil {
		return err
	}
	if a.repo = s.checkout(); a.repo.Exists() {
		if a.lock, err = a.repo.Lock(ctx); err != nil {
			return err
		}
		defer a.lock.Close()
	}
	if a.operation, err = s.readOnly(); err != nil {
		return err
	}
	if err := errors.Join(a.normalize(&a.edit), a.findTasks(ids)); err != nil {
		return err
	}
	err = a.passGate(ctx, preconditions)
	reason, isRefused := errors.AsType[Refusal](err)
	if err != nil && !isRefused {
		return err
	}
	if isRefused {
		a.outcome.Reason = string(reason)
	}
	return a.save(ctx, !isRefused)
}

func (a *attempt) passGate(ctx context.Context, preconditions []func(*attempt) error) error {
	for _, test := range preconditions {
		if err := test(a); err != nil {
			return err
		}
	}
	for _, stage := range []func(context.Context) error{a.findChanges, a.verify, a.deliver} {
		if err := stage(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) findTasks(ids []string) error {
	for _, id := range ids {
		task, err := findTask(a.plan, id)
		if err == nil {
			err = a.checkStatusChange(task.ID, plan.Complete)
		}
		if err != nil {
			return err
		}
		a.tasks = append(a.tasks, a.plan.Task(task.ID))
	}
	a.tasks = lists.Unique(a.tasks)
	return nil
}

// checkOrder refuses a task that is closed, or that waits for one outside the call.
func (a *attempt) checkOrder() error {
	graph, named := a.plan.Graph(), plan.IDs(a.tasks)
	for _, t := range a.tasks {
		if t.Status.Closed() {
			return refuse("refused.closed", t.ID, string(t.Status))
		}
		if open := lists.Filter(graph.WaitsFor(t), func(id string) bool { return !slices.Contains(named, id) }); len(open) > 0 {
			return refuse("refused.waits", t.ID, shorten.List(open, maxListed))
		}
	}
	return nil
}

// note adds a remark to the outcome.
func (a *attempt) note(key string, values ...string) {
	a.outcome.Reason = sentences(a.outcome.Reason, say(key, values...))
}
