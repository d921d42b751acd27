// Package dag builds a graph of dependencies that never has a cycle.
package dag

import (
	"math/big"
	"slices"
)

// A Graph takes dependencies one at a time and refuses any that would close a
// cycle, so the earlier of two that conflict wins.
type Graph struct {
	needs [][]int
	// upstream[i] has bit j set if i waits for j, however indirectly.
	upstream []big.Int
	// named are the edges that the author named, which are kept even if others imply them.
	named map[[2]int]bool
}

// New returns a graph of n tasks, numbered from 0, with no dependencies.
func New(n int) *Graph {
	return &Graph{needs: make([][]int, n), upstream: make([]big.Int, n), named: map[[2]int]bool{}}
}

func (g *Graph) waits(task, other int) bool { return g.upstream[task].Bit(other) == 1 }

// Add makes a task wait for another, and reports false if that is a cycle.
func (g *Graph) Add(task, other int) bool {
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

// AddExplicit is Add for a dependency that the author spelled out.
func (g *Graph) AddExplicit(task, other int) bool {
	if !g.Add(task, other) {
		return false
	}
	if edge := [2]int{task, other}; task != other && !g.named[edge] {
		g.named[edge], g.needs[task] = true, append(g.needs[task], other)
	}
	return true
}

// Reduced returns what each task waits for, without what follows from the rest.
func (g *Graph) Reduced() [][]int {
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

// Positions returns where each task goes in a list that has what a task waits for
// above it, and otherwise keeps the given order.
func (g *Graph) Positions() []int {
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
