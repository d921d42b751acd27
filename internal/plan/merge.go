package plan

import (
	"reflect"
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
// removed. Merging the same fresh plan twice changes nothing the second time.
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
		*t = revise(&before.Tasks[i], t, &revision, now)
	}

	planned := len(merged.Tasks)
	for i, t := range before.Tasks {
		if matched[i] {
			continue
		}
		if !t.worthKeeping() {
			revision.Removed = append(revision.Removed, t.ID)
		} else if t.Origin.Planned() && !slices.Contains(t.Edited, "description") {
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

// revise returns the old task in the fresh one's words.
func revise(old, fresh *Task, revision *Revision, now time.Time) Task {
	t := old.clone()
	if !old.Origin.Planned() {
		return t
	}
	var edit Edit
	for _, f := range fields {
		if f.planned && !slices.Contains(old.Edited, f.name) {
			f.take(&edit, fresh)
			f.apply(&edit, &t)
		}
	}
	t.Key = fresh.Key
	t.Origin, t.Quote, t.Steps, t.Check, t.Imported = fresh.Origin, fresh.Quote, fresh.Steps, fresh.Check, fresh.Imported
	if t.Stated = stated(fresh.Status); t.Stated != old.Stated && (t.Stated != "" || old.Status == old.Stated) {
		t.Status = fresh.Status
	}

	if t.Title != old.Title {
		revision.Reworded = append(revision.Reworded, t.ID)
	}
	if t.Status != old.Status {
		revision.Restated = append(revision.Restated, t.ID)
	}
	moreSteps := len(old.Steps) > 0 && openSteps(&t) > openSteps(old)
	otherSubject := t.Key == "" && t.Title != old.Title && wordingOf(&t).replaces(wordingOf(old), func(string) bool { return true })
	if t.Status.Closed() && old.Status.Closed() && (moreSteps || otherSubject) {
		revision.Grown = append(revision.Grown, t.ID)
	}
	// A description is lost only when a comment is cut to fit, and getting it
	// back is no change.
	wasCut := old.Description == "" && t.Title == old.Title && t.Status == old.Status
	if !wasCut && !reflect.DeepEqual(t, old.clone()) {
		t.UpdatedAt = Stamp(now)
	}
	return t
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
	return begun || len(t.Edited) > 0 || !t.Origin.Planned()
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
			return g.index[id] < planned && t.Origin.Planned() && !slices.Contains(t.Edited, "dependencies")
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
