// Package comment turns a plan into the comments that Baton posts, and reads
// them back.
//
// The plan comment shows the plan and hides its [State] in the HTML comment that
// it starts with. A [Result] is a comment that is only ever appended, and a
// [Reply] answers a command. Whatever someone else wrote goes through
// escape.go on its way in.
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
	// Lines lets a later edit be shown without keeping the text.
	Lines TextLines `json:"lines,omitzero"`
	// Handled lists the commands and results that the plan has taken in.
	Handled Handled `json:"handled,omitzero"`
	// ReadAt is the time of the comment's version that this state was made from.
	// A tick of a later time was overwritten, not seen.
	ReadAt time.Time `json:"read_at,omitzero"`

	Branches plan.Branches `json:"branches,omitempty"`
	// Split is set once the plan may have sub-issues. SubIssues holds the status
	// that each one's state last stood for, by number, and Linked those whose
	// links have all been made.
	Split     bool                `json:"split,omitempty"`
	SubIssues map[int]plan.Status `json:"sub_issues,omitempty"`
	Linked    []int               `json:"linked,omitempty"`

	// Revision is what the last planning that changed a task did.
	Revision plan.Revision `json:"revision,omitzero"`
	// Rebuilt says that the state was damaged and had to be made again.
	Rebuilt bool `json:"rebuilt,omitempty"`
	// Cut says that what the issue can give again was left out, to fit.
	Cut bool `json:"cut,omitempty"`
}

// Source says what a plan was made from.
type Source struct {
	// Text is a digest of the title and body, and At the issue's time with them.
	Text string    `json:"text,omitempty"`
	At   time.Time `json:"at,omitzero"`
	// Commit is where the plan's files were found: the head, on a pull request.
	Commit     string `json:"commit,omitempty"`
	NoCheckout bool   `json:"no_checkout,omitempty"`
	// MaxSubtasks and Language are the options in force, so that a job with other
	// inputs does not reshape the plan in passing.
	MaxSubtasks int    `json:"max_subtasks,omitempty"`
	Language    string `json:"language,omitempty"`
}

// An Edit is a change of the issue's title or body.
type Edit struct {
	By string    `json:"by"`
	At time.Time `json:"at"`
}

// Handled is a set of comment ids. It is no mere high-water mark, because
// comments that are posted at once can come into view out of order.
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
	s, err := unpack[State](planMarker, body)
	if err != nil {
		return State{}, err
	}
	if s.Plan.Version > plan.Version {
		return State{}, ErrNewer
	}
	if s.Cut {
		restoreTitles(&s.Plan, Lines(body))
	}
	s.Plan = s.Plan.Clone() // makes every list of dependencies a list
	if err := s.Plan.Validate(); err != nil {
		return State{}, errors.Join(ErrDamaged, err)
	}
	return s, nil
}

// restoreTitles takes the titles that only the visible list had room for.
func restoreTitles(p *plan.Plan, lines []Line) {
	titles := make(map[string]string, len(lines))
	for _, line := range lines {
		titles[line.ID] = line.Title
	}
	for i := range p.Tasks {
		if t := &p.Tasks[i]; t.Title == "" {
			t.Title = titles[t.ID]
		}
	}
}
