package taskfile

import (
	"iter"
	"slices"
)

// breakCycles drops each stated dependency that closes a cycle, with a warning.
// It returns the entries in the file's order, but with what one depends on
// moved ahead of it.
func (l *list) breakCycles() []int {
	// The mistake in a cycle is mostly a dependency on a later task, and a walk
	// that starts at the end comes to that one last.
	earlier := len(l.warnings)
	l.walk(slices.Backward(l.entries))
	slices.Reverse(l.warnings[earlier:])
	return l.walk(slices.All(l.entries))
}

// walk goes depth first from each of starts, and drops what leads back onto its path.
func (l *list) walk(starts iter.Seq2[int, entry]) []int {
	const unseen, onPath, done = 0, 1, 2
	state := make([]byte, len(l.entries))
	var order []int
	var visit func(i int)
	visit = func(i int) {
		if state[i] != unseen {
			return
		}
		state[i] = onPath
		e := &l.entries[i]
		slices.Sort(e.stated)
		e.stated = slices.DeleteFunc(slices.Compact(e.stated), func(dep int) bool {
			if state[dep] == onPath {
				l.warn("cycle", l.name(i), l.name(dep))
				return true
			}
			visit(dep)
			return false
		})
		state[i], order = done, append(order, i)
	}
	for i := range starts {
		visit(i)
	}
	return order
}

// yieldImplied drops the implied dependencies that lie on a cycle, which are
// those within a strongly connected component (Tarjan's algorithm).
func (l *list) yieldImplied() {
	// Depths on the stack count from 1. A component is named by its root plus 1.
	depth, component := make([]int, len(l.entries)), make([]int, len(l.entries))
	var stack []int
	var visit func(i int) (lowest int)
	visit = func(i int) int {
		if depth[i] != 0 {
			return depth[i]
		}
		stack = append(stack, i)
		depth[i] = len(stack)
		lowest := depth[i]
		for _, dep := range slices.Concat(l.entries[i].stated, l.entries[i].implied) {
			if component[dep] == 0 {
				lowest = min(lowest, visit(dep))
			}
		}
		if lowest == depth[i] {
			for _, member := range stack[lowest-1:] {
				component[member] = i + 1
			}
			stack = stack[:lowest-1]
		}
		return lowest
	}
	for i := range l.entries {
		visit(i)
		e := &l.entries[i]
		e.implied = slices.DeleteFunc(e.implied, func(dep int) bool { return component[dep] == component[i] })
	}
}

// linkStages makes each task wait for the stage before its own. A stage is one
// task, or a run of [P] tasks within a phase.
func (l *list) linkStages(order []int) {
	var previous, stage []int
	for _, i := range order {
		if len(stage) > 0 && (!l.parallel(i) || !l.parallel(stage[0]) || l.entries[i].section != l.entries[stage[0]].section) {
			previous, stage = stage, nil
		}
		l.link(&l.entries[i].implied, previous...)
		stage = append(stage, i)
	}
}

func (l *list) parallel(i int) bool {
	return slices.Contains(l.entries[i].task.Imported.Labels, parallelLabel)
}
