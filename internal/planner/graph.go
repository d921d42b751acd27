package planner

import (
	"math/big"
	"slices"
)

// A graph takes dependencies one at a time and refuses any that would close a
// cycle, so the earlier of two that conflict wins.
type graph struct {
	needs [][]int
	// upstream[i] has bit j set if i waits for j, however indirectly.
	upstream []big.Int
	// named are the edges that the author named, which are kept even if others imply them.
	named map[[2]int]bool
}

func newGraph(n int) *graph {
	return &graph{needs: make([][]int, n), upstream: make([]big.Int, n), named: map[[2]int]bool{}}
}

func (g *graph) waits(task, other int) bool { return g.upstream[task].Bit(other) == 1 }

// add makes a task wait for another, and reports false if that is a cycle.
func (g *graph) add(task, other int) bool {
	if task == other || g.waits(task, other) {
		return true
	}
	if g.waits(other, task) {
		return false
	}
	g.needs[task] = append(g.needs[task], other)
	for i := range g.upstream {
		if up := &g.upstream[i]; i == task || g.waits(i, task) {
			up.SetBit(up.Or(up, &g.upstream[other]), other, 1)
		}
	}
	return true
}

// name is add for a dependency that the author spelled out.
func (g *graph) name(task, other int) bool {
	if !g.add(task, other) {
		return false
	}
	if edge := [2]int{task, other}; task != other && !g.named[edge] {
		g.named[edge], g.needs[task] = true, append(g.needs[task], other)
	}
	return true
}

// reduced returns what each task waits for, without what follows from the rest.
func (g *graph) reduced() [][]int {
	direct := make([][]int, len(g.needs))
	for task, needs := range g.needs {
		var implied big.Int
		for _, other := range needs {
			implied.Or(&implied, &g.upstream[other])
		}
		for _, other := range needs {
			if implied.Bit(other) == 0 || g.named[[2]int{task, other}] {
				direct[task] = append(direct[task], other)
			}
		}
		slices.Sort(direct[task])
		direct[task] = slices.Compact(direct[task])
	}
	return direct
}

// places returns where each task goes in a list that has what a task waits for
// above it, and otherwise keeps the given order.
func (g *graph) places() []int {
	place, next := slices.Repeat([]int{-1}, len(g.needs)), 0
	var visit func(task int)
	visit = func(task int) {
		if place[task] >= 0 {
			return
		}
		for _, other := range slices.Sorted(slices.Values(g.needs[task])) {
			visit(other)
		}
		place[task] = next
		next++
	}
	for task := range g.needs {
		visit(task)
	}
	return place
}
