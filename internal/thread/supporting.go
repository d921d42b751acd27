package thread

import (
	"context"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// skipSupportingTasks skips each task that Baton added for work which is all skipped now, and
// reopens it with that work. It does each once, so a person can still untick such a task.
func (s *issueSync) skipSupportingTasks(_ context.Context, p *pass) error {
	current := &p.state.Plan
	var skippedByBaton []string
	for _, t := range lists.Filter(current.All(), supportsOtherWork) {
		work := workOf(current, t)
		isWorkSkipped := len(work) > 0 && !slices.ContainsFunc(work, func(w *plan.Task) bool { return w.Status != plan.Skipped })
		wasSkippedByBaton := slices.Contains(p.state.SkippedWithWork, t.ID)
		switch {
		case isWorkSkipped && wasSkippedByBaton:
			skippedByBaton = append(skippedByBaton, t.ID)
		case isWorkSkipped && !t.Status.Closed():
			current.SetStatus(t.ID, plan.Skipped, s.syncer.Now)
			skippedByBaton = append(skippedByBaton, t.ID)
		case wasSkippedByBaton && t.Status == plan.Skipped && len(work) > 0:
			current.SetStatus(t.ID, plan.Pending, s.syncer.Now)
		}
	}
	p.state.SkippedWithWork = skippedByBaton
	return nil
}

// supportsOtherWork reports whether Baton added the task for the sake of others, as it adds a
// failing test for a fix. The fix itself and a pull request's reviews are work of their own.
func supportsOtherWork(t *plan.Task) bool {
	step, isStep := strings.CutPrefix(t.Key, "playbook:")
	return t.Origin == plan.FromPlaybook && isStep && step != "fix" && step != "review"
}

// workOf returns the tasks that a supporting task waits for or that wait for it. If there are
// none, it supports all of the work.
func workOf(p *plan.Plan, supporting *plan.Task) []*plan.Task {
	graph := p.Graph()
	work := lists.Filter(p.All(), func(t *plan.Task) bool { return !supportsOtherWork(t) })
	upstream := lists.Set(graph.Upstream(supporting.ID))
	connected := lists.Filter(work, func(t *plan.Task) bool { return upstream[t] || slices.Contains(graph.Upstream(t.ID), supporting) })
	if len(connected) == 0 {
		return work
	}
	return connected
}
