package plan

import (
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// Merge updates an old plan with a fresh draft of the same request.
//
// The fresh plan gives the wording, the order and the analysis. The old one
// gives ids, progress, and whatever a person or an agent added, edited or
// removed. An added task that matches an ask takes the place of that ask. Merging
// the same draft a second time changes nothing. A plan that the model wrote takes
// only the author's boxes and ticks from the draft.
//
// Regenerable tasks come out with only the files that the draft names, and no
// check. The caller enriches the plan and then calls [Plan.StampChanged].
func Merge(old, fresh *Plan, now time.Time) (Plan, Revision) {
	merged, before := fresh.Clone(), old.Clone()
	merged.Removed, merged.RemovedTitles = before.Removed, before.RemovedTitles
	if old.highestID() == 0 {
		for i := range merged.Tasks {
			merged.Tasks[i].Stated = stated(merged.Tasks[i].Status)
		}
		return merged, Revision{}
	}
	dropRemoved(&merged, before.Tasks)
	if old.PlannedBy == FromAgent {
		return mergeIntoModelPlan(old, &merged, now)
	}

	var revision Revision
	pair := Match(before.Tasks, merged.Tasks)
	merged.LastID = renumber(merged.Tasks, pair, &before)
	matched := make([]bool, len(before.Tasks))
	for j, i := range pair {
		t := &merged.Tasks[j]
		if i < 0 {
			t.enterPlan(now, &revision)
			continue
		}
		matched[i] = true
		*t = revise(&before.Tasks[i], t, &revision)
	}

	draftTasks := len(merged.Tasks)
	for i, t := range before.Tasks {
		if !matched[i] {
			t.loseAsk(&revision)
			merged.Tasks = append(merged.Tasks, t)
		}
	}
	breakCycles(&merged, draftTasks)
	for _, id := range revision.Removed {
		merged.drop(id)
	}
	merged.LastID = merged.lastIDToStore()
	return merged, revision
}

// enterPlan prepares a task of the draft that matches no old one.
func (t *Task) enterPlan(now time.Time, revision *Revision) {
	t.Stated, t.Continues, t.CreatedAt, t.UpdatedAt = stated(t.Status), "", Timestamp(now), Timestamp(now)
	revision.Added = append(revision.Added, t.ID)
}

// loseAsk handles an old task that no ask matches. It lists the task as removed unless it stays.
func (t *Task) loseAsk(revision *Revision) {
	t.HasBox = false
	if !t.staysWithoutAsk() {
		revision.Removed = append(revision.Removed, t.ID)
	} else if t.CanRegenerate("description") {
		t.Pinned = t.pinned()
		t.markEdited("description") // the request can no longer give it back
	}
}

// dropRemoved takes out of a fresh plan the tasks that someone removed before.
func dropRemoved(fresh *Plan, old []Task) {
	if len(fresh.Removed) == 0 {
		return
	}
	var removedBefore []string
	// A task that an agent added in place of a removed one does not bring that one back.
	old = slices.DeleteFunc(slices.Clone(old), func(t Task) bool { return !t.Regenerable() })
	for j, i := range Match(old, fresh.Tasks) {
		t := &fresh.Tasks[j]
		if i < 0 && fresh.wasRemoved(t.fingerprint(), t.quoteFingerprint()) {
			removedBefore = append(removedBefore, t.ID)
		}
	}
	for _, id := range removedBefore {
		fresh.drop(id)
	}
}

// wasRemoved reports whether someone removed a task that had one of the fingerprints.
func (p *Plan) wasRemoved(fingerprints ...string) bool {
	return slices.ContainsFunc(fingerprints, func(fingerprint string) bool { return slices.Contains(p.Removed, fingerprint) })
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

// revise returns the old task, updated from the fresh one that it matches. A
// regenerable task takes the fresh wording. One that someone added keeps its own,
// and takes only the fields that it lacks. Both follow the author's checkbox.
func revise(old, fresh *Task, revision *Revision) Task {
	t := old.clone()
	var edit Edit
	for _, f := range fields {
		if f.planned && !old.IsEdited(f.name) && (old.Regenerable() || f.isEmpty(old)) {
			f.copyToEdit(&edit, fresh)
			f.apply(&edit, &t)
		}
	}
	t.Quote, t.Fingerprint, t.HasBox, t.CommentURL = fresh.Quote, "", fresh.HasBox, fresh.CommentURL
	if old.Regenerable() {
		t.Key, t.Origin, t.Check, t.Places, t.Imported = fresh.Key, fresh.Origin, fresh.Check, fresh.Places, fresh.Imported
		t.Thread, t.FailedCheck, t.Linked = fresh.Thread, fresh.FailedCheck, fresh.Linked
	}
	if !old.IsEdited(stepsField) && (old.Regenerable() || len(fresh.Steps) > 0) {
		t.Steps = fresh.Steps
	}
	// An unticked box reopens the task only if the tick is what closed it.
	t.Stated = stated(fresh.Status)
	if t.Stated != old.Stated && (t.Stated != "" || old.Status == old.Stated) {
		t.Status = fresh.Status
	}
	t.followBasis(fresh)
	if t.Status != old.Status {
		t.Verification = ""
	}
	revision.record(old, &t)
	return t
}

// stated returns the value of [Task.Stated] for a status that the request gives.
func stated(s Status) Status {
	if s == Pending {
		return ""
	}
	return s
}

// HasProgress reports whether anyone has worked on the task, closed it or edited it.
func (t *Task) HasProgress() bool { return t.Status == Skipped || t.staysWithoutAsk() }

// staysWithoutAsk reports whether the task stays in the plan when no ask matches it.
func (t *Task) staysWithoutAsk() bool {
	isStarted := t.Status != Pending && t.Status != Skipped
	hasResults := t.Summary != "" || t.Notes != "" || len(t.Commits) > 0 || t.Issue != 0
	return isStarted || hasResults || len(t.Edited) > 0 || !t.Regenerable()
}

// breakCycles removes the request's dependencies where they form a cycle with those
// that a person or an agent set. The first draftTasks tasks are those of the draft.
func breakCycles(p *Plan, draftTasks int) {
	isDrafted := lists.Set(IDs(p.All()[:draftTasks]))
	for cycle := p.Graph().Cycle(); cycle != nil; cycle = p.Graph().Cycle() {
		at := max(0, slices.IndexFunc(cycle, func(id string) bool { return isDrafted[id] && p.Task(id).CanRegenerate("dependencies") }))
		t := p.Task(cycle[at])
		t.Dependencies = slices.DeleteFunc(t.Dependencies, func(id string) bool { return id == cycle[at+1] })
	}
}

// lastIDToStore returns the value for [Plan.LastID]: 0 while a task has the highest id.
func (p *Plan) lastIDToStore() int {
	if highest := p.highestID(); p.Task(ID(highest)) == nil {
		return highest
	}
	return 0
}
