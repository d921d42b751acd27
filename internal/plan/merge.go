package plan

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"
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

// IsZero reports whether no task changed in a way worth telling.
func (r Revision) IsZero() bool {
	return len(r.Added)+len(r.Reworded)+len(r.Removed)+len(r.Restated)+len(r.Grown) == 0
}

// Merge brings an old plan up to a fresh one made from newer text.
//
// The fresh plan gives the wording, the order and the analysis. The old one
// gives ids, progress, and whatever a person or an agent added, edited or
// removed. An added task that matches an ask stands for that ask. Merging the same fresh plan twice changes nothing the second time.
func Merge(old, fresh *Plan, now time.Time) (Plan, Revision) {
	merged, before := fresh.Clone(), old.Clone()
	merged.Removed = before.Removed
	if old.highestID() == 0 {
		for i := range merged.Tasks {
			merged.Tasks[i].Stated = stated(merged.Tasks[i].Status)
		}
		return merged, Revision{}
	}
	dropRemoved(&merged, before.Tasks)

	var revision Revision
	pair := Match(before.Tasks, merged.Tasks)
	merged.LastID = renumber(merged.Tasks, pair, &before)
	matched := make([]bool, len(before.Tasks))
	for j, i := range pair {
		t := &merged.Tasks[j]
		if i < 0 {
			t.Stated, t.Continues, t.CreatedAt, t.UpdatedAt = stated(t.Status), "", Stamp(now), Stamp(now)
			revision.Added = append(revision.Added, t.ID)
			continue
		}
		matched[i] = true
		*t = revise(&before.Tasks[i], t, &revision)
	}

	planned := len(merged.Tasks)
	for i, t := range before.Tasks {
		if matched[i] {
			continue
		}
		if !t.worthKeeping() {
			revision.Removed = append(revision.Removed, t.ID)
		} else if t.CanRegenerate("description") {
			t.Edited = append(t.Edited, "description") // the request can no longer give it back
		}
		merged.Tasks = append(merged.Tasks, t)
	}
	breakCycles(&merged, planned)
	for _, id := range revision.Removed {
		merged.drop(id)
	}
	merged.LastID = merged.lastIDIfGone()
	return merged, revision
}

// dropRemoved takes out of a fresh plan the tasks that someone removed before.
func dropRemoved(fresh *Plan, old []Task) {
	if len(fresh.Removed) == 0 {
		return
	}
	var again []string
	// A task that an agent added in place of a removed one does not bring that one back.
	old = slices.DeleteFunc(slices.Clone(old), func(t Task) bool { return !t.Regenerable() })
	for j, i := range Match(old, fresh.Tasks) {
		t := &fresh.Tasks[j]
		if i < 0 && (slices.Contains(fresh.Removed, t.fingerprint()) || slices.Contains(fresh.Removed, t.quoteFingerprint())) {
			again = append(again, t.ID)
		}
	}
	for _, id := range again {
		fresh.drop(id)
	}
}

// renumber gives fresh tasks their old ids, or new ones, and returns the highest.
func renumber(fresh []Task, pair []int, old *Plan) int {
	highest := old.highestID()
	ids := make(map[string]string, len(fresh))
	for j, i := range pair {
		if i >= 0 {
			ids[fresh[j].ID] = old.Tasks[i].ID
		} else {
			highest++
			ids[fresh[j].ID] = ID(highest)
		}
	}
	for j := range fresh {
		fresh[j].ID = ids[fresh[j].ID]
		for k, dep := range fresh[j].Dependencies {
			fresh[j].Dependencies[k] = ids[dep]
		}
	}
	return highest
}

