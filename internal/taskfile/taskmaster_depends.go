package taskfile

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/dag"
	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// siblingsBelow is the number from which Task Master itself reads a subtask's
// bare dependency as a task.
const siblingsBelow = 100

// linkStated resolves the dependencies that the file states. In a subtask, a
// bare number means a sibling, and a task only if there is no such sibling.
func (r *taskMasterReader) linkStated() {
	for i, wants := range r.wants {
		for _, id := range wants {
			dep, found := r.byID[id]
			if parent := r.parents[i]; parent >= 0 && !strings.Contains(id, ".") {
				siblingID := r.name(parent) + "." + id
				switch sibling, ok := r.byID[siblingID]; {
				case ok:
					dep, found = sibling, true
				case !found:
					id = siblingID
				case dep == parent:
					continue // it names the task that it is part of, which orders nothing
				case number(id) < siblingsBelow:
					r.warn("not_sibling", r.name(i), id)
				}
			}
			if found {
				r.link(&r.entries[i].stated, dep)
			} else {
				r.warn("missing", r.name(i), id)
			}
		}
	}
}

// linkFamilies makes a task wait for its subtasks, and each subtask wait for
// what the tasks above it do.
func (r *taskMasterReader) linkFamilies(graph *dag.Graph) {
	var abandoned []string
	for i, parent := range r.parents {
		if parent < 0 {
			continue
		}
		e, p := &r.entries[i], &r.entries[parent]
		r.link(&p.implied, i)
		for above := parent; above >= 0; above = r.parents[above] {
			r.link(&e.implied, lists.Filter(r.entries[above].stated, func(dep int) bool { return r.parents[dep] != above })...)
		}
		if e.task.Status == plan.Pending && p.task.Status == plan.Complete {
			abandoned = append(abandoned, r.name(parent))
		}
	}
	if abandoned != nil {
		r.warn("open_subtasks", strings.Join(slices.Compact(abandoned), ", "))
	}
	for i := range r.entries {
		e := &r.entries[i]
		e.implied, _ = graph.AddAll(i, e.implied)
		for _, dep := range e.implied {
			if r.parents[dep] != i && !has(e.stated, dep) {
				e.task.Imported.Implied = append(e.task.Imported.Implied, r.name(dep))
			}
		}
	}
}
