package orchestrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
)

// An Offer is the outcome of [Session.Next].
type Offer struct {
	// Task is nil if none is ready, and Reason then says why.
	Task   *plan.Task
	Reason string
	// Interrupted lists tasks in progress that no living server holds. They are
	// never offered, since a client may work on without its server.
	Interrupted []string
}

// Next returns the run's first task that is ready and shares no file with one
// in progress. With claim it is marked in progress, so nobody else is offered it.
func (s *Session) Next(claim bool) (Offer, error) {
	if !claim {
		t, err := s.view()
		if err != nil {
			return Offer{}, err
		}
		return t.offer(), nil
	}
	var offer Offer
	err := s.update(func(t turn) error {
		if offer = t.offer(); offer.Task == nil {
			return nil
		}
		id := offer.Task.ID
		if err := t.maySet(id, plan.InProgress); err != nil {
			return err
		}
		_, err := t.claim(id, offer.Task.Mode)
		offer.Task = t.State.Plan.Task(id)
		return err
	})
	return offer, err
}

func (t turn) offer() Offer {
	var offer Offer
	for _, task := range t.ours(plan.InProgress) {
		if d := t.Delegation(task.ID); d == nil || !t.store.Holds(d.Holder) {
			offer.Interrupted = append(offer.Interrupted, task.ID)
		}
	}
	graph := t.State.Plan.Graph()
	ready := slices.DeleteFunc(graph.Ready(), func(task *plan.Task) bool { return !t.InRun(t.Run, task.ID) })
	if free := graph.WithoutFileConflicts(ready); len(free) > 0 {
		offer.Task = free[0]
	} else {
		offer.Reason = t.whyNone(graph, ready, offer.Interrupted)
	}
	return offer
}

// ours returns the run's tasks that have the status.
func (t turn) ours(status plan.Status) []*plan.Task {
	var tasks []*plan.Task
	for i := range t.State.Plan.Tasks {
		if task := &t.State.Plan.Tasks[i]; task.Status == status && t.InRun(t.Run, task.ID) {
			tasks = append(tasks, task)
		}
	}
	return tasks
}

func (t turn) whyNone(graph plan.Graph, crowded []*plan.Task, interrupted []string) string {
	if len(t.State.Plan.Tasks) == 0 {
		return "The plan has no tasks. Add some with create_task, or with decompose_task and save."
	}
	var waiting []string
	for _, task := range t.ours(plan.Pending) {
		if open := graph.WaitsFor(task); len(open) > 0 {
			waiting = append(waiting, fmt.Sprintf("%s (for %s)", task.ID, some(open)))
		}
	}
	var reasons []string
	say := func(format string, ids []string) {
		if len(ids) > 0 {
			reasons = append(reasons, fmt.Sprintf(format, some(ids)))
		}
	}
	say("In progress: %s.", plan.IDs(t.ours(plan.InProgress)))
	say("Interrupted, for boomerang to take up again: %s.", interrupted)
	say("Sharing a file with a task in progress: %s.", plan.IDs(crowded))
	say("Blocked: %s.", plan.IDs(t.ours(plan.Blocked)))
	say("Waiting: %s.", waiting)
	switch {
	case len(reasons) > 0:
		return "No task is ready. " + strings.Join(reasons, " ")
	case t.Run.Task != "":
		return fmt.Sprintf("This run is only for %s, and nothing of it is left to do.", t.Run.Task)
	}
	return "Every task is complete or skipped."
}

// some lists the first few of many.
func some(items []string) string {
	const few = 8
	if len(items) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
	}
	return strings.Join(items, ", ")
}
