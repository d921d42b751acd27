package plan

// Verification says what the check showed when an agent finished a task. It is empty
// for a task that a person ticked, and for one that changed no file.
type Verification string

// The results of the check.
const (
	// CheckPassed means that Baton ran the check on the task's changes, and it passed.
	CheckPassed Verification = "passed"
	// BugReproduced means that the check passed before the task added a test, and failed with it.
	BugReproduced Verification = "reproduced"
	// BugFixed means that the check failed with the reproduction, and passed after this task.
	BugFixed Verification = "fixed"
	// CheckAlreadyFailed means that the check failed on the untouched code too, so it proves nothing.
	CheckAlreadyFailed Verification = "already_failing"
	// Unchecked means that no check is configured.
	Unchecked Verification = "unchecked"
)

// Verifications lists every result of the check.
func Verifications() []Verification {
	return []Verification{CheckPassed, BugReproduced, BugFixed, CheckAlreadyFailed, Unchecked}
}

// ReproduceKey is the [Task.Key] of the playbook's task that reproduces a bug in a failing test.
const ReproduceKey = "playbook:reproduce"