// revise returns the old task, brought up to the fresh one that it matches. A
// regenerable task takes the fresh wording. One that someone added keeps its own,
// and takes only the fields that it lacks. Both follow the author's checkbox.
func revise(old, fresh *Task, revision *Revision) Task {
	t := old.clone()
	var edit Edit
	for _, f := range fields {
		if f.planned && !old.IsEdited(f.name) && (old.Regenerable() || f.isEmpty(old)) {
			f.take(&edit, fresh)
			f.apply(&edit, &t)
		}
	}
	t.Quote = fresh.Quote
	if old.Regenerable() {
		t.Key, t.Origin, t.Steps, t.Check, t.Imported = fresh.Key, fresh.Origin, fresh.Steps, fresh.Check, fresh.Imported
	} else if len(fresh.Steps) > 0 {
		t.Steps = fresh.Steps
	}
	// An unticked box reopens the task only if the tick is what closed it.
	if t.Stated = stated(fresh.Status); t.Stated != old.Stated && (t.Stated != "" || old.Status == old.Stated) {
		t.Status = fresh.Status
	}
	revision.record(old, &t)
	return t
}

// record notes how a task that stays in the plan has changed.
func (r *Revision) record(old, t *Task) {
	if t.Title != old.Title {
		r.Reworded = append(r.Reworded, t.ID)
	}
	if t.Status != old.Status {
		r.Restated = append(r.Restated, t.ID)
	}
	// A regenerable task with no steps may have lost them when its comment was cut.
	moreSteps := openSteps(t) > openSteps(old) && (len(old.Steps) > 0 || !old.Regenerable())
	otherSubject := t.Matchable() && t.Title != old.Title && wordingOf(t).replaces(wordingOf(old), anyWord)
	if t.Status.Closed() && old.Status.Closed() && (moreSteps || otherSubject) {
		r.Grown = append(r.Grown, t.ID)
	}
}

// StampChanged sets the time of each task that differs from the same task in the
// earlier plan. It runs after enriching, since [Merge] takes away the files and
// the check that enriching then puts back.
func (p *Plan) StampChanged(earlier *Plan, now time.Time) {
	index := earlier.Graph().index
	for i := range p.Tasks {
		t := &p.Tasks[i]
		at, existed := index[t.ID]
		if !existed {
			continue
		}
		// A description is lost only when a comment is cut to fit, and getting it
		// back is no change.
		old := &earlier.Tasks[at]
		wasCut := old.Description == "" && t.Title == old.Title && t.Status == old.Status
		if !wasCut && !sameJSON(t, old) {
			t.UpdatedAt = Stamp(now)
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

func openSteps(t *Task) int {
	open := 0
	for _, step := range t.Steps {
		if !step.Done {
			open++
		}
	}
	return open
}

func stated(s Status) Status {
	if s == Pending {
		return ""
	}
	return s
}

// Touched reports whether anyone has worked on the task, closed it or edited it.
func (t *Task) Touched() bool { return t.Status == Skipped || t.worthKeeping() }

// worthKeeping reports whether the task stays although no ask matches it.
func (t *Task) worthKeeping() bool {
	begun := t.Status != Pending && t.Status != Skipped ||
		t.Summary != "" || t.Notes != "" || len(t.Commits) > 0 || t.Issue != 0
	return begun || len(t.Edited) > 0 || !t.Regenerable()
}

// breakCycles settles a clash between the request's order and an order that
// someone set by hand, in favour of the latter. Only the first planned tasks
// have dependencies from the fresh plan.
func breakCycles(p *Plan, planned int) {
	for {
		g := p.Graph()
		cycle := g.Cycle()
		if cycle == nil {
			return
		}
		at := slices.IndexFunc(cycle, func(id string) bool {
			t := &p.Tasks[g.index[id]]
			return g.index[id] < planned && t.CanRegenerate("dependencies")
		})
		at = max(at, 0)
		t := p.Task(cycle[at])
		t.Dependencies = slices.DeleteFunc(t.Dependencies, func(id string) bool { return id == cycle[at+1] })
	}
}

// lastIDIfGone returns what [Plan.LastID] has to remember.
func (p *Plan) lastIDIfGone() int {
	if highest := p.highestID(); p.Task(ID(highest)) == nil {
		return highest
	}
	return 0
}
