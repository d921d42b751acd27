package plan

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// Imported is what another tool's task file said about a task and a [Task] has
// no field for. It lets the file be written back as it was. It is never
// changed once it is made.
type Imported struct {
	// ID is the task's id in the file, such as "T012" or "12.3".
	ID string `json:"id,omitempty"`
	// Format is the kind of file: "speckit", "taskmaster", "kiro" or "openspec".
	Format string `json:"format,omitempty"`

	// Phase is the heading above a task in Markdown.
	Phase string `json:"phase,omitempty"`
	// Labels are such a task's marks, such as "P", "US1" and [OptionalLabel].
	Labels []string `json:"labels,omitempty"`

	// Tag is the Task Master tag that the task was read from.
	Tag string `json:"tag,omitempty"`
	// Parent is the ID of the task that this is a subtask of.
	Parent string `json:"parent,omitempty"`
	// Status is Task Master's word, where Baton would write another.
	Status string `json:"status,omitempty"`
	// DetailsAt is the byte of the description at which Task Master's details
	// start, or 0 if it had none.
	DetailsAt int `json:"details_at,omitempty"`
	// Implied holds the IDs of the dependencies that a subtask has only because
	// its parent has them.
	Implied []string `json:"implied,omitempty"`
	// Other holds Task Master's other keys, such as priority.
	Other map[string]json.RawMessage `json:"other,omitempty"`
}

// OptionalLabel marks a task that Kiro's list calls optional.
const OptionalLabel = "optional"

// IsOptional reports whether the task's file says that the work is complete without it.
func (t *Task) IsOptional() bool {
	return t.Imported != nil && t.Imported.Format != "speckit" && slices.Contains(t.Imported.Labels, OptionalLabel)
}

// An urgency ranks a ready task among the others. Zero is the usual, and a higher one goes first.
type urgency int

const (
	optionalWork urgency = iota - 2
	lowPriority
	mediumPriority
	highPriority
	criticalPriority
	// startedWork is added for a subtask of a task in progress, which Task Master offers before any other.
	startedWork urgency = 10
)

// priority returns the urgency that Task Master's priority stands for, if the task has one.
func (m *Imported) priority() (u urgency, found bool) {
	var word string
	_ = json.Unmarshal(m.Other["priority"], &word) // A value that is no text is no priority.
	priorities := map[string]urgency{"low": lowPriority, "medium": mediumPriority, "high": highPriority, "critical": criticalPriority}
	u, found = priorities[strings.ToLower(strings.TrimSpace(word))]
	return u, found
}

// mostUrgentFirst sorts some of a plan's tasks by the priorities in their file. A subtask
// with no priority has its parent's. Tasks of equal priority keep their order.
func mostUrgentFirst(some, all []*Task) []*Task {
	priorities, urgencies := map[*Task]urgency{}, map[*Task]urgency{}
	byFileID := map[string]*Task{} // A parent comes before its subtasks.
	for _, t := range all {
		if t.Imported == nil {
			continue
		}
		var parent *Task
		if t.Imported.Parent != "" && t.Imported.Format == "taskmaster" {
			parent = byFileID[t.Imported.Parent]
		}
		priority, found := t.Imported.priority()
		if !found {
			priority = priorities[parent]
		}
		byFileID[t.Imported.ID], priorities[t], urgencies[t] = t, priority, priority
		if t.IsOptional() {
			urgencies[t] = optionalWork
		} else if parent != nil && parent.Status == InProgress {
			urgencies[t] += startedWork
		}
	}
	return slices.SortedStableFunc(slices.Values(some), func(a, b *Task) int { return cmp.Compare(urgencies[b], urgencies[a]) })
}
