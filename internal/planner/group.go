package planner

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/message"
	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request"
	"github.com/baton-action/baton/internal/shorten"
)

// A group is one task of the plan, and the candidates that it stands for.
type group struct {
	task    plan.Task
	members []candidate
}

// first returns the member that decides the group's place in the order.
func (g *group) first() *candidate { return &g.members[0] }

// bucketKeys are the ways to decide which candidates belong together, from the finest to
// the coarsest. The first that gives few enough buckets is used.
var bucketKeys = []func(candidate) string{
	func(c candidate) string { return fmt.Sprint(c.ask.Phase, "\n", c.ask.Group.Name, "\n", c.task.Mode) },
	func(c candidate) string { return fmt.Sprint(c.ask.Phase, "\n", c.ask.Group.Name) },
	func(c candidate) string { return fmt.Sprint(c.ask.Phase, "\n", c.task.Mode) },
	func(c candidate) string { return fmt.Sprint(c.ask.Phase) },
	func(candidate) string { return "" },
}

// groupCandidates makes at most o.MaxSubtasks tasks, with a warning if it had to join some.
// Joined candidates become steps, so none is lost. An ask stays in the earlier task that it
// was in, because that task may be done or be known by its id.
func groupCandidates(candidates []candidate, o Options, say message.Catalog) ([]group, []string) {
	allFit := len(candidates) <= o.MaxSubtasks
	assignments, unassigned := assignToEarlier(candidates, tasksToKeep(o.Earlier, allFit))
	if free := o.MaxSubtasks - len(assignments); free > 0 {
		for _, indexes := range divide(candidates, unassigned, free) {
			assignments = append(assignments, assignment{indexes: indexes})
		}
	} else if len(unassigned) > 0 {
		assignments = addToLastOpenTask(assignments, unassigned)
	}
	slices.SortFunc(assignments, func(a, b assignment) int { return a.indexes[0] - b.indexes[0] })

	// A group is named after a heading if it has all of the heading's asks, or all its open ones.
	perHeading := map[headingPart]int{}
	for _, c := range candidates {
		perHeading[headingPart{c.ask.Group.Name, false}]++
		if !c.task.Status.Closed() {
			perHeading[headingPart{c.ask.Group.Name, true}]++
		}
	}
	groups := make([]group, len(assignments))
	for i, a := range assignments {
		g := &groups[i]
		g.members = lists.Map(a.indexes, func(index int) candidate { return candidates[index] })
		if g.task = joinMembers(g.members, perHeading, say); a.earlier != nil {
			g.task.Continues = a.earlier.ID
		}
	}
	if allFit {
		return groups, nil
	}
	return groups, []string{say.Text("planner.grouped", strconv.Itoa(len(candidates)), strconv.Itoa(len(groups)), strconv.Itoa(o.MaxSubtasks))}
}

// divide distributes the candidates with the given indexes among at most limit tasks.
func divide(candidates []candidate, indexes []int, limit int) [][]int {
	if len(indexes) <= limit {
		return slices.Collect(slices.Chunk(indexes, 1))
	}
	isClosed := func(i int) bool { return candidates[i].task.Status.Closed() }
	closed, open := lists.Filter(indexes, isClosed), slices.DeleteFunc(slices.Clone(indexes), isClosed)
	// Finished work is grouped first, so that open work keeps its own lines and titles.
	if len(closed) > 1 && len(open) > 0 && limit > 1 {
		forClosed := max(limit-len(open), 1)
		return append(divide(candidates, closed, forClosed), divide(candidates, open, limit-forClosed)...)
	}
	var buckets [][]int
	for _, key := range bucketKeys {
		// A playbook's task has a Key, and so stays a task of its own.
		if buckets = lists.GroupBy(indexes, func(i int) string { return key(candidates[i]) + candidates[i].task.Key }); len(buckets) <= limit {
			break
		}
	}
	if len(buckets) > limit { // The playbook's tasks alone are too many.
		buckets = [][]int{indexes}
	}
	var tasks [][]int
	for i, count := range tasksPerBucket(buckets, limit) {
		tasks = append(tasks, splitBucket(buckets[i], count)...)
	}
	return tasks
}

