package plan

import (
	"cmp"
	"iter"
	"slices"
	"time"
)

// Changes are what one run did to its copy of a plan.
type Changes []Change

// A Change is what a run did to one task.
type Change struct {
	// ID is the task's id in the run's copy. An added task gets another if the
	// plan has used that id for another task meanwhile.
	ID      string `json:"id"`
	Added   bool   `json:"added,omitempty"`
	Removed bool   `json:"removed,omitempty"`
	Edit    Edit   `json:"edit,omitzero"`
	// Base holds a digest of each edited field as the run found it, or of every
	// field if the task was removed. A field that someone has changed since
	// is not overwritten.
	Base map[Field]string `json:"base,omitempty"`
	// Worked names a task that the run completed or made commits for. Such a task
	// comes back if its ask was removed while the run went on.
	Worked *Worked `json:"worked,omitempty"`
	// TokensUsed and Duration are what the run spent on the task.
	TokensUsed int   `json:"tokensUsed,omitempty"`
	Duration   int64 `json:"duration,omitempty"`
}

// Worked holds the fields that are needed to put a removed task back.
type Worked struct {
	Title string `json:"title"`
	Mode  string `json:"mode"`
}

// Diff returns the changes that lead from base to after.
func Diff(base, after *Plan) Changes {
	var changes Changes
	before, remaining := base.Graph().byID, after.Graph().byID
	for _, t := range after.All() {
		if c, changed := diffTask(cmp.Or(before[t.ID], &Task{}), t); changed {
			if before[t.ID] == nil {
				c.Added, c.Base, c.Worked = true, nil, nil
			}
			changes = append(changes, c)
		}
	}
	for _, t := range base.All() {
		if remaining[t.ID] == nil {
			c := Change{ID: t.ID, Removed: true, Base: map[Field]string{}}
			for _, f := range fields {
				c.Base[f.name] = f.digest(t)
			}
			changes = append(changes, c)
		}
	}
	return changes
}

func diffTask(old, t *Task) (Change, bool) {
	c := Change{ID: t.ID, Base: map[Field]string{}}
	for _, f := range fields {
		if before := f.digest(old); before != f.digest(t) {
			f.copyToEdit(&c.Edit, t)
			c.Base[f.name] = before
		}
	}
	c.Edit.Branches, c.Edit.Commits = appended(old.Branches, t.Branches), appended(old.Commits, t.Commits)
	if len(c.Edit.Commits) > 0 || t.Status == Complete && old.Status != Complete {
		c.Worked = &Worked{Title: t.Title, Mode: t.Mode}
	}
	if t.TokensUsed != old.TokensUsed || t.Duration != old.Duration {
		c.TokensUsed, c.Duration = max(0, t.TokensUsed), max(0, t.Duration)
	}
	return c, len(c.Base)+len(c.Edit.Branches)+len(c.Edit.Commits) > 0 || c.TokensUsed > 0 || c.Duration > 0
}

// appended returns the items of the second list that follow the common prefix of the two.
func appended(before, after []string) []string {
	same := 0
	for same < len(before) && same < len(after) && before[same] == after[same] {
		same++
	}
	return slices.Clone(after[same:])
}

// LongestFirst yields the changes whole, and then with their texts and lists cut
// shorter and shorter, for a caller that has limited room. [Changes.ProgressOnly] is
// what is left if none of these fits.
func (changes Changes) LongestFirst() iter.Seq[Changes] {
	return func(yield func(Changes) bool) {
		if !yield(changes) {
			return
		}
		for _, limit := range []struct{ chars, items int }{{8000, 100}, {1000, 20}} {
			shorter := slices.Clone(changes)
			for i := range shorter {
				shorter[i].Edit = shorter[i].Edit.shortened(limit.chars, limit.items)
			}
			if !yield(shorter) {
				return
			}
		}
	}
}

// ProgressOnly returns only the statuses, branches and commits of the tasks that the
// run neither added nor removed.
func (changes Changes) ProgressOnly() Changes {
	var bare Changes
	for _, c := range changes {
		if !c.Added && !c.Removed {
			c.Edit = Edit{Status: c.Edit.Status, Branches: c.Edit.Branches, Commits: c.Edit.Commits}
			bare = append(bare, c)
		}
	}
	return bare
}

// ApplyChanges applies a run's changes to a plan that may have changed since the run began.
// A field that was changed meanwhile keeps its value, and a change that would make
// the plan invalid is skipped. It returns the ids of the tasks that the changes added.
func (p *Plan) ApplyChanges(changes Changes, now time.Time) (added []string) {
	changes, ids := slices.Clone(changes), map[string]string{}
	for i, c := range changes {
		if c.Worked != nil && p.Task(c.ID) == nil && Number(c.ID) <= p.highestID() {
			changes[i].Base = nil
			p.restore(c.ID, *c.Worked, now)
		}
		if c.Added && c.Edit.Title != nil {
			if t, err := p.Add(Task{Title: *c.Edit.Title, Origin: FromAgent}, now); err == nil {
				ids[c.ID], added = t.ID, append(added, t.ID)
			} else {
				ids[c.ID] = ""
			}
		}
	}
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
		if t == nil {
			continue
		}
		hasConflict := c.dropConflicts(t)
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
	return added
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
	return hasConflict
}

func (p *Plan) applyEdit(id string, c Change, now time.Time) bool {
	if c.Edit.Dependencies != nil {
		c.Edit.Dependencies = &[]string{}
	}
	if _, err := p.Update(id, c.Edit, now); err != nil {
		return false
	}
	if t := p.Task(id); c.TokensUsed > 0 || c.Duration > 0 {
		t.TokensUsed, t.Duration = c.TokensUsed, c.Duration
	}
	return true
}
