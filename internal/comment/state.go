// Package comment turns a plan into the comments that Baton posts, and reads
// them back.
//
// The plan comment shows the plan and hides its [State] in the HTML comment that
// it starts with. A [Result] is a comment that is only ever appended, and a
// [Reply] answers a command. Whatever someone else wrote goes through
// escape.go before it is put in a comment.
package comment

import (
	"errors"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/plan"
)

// State is what Baton remembers about an issue between runs.
type State struct {
	Plan   plan.Plan `json:"plan"`
	Source Source    `json:"source,omitzero"`
	// Edits holds the latest edit of the issue's text by each recent editor.
	Edits []Edit `json:"edits,omitempty"`
	// Lines shows which lines of the issue an edit added.
	Lines TextLines `json:"lines,omitzero"`
	// Handled lists the commands and results that the plan has taken in.
	Handled Handled `json:"handled,omitzero"`
	// ReadAt is the time of the comment's version that this state was made from.
	// A box ticked after this time was overwritten before Baton read it.
	ReadAt time.Time `json:"read_at,omitzero"`

	Branches plan.Branches `json:"branches,omitempty"`
	// Spent is the cost of all runs on the issue.
	Spent Spent `json:"spent,omitzero"`
	// Split is set once the plan may have sub-issues. SubIssues holds the status
	// that each one last gave its task, by number, and Linked those whose
	// links have all been made.
	Split     bool                `json:"split,omitempty"`
	SubIssues map[int]plan.Status `json:"sub_issues,omitempty"`
	Linked    []int               `json:"linked,omitempty"`

	// Notes are what writers typed into the comment, around the plan.
	Notes Notes `json:"notes,omitzero"`
	// SkippedWithWork lists the tasks of Baton's own that it skipped with the work that they are for.
	SkippedWithWork []string `json:"skipped_with_work,omitempty"`

	// Revision is what the last planning that changed a task did.
	Revision plan.Revision `json:"revision,omitzero"`
	// Closed is set while the issue is closed.
	Closed bool `json:"closed,omitempty"`
	// Rebuilt says that the state was damaged and had to be made again.
	Rebuilt bool `json:"rebuilt,omitempty"`
	// Cut says that details that can be rebuilt from the issue were left out.
	Cut bool `json:"cut,omitempty"`
}

// Notes are Markdown. They are shown as they were typed, since only writers can type them.
type Notes struct {
	Above string `json:"above,omitempty"`
	Below string `json:"below,omitempty"`
}

// storedState is what a plan comment hides.
type storedState struct {
	State
	Written textRecord `json:"written,omitzero"`
}

// Source says what a plan was made from.
type Source struct {
	// Text is a digest of the title and body, and At the issue's time with them.
	Text string    `json:"text,omitempty"`
	At   time.Time `json:"at,omitzero"`
	// Wording is a short digest of the same text with every box unticked.
	Wording string `json:"wording,omitempty"`
	// Commit is where the plan's files were found: the head, on a pull request.
	Commit     string `json:"commit,omitempty"`
	NoCheckout bool   `json:"no_checkout,omitempty"`
	// MaxSubtasks and Language are the options in force, so that a job with other
	// inputs does not regroup or translate the plan.
	MaxSubtasks int    `json:"max_subtasks,omitempty"`
	Language    string `json:"language,omitempty"`
	// Workflow names the workflow whose MaxSubtasks that is.
	Workflow string `json:"workflow,omitempty"`
	// Task is the beginning of the input "task", if the plan was made from that and not from the issue.
	Task string `json:"task,omitempty"`
}

// An Edit is a change of the issue's title or body.
type Edit struct {
	By string    `json:"by"`
	At time.Time `json:"at"`
}

// Handled is a set of comment ids. It lists the newest ones, because GitHub can show
// comments that were posted at the same time out of order.
type Handled struct {
	// UpTo stands for every id up to it.
	UpTo int64   `json:"up_to,omitempty"`
	IDs  []int64 `json:"ids,omitempty"`
}

// maxHandled is far more comments than can be in flight at once.
const maxHandled = 200

// Has reports whether the comment was handled.
func (h *Handled) Has(id int64) bool { return id <= h.UpTo || slices.Contains(h.IDs, id) }

// Add marks the comment as handled.
func (h *Handled) Add(id int64) {
	if h.Has(id) {
		return
	}
	h.IDs = append(slices.Clone(h.IDs), id)
	slices.Sort(h.IDs)
	if len(h.IDs) > maxHandled {
		h.UpTo, h.IDs = h.IDs[0], h.IDs[1:]
	}
}

// Parse reads the state of a plan comment. Its error is an [ErrDamaged] or an
// [ErrNewer].
func Parse(body string) (State, error) {
	stored, err := parseStored(body)
	return stored.State, err
}

func parseStored(body string) (storedState, error) {
	s, err := unpack[storedState](planMarker, body[max(0, markerIndex(body)):])
	if err != nil {
		return storedState{}, err
	}
	if s.Plan.Version > plan.Version {
		return storedState{}, ErrNewer
	}
	if s.Cut { // The titles may be only in the visible list.
		titles := map[string]string{}
		for _, line := range Lines(body) {
			titles[line.ID] = line.Title
		}
		s.Plan.RestoreTitles(titles)
	}
	s.Plan = s.Plan.Clone() // makes every list of dependencies a list
	if err := s.Plan.Validate(); err != nil {
		return storedState{}, errors.Join(ErrDamaged, err)
	}
	return s, nil
}
