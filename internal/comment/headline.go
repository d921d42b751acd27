package comment

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// headline is the line above the list. It names the kind only if that is certain, and
// adds the progress and the next tasks once they say more than the list does at a glance.
func (r *renderer) headline() string {
	heading := r.say("plan")
	if r.isPull {
		heading = r.say("before_merge")
	} else if r.plan.Analysis.KindIsCertain {
		heading = Text(r.say("kind." + string(r.plan.Analysis.Kind)))
	}
	parts := []string{"**" + heading + "**"}
	total, done, skipped := len(r.unfolded()), r.countWith(plan.Complete), r.countWith(plan.Skipped)
	switch {
	case done == total && total > 0 && len(r.awaited()) == 0:
		parts = append(parts, r.say("all_done"))
	case done > 0:
		parts = append(parts, r.say("done", strconv.Itoa(done), strconv.Itoa(total)))
	}
	if skipped > 0 {
		parts = append(parts, r.say("skipped", strconv.Itoa(skipped)))
	}
	parts = append(parts, r.awaited()...)
	if next := r.nextTasks(); len(next) > 0 {
		parts = append(parts, r.say("next", idList(next)))
	}
	return strings.Join(parts, separator)
}

func (r *renderer) countWith(status plan.Status) int {
	return len(lists.Filter(r.unfolded(), func(t *plan.Task) bool { return shownStatus(t) == status }))
}

// nextTasks returns the first tasks that can start. It returns none for a closed issue or a
// pull request, and none if nothing has happened to a short list, unless priorities put a later task first.
func (r *renderer) nextTasks() []string {
	const maxNamed, shortList = 5, 3
	total, ready := len(r.plan.Tasks), r.graph.Ready()
	isUntouched := r.countWith(plan.Pending) == total
	position := func(t *plan.Task) int { return slices.Index(plan.IDs(r.plan.All()), t.ID) }
	isReordered := len(ready) > 0 && slices.ContainsFunc(r.plan.All()[:position(ready[0])], func(t *plan.Task) bool { return slices.Contains(ready, t) })
	switch {
	case r.state.Closed || r.isPull:
		return nil
	case isReordered && len(ready) == total:
		return []string{ready[0].ID}
	case !isReordered && (len(ready) == total || isUntouched && total <= shortList):
		return nil
	}
	return lists.First(plan.IDs(r.graph.WithoutFileConflicts(ready)), maxNamed)
}
