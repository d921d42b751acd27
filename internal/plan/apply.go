package plan

import (
	"cmp"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// ApplyChanges applies a run's changes to a plan that may have changed since the run began.
// A field that was changed meanwhile keeps its value, and a change that would make
// the plan invalid is skipped. It returns the ids of the tasks that the changes added.
func (p *Plan) ApplyChanges(changes Changes, now time.Time) (added []string) {
	changes = slices.Clone(changes)
	outline := changes.Outline()
	if outline != nil {
		p.applyOutline(outline, changes)
	}
	ids, added := p.addTasks(changes, now)
	rename := func(id string) string {
		if renamed, isNew := ids[id]; isNew {
			return renamed
		}
		return id
	}

	// Dependencies are cleared first and set last: halfway through a reordering,
	// old and new ones together could form a cycle.
	var reordered Changes
	var removed []string
	for _, c := range changes {
		t := p.Task(rename(c.ID))
		if t == nil || c.Removed && outline != nil {
			continue
		}
		if outline != nil {
			c.yieldToPeople(t)
		}
		hasConflict := c.dropConflicts(t)
		if status := c.Edit.Status; status != nil && *status == Complete && !t.IsFeedback() {
			t.Basis = "" // The run has seen its own commits, so they do not reopen its review.
		} else if status != nil && c.Basis != "" {
			t.Basis = c.Basis
		}
		switch {
		case c.Removed && !hasConflict:
			removed = append(removed, t.ID)
		case !c.Removed && p.applyEdit(t.ID, c, now) && c.Edit.Dependencies != nil:
			reordered = append(reordered, c)
		}
	}
	for _, c := range reordered {
		for _, dep := range *c.Edit.Dependencies {
			with := append(slices.Clone(p.Task(rename(c.ID)).Dependencies), rename(dep))
			_, _ = p.Update(rename(c.ID), Edit{Dependencies: &with}, now) // refused if dep is gone or closes a cycle
		}
	}
	for _, id := range removed {
		_, _ = p.Remove(id) // refused only if the changes remove it twice
	}
	if outline != nil {
		p.sortTasks(lists.Map(outline.Order, rename))
	}
	return added
}

// addTasks adds the run's new tasks, and puts back those that must not be lost. It clears the
// Base of the latter. ids maps each new task's id in the run to that in the plan, or to "" if it was refused.
func (p *Plan) addTasks(changes Changes, now time.Time) (ids map[string]string, added []string) {
	ids = map[string]string{}
	isRewrite := changes.Outline() != nil
	for i, c := range changes {
		isGone := p.Task(c.ID) == nil && Number(c.ID) <= p.highestID()
		if c.Worked != nil && isGone && !p.wasRemoved(c.Worked.Fingerprints...) {
			changes[i].Base = nil
			p.restore(c.ID, *c.Worked, now)
		}
		if c.Added && c.Edit.Title != nil {
			if isRewrite && p.isRemovedByPerson(*c.Edit.Title) {
				ids[c.ID] = ""
				continue
			}
			if t, err := p.Add(Task{Title: *c.Edit.Title, Origin: FromAgent}, now); err == nil {
				ids[c.ID], added = t.ID, append(added, t.ID)
			} else {
				ids[c.ID] = ""
			}
		}
	}
	return ids, added
}

// restore puts back a task that was removed while a run worked on it.
func (p *Plan) restore(id string, worked Worked, now time.Time) {
	t := Task{
		ID: id, Title: worked.Title, Description: worked.Title, Mode: worked.Mode, Status: Pending, Dependencies: []string{},
		Origin: FromRequest, Edited: []Field{"description"}, CreatedAt: Timestamp(now), UpdatedAt: Timestamp(now),
	}
	if p.setTasks(append(slices.Clip(p.Tasks), t)) == nil {
		p.LastID = p.lastIDToStore()
	}
}

// dropConflicts takes out of the change each field that someone else has set since,
// and reports whether there was one. A field that is empty now is no conflict.
func (c *Change) dropConflicts(t *Task) (hasConflict bool) {
	for _, f := range fields {
		base, known := c.Base[f.name]
		if known && f.digest(t) != base && !f.isEmpty(t) {
			f.unset(&c.Edit)
			hasConflict = true
		}
	}
	// The check's result belongs to a tick, so it goes if the task does not end complete.
	if *cmp.Or(c.Edit.Status, &t.Status) != Complete {
		c.Edit.Verification = nil
	}
	return hasConflict
}

func (p *Plan) applyEdit(id string, c Change, now time.Time) bool {
	if c.Edit.Dependencies != nil {
		c.Edit.Dependencies = &[]string{}
	}
	if _, err := p.Update(id, c.Edit, now); err != nil {
		return false
	}
	t := p.Task(id)
	if c.Steps != nil {
		t.setSteps(slices.Clone(c.Steps))
	}
	if c.TokensUsed > 0 || c.Duration > 0 {
		t.TokensUsed, t.Duration = c.TokensUsed, c.Duration
	}
	return true
}
