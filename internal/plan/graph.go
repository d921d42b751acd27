package plan

import (
	"slices"

	"github.com/baton-action/baton/internal/lists"
)

// A Graph answers questions about the dependencies of a plan as it was when
// [Plan.Graph] was called. Tasks are returned in the plan's order.
type Graph struct {
	tasks []*Task
	index map[string]int
}

// Graph indexes the plan's tasks.
func (p *Plan) Graph() Graph {
	g := Graph{tasks: p.All(), index: make(map[string]int, len(p.Tasks))}
	for i := range p.Tasks {
		g.index[p.Tasks[i].ID] = i
	}
	return g
}

// WaitsFor returns the task's dependencies that are still open.
func (g Graph) WaitsFor(t *Task) []string {
	return lists.Filter(t.Dependencies, func(id string) bool {
		i, ok := g.index[id]
		return ok && !g.tasks[i].Status.Closed()
	})
}

// Ready returns the pending tasks that wait for nothing.
func (g Graph) Ready() []*Task {
	return lists.Filter(g.tasks, func(t *Task) bool { return t.Status == Pending && len(g.WaitsFor(t)) == 0 })
}

// WithoutFileConflicts returns those of the candidates that can run at once: they share no
// file with each other or with a task in progress. Of two that do, it returns the first.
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
	for _, t := range candidates {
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
	stuck := make([]bool, len(g.tasks))
	order, _ := g.sorted()
	for _, i := range order {
		t := g.tasks[i]
		stuck[i] = t.Status == Blocked || !t.Status.Closed() &&
			slices.ContainsFunc(g.WaitsFor(t), func(id string) bool { return stuck[g.index[id]] })
	}
	return g.pick(stuck)
}

// Upstream returns every task that the given one depends on, however indirectly.
func (g Graph) Upstream(id string) []*Task {
	seen := make([]bool, len(g.tasks))
	var queue []string
	if i, ok := g.index[id]; ok {
		queue = slices.Clone(g.tasks[i].Dependencies)
	}
	for len(queue) > 0 {
		i, ok := g.index[queue[0]]
		queue = queue[1:]
		if ok && !seen[i] {
			seen[i] = true
			queue = append(queue, g.tasks[i].Dependencies...)
		}
	}
	return g.pick(seen)
}

// Ordered returns every task, each after those it depends on.
func (g Graph) Ordered() []*Task {
	order, _ := g.sorted()
	return lists.Map(order, func(i int) *Task { return g.tasks[i] })
}

// Cycle returns the ids of one cycle, each waiting for the next and the first
// repeated at the end, or nil if there is none.
func (g Graph) Cycle() []string {
	_, cycle := g.sorted()
	return cycle
}

// sorted lists task indexes with dependencies first, or stops at a cycle.
func (g Graph) sorted() (order []int, cycle []string) {
	const unseen, onPath, done = 0, 1, 2
	state := make([]byte, len(g.tasks))
	var path []string
	var visit func(i int) bool
	visit = func(i int) bool {
		id := g.tasks[i].ID
		if state[i] == onPath {
			cycle = append(slices.Clone(path[slices.Index(path, id):]), id)
		}
		if state[i] != unseen {
			return state[i] == done
		}
		state[i], path = onPath, append(path, id)
		for _, dep := range g.tasks[i].Dependencies {
			if j, ok := g.index[dep]; ok && !visit(j) {
				return false
			}
		}
		state[i], path, order = done, path[:len(path)-1], append(order, i)
		return true
	}
	for i := range g.tasks {
		if !visit(i) {
			return nil, cycle
		}
	}
	return order, nil
}

func (g Graph) pick(chosen []bool) []*Task {
	return lists.Filter(g.tasks, func(t *Task) bool { return chosen[g.index[t.ID]] })
}

// IDs returns the ids of the tasks.
func IDs(tasks []*Task) []string { return lists.Map(tasks, func(t *Task) string { return t.ID }) }
