package taskfile

import (
	"slices"

	"github.com/baton-action/baton/internal/dag"
	"github.com/baton-action/baton/internal/lists"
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

// linkStages makes each task wait for the stage before its own.
func (l *list) linkStages(order []int) {
	var before, stage []int
	for _, i := range order {
		if len(stage) > 0 && !l.shareStage(stage[0], i) {
			before, stage = l.afterStage(before, stage), nil
		}
		if e := &l.entries[i]; !e.ignoresLayout {
			l.link(&e.implied, before...)
		}
		stage = append(stage, i)
	}
}

// shareStage reports whether two neighbours may run side by side. A stage is one
// task, or a run of [P] tasks within a phase.
func (l *list) shareStage(i, j int) bool {
	return l.parallel(i) && l.parallel(j) && l.entries[i].section == l.entries[j].section
}

// afterStage returns what the next stage waits for, given what this one did. A stage that is
// closed holds nothing back, so the open tasks before it are waited for as well.
func (l *list) afterStage(before, stage []int) []int {
	isOpen := func(i int) bool { return !l.isClosed(i) }
	switch {
	case len(stage) == 0:
		return before
	case slices.ContainsFunc(stage, isOpen):
		return stage
	}
	return append(lists.Filter(before, isOpen), stage...)
}

func (l *list) isClosed(i int) bool { return l.entries[i].task.Status.Closed() }

func (l *list) parallel(i int) bool {
	return slices.Contains(l.entries[i].task.Imported.Labels, parallelLabel)
}
