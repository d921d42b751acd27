package plan

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// A Task is one piece of work, done in one mode.
type Task struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	Mode        string `json:"mode"`
	Status      Status `json:"status"`
	// Dependencies is never nil, so that it is always a list in JSON.
	Dependencies []string `json:"dependencies"`
	Origin       Origin   `json:"origin,omitempty"`
	// Quote is the author's own line or sentence, without its children.
	Quote      string   `json:"quote,omitempty"`
	Steps      []Step   `json:"steps,omitempty"`
	Acceptance []string `json:"acceptance,omitempty"`
	Files      []string `json:"files,omitempty"`
	Places     []Place  `json:"places,omitempty"`
	// CommentURL links the comment that asks for the task, if the request itself does not.
	CommentURL string `json:"comment_url,omitempty"`
	// Verification is what the check showed when an agent finished the task.
	Verification Verification `json:"verification,omitempty"`
	// Check is the repository's test command, on the tasks that need it.
	Check              string    `json:"check,omitempty"`
	Summary            string    `json:"summary,omitempty"`
	Notes              string    `json:"notes,omitempty"`
	PlanningReferences []string  `json:"planning_references,omitempty"`
	Branches           []string  `json:"branches,omitempty"`
	Commits            []string  `json:"commits,omitempty"`
	CreatedAt          time.Time `json:"created_at,omitzero"`
	UpdatedAt          time.Time `json:"updated_at,omitzero"`

	// TokensUsed and Duration (in milliseconds) are what the work cost.
	TokensUsed int   `json:"tokensUsed,omitempty"`
	Duration   int64 `json:"duration,omitempty"`
	// ChangedFiles says that work on the task changed the checkout, so the task
	// counts as complete only once its commit is pushed.
	ChangedFiles bool `json:"changed_files,omitempty"`
	// Issue is the number of the task's sub-issue, if it has one.
	Issue int `json:"issue,omitempty"`

	// Key names a task whose wording is not the author's, such as a playbook's
	// step, so that it is recognised when it is planned again in other words.
	Key string `json:"key,omitempty"`
	// Fingerprint identifies the task's ask while a comment that was cut to fit lacks its quote.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Continues is set in a draft, on a task that the planner knows to be the
	// earlier task with this id. [Merge] reads and clears it.
	Continues string `json:"-"`
	// Stated is the status that the request itself last gave the task (a ticked
	// box, say), when that was not pending. [Merge] maintains it.
	Stated Status `json:"stated,omitempty"`
	// Edited lists the fields that a person or an agent set. Planning again
	// leaves them alone.
	Edited []Field `json:"edited,omitempty"`
	// Pinned lists those of the edited fields that a person set. The model's plan leaves them alone too.
	Pinned []Field `json:"pinned,omitempty"`
	// HasBox is set if the task is one of the author's checkboxes, or joins several as its steps.
	HasBox bool `json:"has_box,omitempty"`
	// Imported is set on a task that came from another tool's task file.
	Imported *Imported `json:"imported,omitempty"`

	// Basis identifies the version of what the task is about, such as the changes to review or the
	// last comment of a review thread. [Merge] reopens a finished task when its basis changes.
	Basis string `json:"basis,omitempty"`
	// At most one of these is set, and only in a pull request's plan.
	Thread      *ReviewThread `json:"thread,omitempty"`
	FailedCheck *FailedCheck  `json:"failed_check,omitempty"`
	Linked      *LinkedTask   `json:"linked_task,omitempty"`
}

// IsEdited reports whether a person or an agent has set the field.
func (t *Task) IsEdited(f Field) bool { return slices.Contains(t.Edited, f) }

// A Step is a sub-item of a task.
type Step struct {
	Text string `json:"text"`
	Done bool   `json:"done"`
}

// StepTexts returns the text of each step after one of the two marks.
func StepTexts(steps []Step, openMark, doneMark string) []string {
	marks := map[bool]string{false: openMark, true: doneMark}
	return lists.Map(steps, func(s Step) string { return marks[s.Done] + s.Text })
}

// Status is how far a task has come.
type Status string

// The statuses of a task.
const (
	Pending    Status = "pending"
	InProgress Status = "in-progress"
	Complete   Status = "complete"
	Blocked    Status = "blocked"
	Skipped    Status = "skipped"
)

// Statuses lists every status.
func Statuses() []Status { return []Status{Pending, InProgress, Complete, Blocked, Skipped} }

// Closed reports whether the status satisfies a dependency.
func (s Status) Closed() bool { return s == Complete || s == Skipped }

// Origin is where a task came from.
type Origin string

// The origins of a task.
const (
	FromRequest  Origin = "request"
	FromPlaybook Origin = "playbook"
	FromPerson   Origin = "person"
	FromAgent    Origin = "agent"
	// FromPullRequest is for what stands between a pull request and its merge, such as a review
	// thread. Such a task brings its own places and files.
	FromPullRequest Origin = "pull_request"
)

// Regenerable reports whether planning the request again produces the task. Such
// a task follows the request: it is reworded with its ask and removed with it, and
// a comment that is too long may leave out its details.
func (t *Task) Regenerable() bool {
	return t.Origin == FromRequest || t.Origin == FromPlaybook || t.Origin == FromPullRequest
}

// Matchable reports whether the task's wording can be matched with an ask, so
// that the plan does not list the same work twice. That does not depend on who
// added the task. A task with a Key is recognised by the key alone.
func (t *Task) Matchable() bool { return t.Key == "" }

// ID returns the id of the task with the given number.
func ID(number int) string { return "T" + strconv.Itoa(number) }

// Number returns the number in a task's id, or 0 if id is not one.
func Number(id string) int {
	n, err := strconv.Atoi(strings.TrimPrefix(id, "T"))
	if err != nil || n < 1 || n > maxNumber || ID(n) != id {
		return 0
	}
	return n
}

// ParseID reads a task's id as people and models write it: "T3", "t3", "3" or "T003".
func ParseID(text string) (id string, ok bool) {
	digits := strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(text)), "T")
	id = "T" + strings.TrimLeft(digits, "0")
	return id, Number(id) > 0
}

// maxNumber keeps an id from an untrusted state far from overflow.
const maxNumber = 1_000_000_000

// Timestamp returns t as plans keep times: in UTC, to the second.
func Timestamp(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

func (t *Task) clone() Task {
	c := *t
	c.Dependencies = append([]string{}, t.Dependencies...)
	c.Steps = slices.Clone(t.Steps)
	c.Acceptance = slices.Clone(t.Acceptance)
	c.Files = slices.Clone(t.Files)
	c.Places = slices.Clone(t.Places)
	c.PlanningReferences = slices.Clone(t.PlanningReferences)
	c.Branches = slices.Clone(t.Branches)
	c.Commits = slices.Clone(t.Commits)
	c.Edited = slices.Clone(t.Edited)
	c.Pinned = slices.Clone(t.Pinned)
	return c
}
