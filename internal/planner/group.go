package planner

import (
	"hash/crc32"
	"slices"
	"strconv"

	"github.com/baton-action/baton/internal/mode"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/request/sentence"
	"github.com/baton-action/baton/internal/shorten"
)

// A group is one task of the plan, and the jobs that it stands for.
type group struct {
	task plan.Task
	jobs []job
}

// likeness lists ways to tell which jobs belong together, from the finest. The
// first that gives few enough buckets is used.
var likeness = []func(job) string{
	func(j job) string { return strconv.Itoa(j.ask.Phase) + "\n" + j.ask.Group + "\n" + j.task.Mode },
	func(j job) string { return strconv.Itoa(j.ask.Phase) + "\n" + j.ask.Group },
	func(j job) string { return strconv.Itoa(j.ask.Phase) + "\n\n" + j.task.Mode },
	func(j job) string { return strconv.Itoa(j.ask.Phase) },
	func(job) string { return "" },
}

// group makes at most limit tasks of the jobs, and says so if it had to join
// some. Joined jobs become steps, so none is lost. An ask stays in the earlier
// task that it was in, since that task may be done, or be known by its id.
func (r *reading) group(jobs []job, limit int, earlier []plan.Task) ([]group, []string) {
	homes, homeless := homesOf(jobs, worthKeeping(earlier, len(jobs) <= limit))
	if free := limit - len(homes); free > 0 {
		for _, indexes := range divide(jobs, homeless, free) {
			homes = append(homes, home{jobs: indexes})
		}
	} else if len(homeless) > 0 {
		homes = lodge(homes, homeless)
	}
	slices.SortFunc(homes, func(a, b home) int { return a.jobs[0] - b.jobs[0] })

	groups, members := make([]group, len(homes)), headingSizes(jobs)
	for i, h := range homes {
		g := &groups[i]
		for _, at := range h.jobs {
			g.jobs = append(g.jobs, jobs[at])
		}
		if g.task = r.joined(g.jobs, members); h.was != nil {
			g.task.Continues = h.was.ID
		}
	}
	if len(jobs) <= limit {
		return groups, nil
	}
	return groups, []string{r.say.Text("planner.grouped", strconv.Itoa(len(jobs)), strconv.Itoa(len(groups)), strconv.Itoa(limit))}
}

// divide shares some of the jobs, given by index, among at most limit tasks.
func divide(jobs []job, indexes []int, limit int) [][]int {
	if len(indexes) <= limit {
		return slices.Collect(slices.Chunk(indexes, 1))
	}
	var buckets [][]int
	for _, alike := range likeness {
		if buckets = bucketsOf(jobs, indexes, alike); len(buckets) <= limit {
			break
		}
	}
	if len(buckets) > limit { // playbook steps alone are too many
		buckets = [][]int{indexes}
	}
	var chunks [][]int
	for i, slots := range share(buckets, limit) {
		chunks = append(chunks, chunk(buckets[i], slots)...)
	}
	return chunks
}

// headingSizes counts the jobs under each heading.
func headingSizes(jobs []job) map[string]int {
	members := map[string]int{}
	for _, j := range jobs {
		members[j.ask.Group]++
	}
	return members
}

func bucketsOf(jobs []job, indexes []int, alike func(job) string) [][]int {
	var buckets [][]int
	at := map[string]int{}
	for _, i := range indexes {
		j := jobs[i]
		key := alike(j) + j.task.Key // a playbook's step stays a task of its own
		if _, ok := at[key]; !ok {
			at[key], buckets = len(buckets), append(buckets, nil)
		}
		buckets[at[key]] = append(buckets[at[key]], i)
	}
	return buckets
}

// maxSteps is how many joined jobs still read as one task.
const maxSteps = 8

// share divides the tasks among the buckets: first to cut up those that are too
// long, and then to leave as many buckets as possible ungrouped.
func share(buckets [][]int, limit int) []int {
	slots := slices.Repeat([]int{1}, len(buckets))
	spare := limit - len(buckets)
	for ; spare > 0; spare-- {
		fullest := 0
		for i := range buckets {
			if len(buckets[i])*slots[fullest] > len(buckets[fullest])*slots[i] {
				fullest = i
			}
		}
		if len(buckets[fullest]) <= maxSteps*slots[fullest] {
			break
		}
		slots[fullest]++
	}
	for i := range buckets {
		if more := len(buckets[i]) - slots[i]; more <= spare {
			slots[i], spare = slots[i]+more, spare-more
		}
	}
	for i := range buckets {
		if slots[i] > 1 || len(buckets) < 4 {
			more := min(spare, len(buckets[i])-slots[i])
			slots[i], spare = slots[i]+more, spare-more
		}
	}
	return slots
}

// chunk cuts a bucket from the front, so that adding an ask at the end leaves
// the earlier tasks as they were. A few asks too many all go into the last task.
func chunk(bucket []int, slots int) [][]int {
	if len(bucket)-slots < maxSteps/2 {
		return append(slices.Collect(slices.Chunk(bucket[:slots-1], 1)), bucket[slots-1:])
	}
	return slices.Collect(slices.Chunk(bucket, (len(bucket)+slots-1)/slots))
}

// joined makes one task of jobs. Members counts the jobs under each heading.
func (r *reading) joined(jobs []job, members map[string]int) plan.Task {
	first := jobs[0]
	if len(jobs) == 1 {
		return first.task
	}
	t := plan.Task{Mode: first.task.Mode, Status: plan.Complete, Origin: plan.FromRequest, Key: keyOf(first.task.Title)}
	whole := first.ask.Group != "" && members[first.ask.Group] == len(jobs)
	for _, j := range jobs {
		whole = whole && j.ask.Group == first.ask.Group
		if j.task.Mode != t.Mode {
			t.Mode = mode.Default
		}
		if !j.task.Status.Closed() {
			t.Status = plan.Pending
		}
		t.Steps = append(append(t.Steps, plan.Step{Text: stepText(j), Done: j.task.Status.Closed()}), j.task.Steps...)
		t.Acceptance = append(t.Acceptance, j.task.Acceptance...)
	}
	t.Description = r.say.Text("planner.group_description", strconv.Itoa(len(jobs)), r.Subject)
	if whole {
		t.Title, t.Key = sentence.Capital(r.Reader.Shorten(first.ask.Group)), keyOf(first.ask.Group)
	}
	if t.Title == "" {
		t.Title = r.say.Text("planner.group_title", shorten.ToChars(first.task.Title, sentence.MaxTitle*3/4), strconv.Itoa(len(jobs)-1))
	}
	return t
}

// groupKey starts the key of a task that stands for several jobs.
const groupKey = "group:"

// keyOf names a group by a digest, since a comment that is cut to fit still has
// to hold every key.
func keyOf(name string) string {
	return groupKey + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(name))), 36)
}

// stepText is how a job reads as a step of its group.
func stepText(j job) string {
	if j.ask.Text == "" {
		return j.task.Title
	}
	return shorten.ToChars(j.ask.Text, MaxQuote)
}
