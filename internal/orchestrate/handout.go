package orchestrate

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/store"
)

// FirstBrief hands out the first tasks of the run that the folder holds, and returns what
// the prompt says about them. It needs no checkout, so the action's step can call it.
func FirstBrief(ctx context.Context, folder *store.Store) (string, error) {
	s := &Session{repo: folder.Dir(), store: folder, windowSize: DefaultWindow, now: time.Now}
	return update(s, func(op operation) (string, error) { return op.handOut(ctx) })
}

// HandOut is called after an edit of the plan. In a run it returns what the agent does next,
// or "" if the edit has not changed that.
func (s *Session) HandOut(ctx context.Context) (string, error) {
	if run, _, err := s.store.Run(); err != nil || run.Command != store.CommandRun {
		return "", err
	}
	return update(s, func(op operation) (string, error) {
		before := op.state.Handout
		if len(before.Tasks) > 0 && slices.Equal(plan.IDs(op.stillAtHand()), before.Tasks) {
			return "", nil
		}
		next, err := op.handOut(ctx)
		if before.IsOver && op.state.Handout.IsOver {
			return "", err
		}
		return op.route(next), err
	})
}

// route returns what the caller of a tool is told. A subagent is told to end, and the main
// thread gets the next brief from a hook when the subagent returns.
func (op operation) route(next string) string {
	h := &op.state.Handout
	if len(h.Launched) == 0 || slices.ContainsFunc(op.state.TasksAtHand(), func(t *plan.Task) bool { return slices.Contains(h.Launched, t.ID) }) {
		return next
	}
	h.ForMainThread = next
	return say("next.subagent_ends")
}

// stillAtHand returns the tasks at hand that nothing has come to stand in the way of.
func (op operation) stillAtHand() []*plan.Task {
	graph := op.plan.Graph()
	var tasks []*plan.Task
	for _, t := range op.state.TasksAtHand() {
		if !slices.ContainsFunc(graph.WaitsFor(t), func(id string) bool { return !slices.Contains(plan.IDs(tasks), id) }) {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

// handOut decides what the agent does next, records it, and returns the words for it.
func (op operation) handOut(ctx context.Context) (string, error) {
	h, left, wasDelegated := &op.state.Handout, op.stillAtHand(), op.state.Handout.Brief != ""
	stretch, isDelegated := op.nextStretch()
	if stop := op.reasonToStop(len(left)+len(stretch) > 0); stop != "" {
		h.Tasks, h.Brief, h.IsOver = nil, "", true
		return say("next.over", stop), nil
	}
	// The rest of the main thread's stretch stays with it, unless its context has become too large.
	if len(left) > 0 && (wasDelegated || !isDelegated || !slices.Contains(left, stretch[0])) {
		h.Tasks = plan.IDs(left)
		return say("next.still_at_hand", listIDs(left), left[0].ID, strconv.Quote(oneLine(left[0].Title))), nil
	}
	h.Tasks, h.Brief, h.IsOver, h.Since = plan.IDs(stretch), "", false, op.session.now().UTC()
	if len(stretch) == 0 {
		return op.whyNothingStarts(), nil
	}
	if !isDelegated {
		return op.brief(ctx, briefRequest{tasks: stretch, reader: mainThread})
	}
	var err error
	h.Brief, err = op.brief(ctx, briefRequest{tasks: stretch, reader: subagent})
	return say("next.delegate", strings.Join(h.Tasks, " "), op.run.Agent(op.run.ModeOf(stretch[0]).Slug)), err
}

// reasonToStop returns why no task may start, or "". It records a time limit that leaves work undone.
func (op operation) reasonToStop(hasWork bool) string {
	switch {
	case op.state.Report.Stop == store.StoppedByPush:
		return say("next.push_failed")
	case !hasWork || !op.isPastDeadline():
		return ""
	case op.run.Command == store.CommandRun:
		op.state.Report.Stop = store.StoppedByTime
	}
	return say("next.time_is_up")
}

func (op operation) isPastDeadline() bool {
	now := op.session.now()
	return op.run.IsPastDeadline(now) || store.Run{Deadline: op.session.deadline}.IsPastDeadline(now)
}

// checkRunGoesOn refuses to start the task once the run has reached one of its limits.
func (op operation) checkRunGoesOn(id string) error {
	if stop := op.reasonToStop(true); stop != "" {
		return errors.New(say("next.over", stop))
	}
	if op.run.Command == store.CommandRun && op.state.Reviews.Round[id] > store.MaxReviewRounds {
		return errors.New(say("next.review_rounds", strconv.Itoa(store.MaxReviewRounds), id))
	}
	return nil
}

func (op operation) whyNothingStarts() string {
	if busy := op.tasksOfRun(plan.InProgress); len(busy) > 0 {
		return say("next.in_progress", listIDs(busy))
	}
	op.state.Handout.IsOver = true
	if findings := op.pastLastRound(); len(findings) > 0 {
		op.state.Report.Stop, op.state.Report.StopDetail = store.StoppedByRounds, listIDs(findings)
		return say("next.over", say("next.review_rounds", strconv.Itoa(store.MaxReviewRounds), listIDs(findings)))
	}
	open := lists.Map(slices.Concat(op.tasksOfRun(plan.Blocked), op.tasksOfRun(plan.Pending)), func(t *plan.Task) string {
		return t.ID + " (" + string(t.Status) + ")"
	})
	if len(open) > 0 {
		return say("next.over", say("next.left_open", shorten.List(open, maxListed)))
	}
	return say("next.over", say("next.all_done"))
}