// maxSteps is how many joined asks still read as one task.
const maxSteps = 8

// tasksPerBucket gives each bucket one task. The spare tasks go first to buckets that are
// too long, and then to those that can be left wholly ungrouped.
func tasksPerBucket(buckets [][]int, limit int) []int {
	counts := slices.Repeat([]int{1}, len(buckets))
	spare := limit - len(buckets)
	for ; spare > 0; spare-- {
		fullest := 0
		for i := range buckets {
			if len(buckets[i])*counts[fullest] > len(buckets[fullest])*counts[i] {
				fullest = i
			}
		}
		if len(buckets[fullest]) <= maxSteps*counts[fullest] {
			break
		}
		counts[fullest]++
	}
	for i := range buckets {
		if more := len(buckets[i]) - counts[i]; more <= spare {
			counts[i], spare = counts[i]+more, spare-more
		}
	}
	for i := range buckets { // What is left goes to buckets that are split anyway, or to any if they are few.
		if counts[i] > 1 || len(buckets) < 4 {
			more := min(spare, len(buckets[i])-counts[i])
			counts[i], spare = counts[i]+more, spare-more
		}
	}
	return counts
}

// splitBucket cuts from the front, so that an ask added at the end leaves the earlier tasks
// as they were. If only a few asks are too many, they all go into the last task.
func splitBucket(bucket []int, count int) [][]int {
	if len(bucket)-count < maxSteps/2 {
		return append(slices.Collect(slices.Chunk(bucket[:count-1], 1)), bucket[count-1:])
	}
	return slices.Collect(slices.Chunk(bucket, (len(bucket)+count-1)/count))
}

type headingPart struct {
	name     string
	onlyOpen bool
}

// joinMembers makes one task.
func joinMembers(members []candidate, perHeading map[headingPart]int, say message.Catalog) plan.Task {
	first, heading := members[0].task, members[0].ask.Group
	if len(members) == 1 {
		return first
	}
	t := plan.Task{Mode: first.Mode, Status: plan.Complete, Origin: plan.FromRequest, Key: keyOf(first.Title)}
	areOpen := !slices.ContainsFunc(members, func(c candidate) bool { return c.task.Status.Closed() })
	isWholeHeading := heading.Name != "" && perHeading[headingPart{heading.Name, areOpen}] == len(members)
	for _, c := range members {
		isWholeHeading = isWholeHeading && c.ask.Group.Name == heading.Name
		if c.task.Mode != t.Mode {
			t.Mode = mode.Default
		}
		if !c.task.Status.Closed() {
			t.Status = plan.Pending
		}
		t.Steps = append(append(t.Steps, plan.Step{Text: stepText(c), Done: c.task.Status.Closed()}), c.task.Steps...)
		t.Acceptance, t.HasBox = append(t.Acceptance, c.task.Acceptance...), t.HasBox || c.task.HasBox
	}
	if isWholeHeading {
		t.Title, t.Key = heading.Title, keyOf(heading.Name)
	}
	if open := lists.Find(members, func(c candidate) bool { return !c.task.Status.Closed() }); open != nil {
		first = open.task // An open task is not named after finished work.
	}
	t.Title = cmp.Or(t.Title, say.Text("planner.group_title", shorten.ToChars(first.Title, request.MaxTitle*3/4), strconv.Itoa(len(members)-1)))
	return t
}

// groupKey starts the key of a task that stands for several asks.
const groupKey = "group:"

// keyOf names a group by a digest, since a comment that is cut to fit still has
// to hold every key.
func keyOf(name string) string {
	return groupKey + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(name))), 36)
}

// stepText is how a candidate reads as a step of its group.
func stepText(c candidate) string {
	return cmp.Or(shorten.ToChars(c.ask.Clause.Text, MaxQuote), c.task.Title)
}
