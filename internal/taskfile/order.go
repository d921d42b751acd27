package taskfile

import (
	"slices"

	"github.com/baton-action/baton/internal/dag"
)

// breakCycles drops each stated dependency that closes a cycle, with a warning,
// and returns the graph of the others. The mistake in a cycle is usually the
// dependency on a later task, so those are added last.
func (l *list) breakCycles() *dag.Graph {
	graph := dag.New(len(l.entries))
	onLater := make([][]int, len(l.entries))
	for i := range l.entries {
		e := &l.entries[i]
		stated := slices.Compact(slices.Sorted(slices.Values(e.stated)))
		firstLater, _ := slices.BinarySearch(stated, i)
		e.stated, _ = graph.AddAll(i, stated[:firstLater])
		onLater[i] = stated[firstLater:]
	}
	for i := range l.entries {
		added, refused := graph.AddAll(i, onLater[i])
		l.entries[i].stated = append(l.entries[i].stated, added...)
		for _, other := range refused {
			l.warn("cycle", l.name(i), l.name(other))
		}
	}
	return graph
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
