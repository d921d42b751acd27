package store

import (
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/plan"
)

// MaxReviewRounds is how many rounds of fixing may follow a review in one run.
const MaxReviewRounds = 2

// A Handout is the work that Baton last gave to the agent. Its tasks stay pending until
// they end, so that next_task and boomerang still find them.
type Handout struct {
	// Tasks are the ids of the tasks at hand.
	Tasks []string `json:"tasks,omitempty"`
	// Brief is set if the tasks go to a subagent. The guard gives it to the subagent
	// as its prompt, so that it does not pass through the main thread's context.
	Brief string `json:"brief,omitempty"`
	// Launched has the tasks of the subagent that got such a brief, until it returns.
	Launched []string `json:"launched,omitempty"`
	// ForMainThread is what the main thread is told when that subagent returns.
	ForMainThread string `json:"for_main_thread,omitempty"`
	// IsOver is set if the agent was told that there is nothing more to do.
	IsOver bool `json:"is_over,omitempty"`
	// Since is when the tasks were handed out, or when the last of them ended.
	Since time.Time `json:"since,omitzero"`
	// EndedByMainThread counts the tasks that the main thread has completed or skipped itself.
	EndedByMainThread int `json:"ended_by_main_thread,omitempty"`
	// Told names what the main thread has read already, so that a later brief leaves it out.
	Told []string `json:"told,omitempty"`
}

// TasksAtHand returns the handout's tasks that can still be worked on.
func (s *State) TasksAtHand() []*plan.Task {
	return lists.Filter(lists.Map(s.Handout.Tasks, s.Plan.Task), func(t *plan.Task) bool {
		return t != nil && (t.Status == plan.Pending || t.Status == plan.InProgress)
	})
}

// Workable returns the pending tasks that the run can still reach, each after those that
// it waits for. It leaves out what waits for a blocked task or for one outside the run.
func (s *State) Workable(run Run) []*plan.Task {
	graph, reachable := s.Plan.Graph(), map[string]bool{}
	var tasks []*plan.Task
	for _, t := range graph.Ordered() {
		isOpen := t.Status == plan.Pending || t.Status == plan.InProgress
		isAllowed := s.InRun(run, t.ID) && s.Reviews.Round[t.ID] <= MaxReviewRounds
		reachable[t.ID] = isOpen && isAllowed && !slices.ContainsFunc(graph.WaitsFor(t), func(id string) bool { return !reachable[id] })
		if reachable[t.ID] && t.Status == plan.Pending {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

// Reviews counts the rounds of fixing that have followed this run's reviews.
type Reviews struct {
	// Round is 1 for a task that fixes a finding of the plan's own review, 2 for a finding of
	// the review of those fixes, and so on. A review has the round of the fixes that it reads.
	Round map[string]int `json:"round,omitempty"`
	// Latest is the review that was finished last, until another task is.
	Latest string `json:"latest,omitempty"`
}
