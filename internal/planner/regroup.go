package planner

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
)

// tasksToKeep returns the earlier tasks whose asks must stay in them. If all asks fit
// ungrouped, a group is kept only if it has progress. If the stored plan was cut and a group
// has no steps, nothing is kept, so that all asks are grouped again.
func tasksToKeep(earlier []plan.Task, allFit bool) []plan.Task {
	kept := slices.DeleteFunc(slices.Clone(earlier), func(t plan.Task) bool {
		return !t.Regenerable() || allFit && (!isGroup(&t) || !t.HasProgress())
	})
	if slices.ContainsFunc(kept, func(t plan.Task) bool { return isGroup(&t) && len(t.Steps) == 0 }) {
		return nil
	}
	return kept
}

// An assignment holds the indexes of one task's candidates, and the earlier task that had them, if any.
type assignment struct {
	indexes []int
	earlier *plan.Task
}

func isGroup(t *plan.Task) bool { return strings.HasPrefix(t.Key, groupKey) }

// assignToEarlier finds each candidate among the earlier tasks and the steps of earlier groups.
func assignToEarlier(candidates []candidate, earlier []plan.Task) (assignments []assignment, unassigned []int) {
	var oldAsks []plan.Task
	var taskOf []int // for each of oldAsks, its index in earlier
	for i, t := range earlier {
		if !isGroup(&t) {
			oldAsks, taskOf = append(oldAsks, t), append(taskOf, i)
			continue
		}
		for _, step := range t.Steps {
			oldAsks, taskOf = append(oldAsks, plan.Task{Title: step.Text, Quote: step.Text, Origin: plan.FromRequest}), append(taskOf, i)
		}
	}
	newAsks := make([]plan.Task, len(candidates))
	for i, c := range candidates {
		newAsks[i] = c.task
		newAsks[i].Quote = stepText(c)
	}
	position := map[int]int{}
	for i, match := range plan.Match(oldAsks, newAsks) {
		if match < 0 {
			unassigned = append(unassigned, i)
			continue
		}
		task := taskOf[match]
		if _, ok := position[task]; !ok {
			position[task], assignments = len(assignments), append(assignments, assignment{earlier: &earlier[task]})
		}
		assignments[position[task]].indexes = append(assignments[position[task]].indexes, i)
	}
	return assignments, unassigned
}

// addToLastOpenTask puts new asks into the last task that has no progress. If there is none,
// they get a task beyond the limit, because a finished task would hide them.
func addToLastOpenTask(assignments []assignment, unassigned []int) []assignment {
	for i, a := range slices.Backward(assignments) {
		if a.earlier.Origin == plan.FromRequest && !a.earlier.HasProgress() {
			assignments[i].indexes = slices.Sorted(slices.Values(slices.Concat(a.indexes, unassigned)))
			return assignments
		}
	}
	return append(assignments, assignment{indexes: unassigned})
}

// continueEarlierAsks lets a new task take the id and progress of an earlier one that is now
// one of its steps. A plan from an older version may have such a task for a proposed fix.
func continueEarlierAsks(tasks, earlier []plan.Task) {
	matches := plan.Match(earlier, tasks)
	for i, old := range earlier {
		if old.Origin != plan.FromRequest || old.HasBox || slices.Contains(matches, i) {
			continue
		}
		for j := range tasks {
			isStep := func(s plan.Step) bool { return old.Quote != "" && strings.Contains(s.Text, old.Quote) }
			if t := &tasks[j]; matches[j] < 0 && !isGroup(t) && slices.ContainsFunc(t.Steps, isStep) {
				t.Continues, matches[j] = old.ID, i
				break
			}
		}
	}
}
