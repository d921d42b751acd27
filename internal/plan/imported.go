package plan

// Imported is what another tool's task file said about a task and a [Task] has
// no field for. It lets the file be written back as it was. It is never
// changed once it is made.
type Imported struct {
	// ID is the task's id in the file, such as "T012" or "12.3".
	ID string `json:"id,omitempty"`
}
