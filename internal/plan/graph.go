package plan

import (
	"cmp"
	"slices"

	"github.com/baton-action/baton/internal/dag"
	"github.com/baton-action/baton/internal/lists"
)

// A Graph answers questions about the dependencies of a plan as it was when
// [Plan.Graph] was called. Tasks are returned in the plan's order, unless a method says otherwise.
type Graph struct {
	tasks []*Task
	byID  map[string]*Task
}

// Graph indexes the plan's tasks.
func (p *Plan) Graph() Graph {
	g := Graph{tasks: p.All(), byID: make(map[string]*Task, len(p.Tasks))}
	for _, t := range g.tasks {
		g.byID[t.ID] = t
	}
	return g
}

// WaitsFor returns the task's dependencies that are still open.
func (g Graph) WaitsFor(t *Task) []string {
	return lists.Filter(t.Dependencies, func(id string) bool { return g.byID[id] != nil && !g.byID[id].Status.Closed() })
}

// Ready returns the pending tasks that wait for nothing. If a task file gives
// them priorities, the most urgent come first.
func (g Graph) Ready() []*Task {
	return mostUrgentFirst(lists.Filter(g.tasks, func(t *Task) bool { return t.Status == Pending && len(g.WaitsFor(t)) == 0 }), g.tasks)
}

// WithoutFileConflicts returns those of the candidates that can run at once: they share no
// file with each other or with a task in progress. It goes through them
// in the order of [Graph.Ready], and of two that share a file it returns the first.
func (g Graph) WithoutFileConflicts(candidates []*Task) []*Task {
	taken := map[string]bool{}
	take := func(t *Task) {
		for _, f := range t.Files {
			taken[f] = true
		}
	}
	for _, t := range g.tasks {
		if t.Status == InProgress {
			take(t)
		}
	}
	var offered []*Task
	for _, t := range mostUrgentFirst(candidates, g.tasks) {
		if !slices.ContainsFunc(t.Files, func(f string) bool { return taken[f] }) {
			take(t)
			offered = append(offered, t)
		}
	}
	return offered
}

// Stuck returns the open tasks that cannot go on: those that are blocked, and
// those that wait for one that is, however indirectly.
func (g Graph) Stuck() []*Task {
	stuck := map[string]bool{}
	for _, t := range g.Ordered() {
		stuck[t.ID] = t.Status == Blocked || !t.Status.Closed() && slices.ContainsFunc(t.Dependencies, func(id string) bool { return stuck[id] })
	}
	return lists.Filter(g.tasks, func(t *Task) bool { return stuck[t.ID] })
}

// Upstream returns every task that the given one depends on, however indirectly.
func (g Graph) Upstream(id string) []*Task {
	upstream, _ := dag.Sort(g.dependencies(cmp.Or(g.byID[id], &Task{})), g.dependencies)
	isUpstream := lists.Set(upstream)
	return lists.Filter(g.tasks, func(t *Task) bool { return isUpstream[t] })
}

// Ordered returns every task, each after those it depends on.
func (g Graph) Ordered() []*Task {
	order, _ := dag.Sort(g.tasks, g.dependencies)
	return order
}

// Cycle returns the ids of one cycle, each waiting for the next and the first
// repeated at the end, or nil if there is none.
func (g Graph) Cycle() []string {
	if _, cycles := dag.Sort(g.tasks, g.dependencies); len(cycles) > 0 {
		return IDs(cycles[0])
	}
	return nil
}

// dependencies returns the tasks that the task depends on, without ids that the plan lacks.
func (g Graph) dependencies(t *Task) []*Task {
	return lists.Filter(lists.Map(t.Dependencies, func(id string) *Task { return g.byID[id] }), func(other *Task) bool { return other != nil })
}

// IDs returns the ids of the tasks.
func IDs(tasks []*Task) []string { return lists.Map(tasks, func(t *Task) string { return t.ID }) }
