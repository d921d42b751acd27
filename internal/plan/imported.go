package plan

import "encoding/json"

// Imported is what another tool's task file said about a task and a [Task] has
// no field for. It lets the file be written back as it was. It is never
// changed once it is made.
type Imported struct {
	// ID is the task's id in the file, such as "T012" or "12.3".
	ID string `json:"id,omitempty"`
	// Format is the kind of file: "speckit" or "taskmaster".
	Format string `json:"format,omitempty"`

	// Phase is the heading above a spec-kit task.
	Phase string `json:"phase,omitempty"`
	// Labels are a spec-kit task's marks, such as "P" and "US1".
	Labels []string `json:"labels,omitempty"`

	// Tag is the Task Master tag that the task was read from.
	Tag string `json:"tag,omitempty"`
	// Parent is the ID of the Task Master task that this is a subtask of.
	Parent string `json:"parent,omitempty"`
	// Status is Task Master's word, where Baton would write another.
	Status string `json:"status,omitempty"`
	// DetailsAt is the byte of the description at which Task Master's details
	// start, or 0 if it had none.
	DetailsAt int `json:"details_at,omitempty"`
	// Implied holds the IDs of the dependencies that a subtask has only because
	// its parent has them.
	Implied []string `json:"implied,omitempty"`
	// Other holds the keys that Baton has no use for, such as priority.
	Other map[string]json.RawMessage `json:"other,omitempty"`
}
