package planner

import (
	"slices"

	"github.com/baton-action/baton/internal/dag"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
)

// maxCycleWarnings keeps many cycles from filling the comment.
const maxCycleWarnings = 3

// orderTasks numbers the tasks and sets their dependencies. The most reliable rule goes
// first, and the graph refuses what contradicts an earlier one.
func orderTasks(groups []group, req *request.Request, say message.Catalog) (tasks []plan.Task, warnings []string) {
	g := dag.New(len(groups))
	cycles := orderAsStated(g, groups, req.Dependencies)
	orderByLinks(g, groups)
	orderByPhase(g, groups)
	orderByHeading(g, groups)
	orderByStage(g, groups)
	orderByActivity(g, groups)

	dependencies, position := pastClosedTasks(g, groups), g.Positions()
	idOf := func(group int) string { return plan.ID(position[group] + 1) }
	tasks = make([]plan.Task, len(groups))
	for i := range groups {
		t := groups[i].task
		slices.SortFunc(dependencies[i], func(a, b int) int { return position[a] - position[b] })
		t.ID, t.Dependencies = idOf(i), lists.Map(dependencies[i], idOf)
		tasks[position[i]] = t
	}
	for _, cycle := range lists.First(cycles, maxCycleWarnings) {
		warnings = append(warnings, say.Text("planner.cycle", idOf(cycle[0]), idOf(cycle[1])))
	}
	return tasks, warnings
}

// pastClosedTasks returns each task's direct dependencies. A closed task holds nothing back, so
// a task that waits for one also waits for the open tasks before it.
func pastClosedTasks(g *dag.Graph, groups []group) [][]int {
	dependencies := g.Reduced()
	isOpen := func(i int) bool { return !groups[i].task.Status.Closed() }
	for _, i := range g.Order() {
		for _, j := range dependencies[i] {
			if !isOpen(j) {
				dependencies[i] = lists.Unique(append(dependencies[i], lists.Filter(dependencies[j], isOpen)...))
			}
		}
	}
	return dependencies
}

// orderAsStated adds the author's dependencies, and returns the pairs of groups that would close a cycle.
func orderAsStated(g *dag.Graph, groups []group, dependencies []request.Dependency) (cycles [][2]int) {
	groupOf := map[int]int{}
	for i := range groups {
		for _, c := range groups[i].members {
			if c.isAsk() {
				groupOf[c.askIndex] = i
			}
		}
	}
	for _, d := range dependencies {
		task, other := groupOf[d.Ask], groupOf[d.WaitsFor]
		// Grouping can make a cycle that the author never stated, which gets no warning.
		isUngrouped := len(groups[task].members) == 1 && len(groups[other].members) == 1
		if pair := [2]int{task, other}; !g.AddExplicit(task, other) && isUngrouped && !slices.Contains(cycles, pair) {
			cycles = append(cycles, pair)
		}
	}
	return cycles
}

// orderByLinks follows "first", "then" and "finally". In a list, they order only that list.
func orderByLinks(g *dag.Graph, groups []group) {
	previous := -1
	for i := range groups {
		own := groups[i].first()
		if !own.isAsk() {
			continue
		}
		for j := range groups {
			other := groups[j].first()
			isSameList := other.isAsk() && other.ask.List == own.ask.List
			isInReach := isSameList || other.isAsk() && own.ask.Source < request.Listed
			switch link := own.ask.Clause.Link; {
			case link == request.Then && j == previous,
				link == request.Then && j < i && isSameList, // "Do A and B, then C" waits for both.
				link == request.Finally && j < i && isInReach:
				g.Add(i, j)
			case link == request.First && j > i && isInReach:
				g.Add(j, i)
			}
		}
		previous = i
	}
}

// orderByPhase makes each phase wait for the one before it.
func orderByPhase(g *dag.Graph, groups []group) {
	var before, current []int
	phase := 0
	for i := range groups {
		own := groups[i].first().ask.Phase
		if own == 0 {
			continue
		}
		if own != phase {
			before, current, phase = current, nil, own
		}
		current = append(current, i)
		for _, j := range slices.Backward(before) {
			g.Add(i, j)
		}
	}
}

// orderByHeading follows headings such as "Prerequisites" and "After the release".
func orderByHeading(g *dag.Graph, groups []group) {
	for i := range groups {
		heading := groups[i].first().ask.Group
		for j := range groups {
			if other := groups[j].first(); !other.isAsk() || other.ask.Group.Name == heading.Name {
				continue
			}
			if j > i && heading.ComesFirst {
				g.Add(j, i)
			} else if j < i && heading.ComesLast {
				g.Add(i, j)
			}
		}
	}
}

// orderByStage puts a playbook's open tasks before and after the open asks.
func orderByStage(g *dag.Graph, groups []group) {
	for i := range groups {
		for j := range slices.Backward(groups) {
			areOpen := !groups[i].task.Status.Closed() && !groups[j].task.Status.Closed()
			if areOpen && groups[i].first().stage > groups[j].first().stage {
				g.Add(i, j)
			}
		}
	}
}
