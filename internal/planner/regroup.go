package planner

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baton-action/baton/internal/plan"
)

// regroup is group for a request that has a plan already. An ask stays in the
// task that it was in, since that task may be done, or be known by its id.
func (r *reading) regroup(jobs []job, limit int, earlier []plan.Task) ([]group, []string) {
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(t plan.Task) bool {
		// With room for every ask, a group is only worth keeping for its progress.
		return !t.Origin.Planned() || len(jobs) <= limit && (!isGroup(&t) || !t.Touched())
	})
	chunks, homeless := homesOf(jobs, earlier)
	if len(chunks) == 0 {
		return r.group(jobs, limit)
	}
	if free := limit - len(chunks); free > 0 {
		for _, indexes := range divide(jobs, homeless, free) {
			chunks = append(chunks, home{jobs: indexes})
		}
	} else if len(homeless) > 0 {
		chunks = lodge(chunks, homeless)
	}
	slices.SortFunc(chunks, func(a, b home) int { return a.jobs[0] - b.jobs[0] })

	groups, members := make([]group, len(chunks)), headingSizes(jobs)
	for i, h := range chunks {
		groups[i] = r.groupOf(jobs, h.jobs, members)
		if h.was != nil {
			groups[i].task.Continues = h.was.ID
		}
	}
	if len(jobs) <= limit {
		return groups, nil
	}
	return groups, []string{r.say.Text("planner.grouped", strconv.Itoa(len(jobs)), strconv.Itoa(len(groups)), strconv.Itoa(limit))}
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
	var before []plan.Task
	var owner []int
	for i, t := range earlier {
		if !isGroup(&t) {
			before, owner = append(before, t), append(owner, i)
			continue
		}
		if len(t.Steps) == 0 {
			return nil, nil // they were cut to fit a comment, and only grouping anew gives them back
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
