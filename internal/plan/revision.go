package plan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// A Revision lists, by id, what planning again did to a plan's tasks.
type Revision struct {
	Added    []string `json:"added,omitempty"`
	Reworded []string `json:"reworded,omitempty"`
	Removed  []string `json:"removed,omitempty"`
	// Restated tasks were ticked or unticked in the request itself.
	Restated []string `json:"restated,omitempty"`
	// Grown tasks were closed already, and now ask for more or for something else.
	Grown []string `json:"grown,omitempty"`
}

// IsZero reports whether the revision lists no task.
func (r Revision) IsZero() bool {
	return len(r.Added)+len(r.Reworded)+len(r.Removed)+len(r.Restated)+len(r.Grown) == 0
}

// record notes how a task that stays in the plan has changed.
func (r *Revision) record(old, t *Task) {
	if t.Title != old.Title {
		r.Reworded = append(r.Reworded, t.ID)
	}
	if t.Status != old.Status && t.Basis == "" { // A task with a basis follows the pull request, and not a box.
		r.Restated = append(r.Restated, t.ID)
	}
	// A regenerable task with no steps may have lost them when its comment was cut.
	moreSteps := openSteps(t) > openSteps(old) && (len(old.Steps) > 0 || !old.Regenerable())
	otherSubject := t.Matchable() && t.Title != old.Title && wordingOf(t).differsInSubject(wordingOf(old), anyWord)
	if t.Status.Closed() && old.Status.Closed() && (moreSteps || otherSubject) {
		r.Grown = append(r.Grown, t.ID)
	}
}

// StampChanged sets the time of each task that differs from the same task in the
// earlier plan. It runs after enriching, since [Merge] takes away the files and
// the check that enriching then puts back.
func (p *Plan) StampChanged(earlier *Plan, now time.Time) {
	before := earlier.Graph().byID
	for _, t := range p.All() {
		old := cmp.Or(before[t.ID], t)
		// A description is lost only when a comment is cut to fit, and getting it
		// back is no change.
		wasCut := old.Description == "" && t.Title == old.Title && t.Status == old.Status
		if !wasCut && !sameJSON(t, old) {
			t.UpdatedAt = Timestamp(now)
		}
	}
}

// Equal reports whether the two plans would be stored alike.
func (p *Plan) Equal(other *Plan) bool { return sameJSON(p, other) }

// sameJSON takes an empty list and a missing one for the same.
func sameJSON[T Task | Plan](a, b *T) bool {
	first, errFirst := json.Marshal(a)
	second, errSecond := json.Marshal(b)
	return errFirst == nil && errSecond == nil && bytes.Equal(first, second)
}

func openSteps(t *Task) int { return len(lists.Filter(t.Steps, func(s Step) bool { return !s.Done })) }
