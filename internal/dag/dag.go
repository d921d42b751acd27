// Package dag sorts a graph of dependencies, and builds one that never has a cycle.
package dag

import (
	"math/big"
	"slices"
)

// A Graph refuses any dependency that would close a cycle. Of two dependencies
// that conflict, the one that was added first is kept.
type Graph struct {
	dependencies [][]int
	// upstream[i] has bit j set if task i waits for task j, directly or indirectly.
	upstream []big.Int
	explicit map[edge]bool
}

type edge struct{ task, other int }

// New returns a graph of n tasks, numbered from 0, with no dependencies.
func New(n int) *Graph {
	return &Graph{dependencies: make([][]int, n), upstream: make([]big.Int, n), explicit: map[edge]bool{}}
}

func (g *Graph) waitsFor(task, other int) bool { return g.upstream[task].Bit(other) == 1 }

// AddAll makes a task wait for each of the others, except those that would close
// a cycle. It refuses the task itself. One call walks the graph once, so it is
// much cheaper than a call of [Graph.Add] for each dependency.
func (g *Graph) AddAll(task int, others []int) (added, refused []int) {
	var gained big.Int
	for _, other := range others {
		if other == task || g.waitsFor(other, task) {
			refused = append(refused, other)
			continue
		}
		added = append(added, other)
		gained.Or(&gained, &g.upstream[other]).SetBit(&gained, other, 1)
	}
	if len(added) == 0 {
		return nil, refused
	}
	g.dependencies[task] = append(g.dependencies[task], added...)
	for i := range g.upstream {
		if i == task || g.waitsFor(i, task) {
			g.upstream[i].Or(&g.upstream[i], &gained)
		}
	}
	return added, refused
}

// Add makes a task wait for another, and reports false if that would close a
// cycle. It ignores a dependency of a task on itself.
func (g *Graph) Add(task, other int) bool {
	if task == other || g.waitsFor(task, other) {
		return true
	}
	_, refused := g.AddAll(task, []int{other})
	return len(refused) == 0
}

// AddExplicit is [Graph.Add] for a dependency that the author wrote out.
// [Graph.Reduced] keeps it even if other dependencies imply it.
func (g *Graph) AddExplicit(task, other int) bool {
	if task == other {
		return true
	}
	added, _ := g.AddAll(task, []int{other})
	g.explicit[edge{task, other}] = len(added) > 0
	return len(added) > 0
}

// Reduced returns each task's sorted dependencies, without those that the others
// imply. If 2 waits for 1 and 0, and 1 waits for 0, then 2 lists only 1.
func (g *Graph) Reduced() [][]int {
	direct := make([][]int, len(g.dependencies))
	for task, others := range g.dependencies {
		var implied big.Int
		for _, other := range others {
			implied.Or(&implied, &g.upstream[other])
		}
		for _, other := range others {
			if implied.Bit(other) == 0 || g.explicit[edge{task, other}] {
				direct[task] = append(direct[task], other)
			}
		}
		slices.Sort(direct[task])
		direct[task] = slices.Compact(direct[task])
	}
	return direct
}

// Order returns the tasks in ascending order, except that each task's
// dependencies are moved ahead of it.
func (g *Graph) Order() []int {
	tasks := make([]int, len(g.dependencies))
	for i := range tasks {
		tasks[i] = i
	}
	order, _ := Sort(tasks, func(task int) []int { return slices.Sorted(slices.Values(g.dependencies[task])) })
	return order
}

// Positions returns each task's index in [Graph.Order].
func (g *Graph) Positions() []int {
	positions := make([]int, len(g.dependencies))
	for position, task := range g.Order() {
		positions[task] = position
	}
	return positions
}
