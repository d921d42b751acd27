package planner

import (
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/plan"
)

// worthKeeping returns the earlier tasks whose asks are to stay in them. With room
// for every ask, a group is only worth keeping for its progress. If a group's steps
// were cut to fit a comment there are none: only grouping anew gives those back.
func worthKeeping(earlier []plan.Task, roomForAll bool) []plan.Task {
	kept := slices.DeleteFunc(slices.Clone(earlier), func(t plan.Task) bool {
		return !t.Regenerable() || roomForAll && (!isGroup(&t) || !t.Touched())
	})
	if slices.ContainsFunc(kept, func(t plan.Task) bool { return isGroup(&t) && len(t.Steps) == 0 }) {
		return nil
	}
	return kept
}

// A home is the jobs of one task, by index, and the earlier task that had them.
type home struct {
	jobs []int
	was  *plan.Task
}

func isGroup(t *plan.Task) bool { return strings.HasPrefix(t.Key, groupKey) }

// homesOf finds the earlier task of each job, whose ask was that task or one of
// its steps.
func homesOf(jobs []job, earlier []plan.Task) (homes []home, homeless []int) {
	if len(earlier) == 0 {
		for i := range jobs {
			homeless = append(homeless, i)
		}
		return nil, homeless
	}
	var before []plan.Task
	var owner []int
	for i, t := range earlier {
		if !isGroup(&t) {
			before, owner = append(before, t), append(owner, i)
			continue
		}
		for _, step := range t.Steps {
			before, owner = append(before, plan.Task{Title: step.Text, Quote: step.Text, Origin: plan.FromRequest}), append(owner, i)
		}
	}
	now := make([]plan.Task, len(jobs))
	for i, j := range jobs {
		now[i] = j.task
		now[i].Quote = stepText(j)
	}
	at := map[int]int{}
	for i, match := range plan.Match(before, now) {
		if match < 0 {
			homeless = append(homeless, i)
			continue
		}
		task := owner[match]
		if _, ok := at[task]; !ok {
			at[task], homes = len(homes), append(homes, home{was: &earlier[task]})
		}
		homes[at[task]].jobs = append(homes[at[task]].jobs, i)
	}
	return homes, homeless
}

// lodge puts new asks into the last task that nobody has touched. If there is
// none they get a task past the limit: one that is done must not hide them.
func lodge(homes []home, homeless []int) []home {
	for i, h := range slices.Backward(homes) {
		if h.was.Origin == plan.FromRequest && !h.was.Touched() {
			homes[i].jobs = slices.Sorted(slices.Values(slices.Concat(h.jobs, homeless)))
			return homes
		}
	}
	return append(homes, home{jobs: homeless})
}
