package plan

import (
	"cmp"
	"iter"
	"slices"
)

// Changes are what one run did to its copy of a plan.
type Changes []Change

// A Change is what a run did to one task, or else it has only an Outline.
type Change struct {
	Outline *Outline `json:"outline,omitempty"`
	// ID is the task's id in the run's copy. An added task gets another if the
	// plan has used that id for another task meanwhile.
	ID      string `json:"id"`
	Added   bool   `json:"added,omitempty"`
	Removed bool   `json:"removed,omitempty"`
	Edit    Edit   `json:"edit,omitzero"`
	// Steps is nil unless the model wrote the task's steps.
	Steps []Step `json:"steps,omitzero"`
	// Base holds a digest of each edited field as the run found it, or of every
	// field if the task was removed. A field that someone has changed since
	// is not overwritten.
	Base map[Field]string `json:"base,omitempty"`
	// Basis is the [Task.Basis] of a review thread or a check, as the run saw it. Planning
	// again reopens the task if a comment or a failure came after that.
	Basis string `json:"basis,omitempty"`
	// Worked names a task that the run completed, made commits for or rewrote for the
	// model's plan. Such a task comes back if its ask was removed while the run went on.
	Worked *Worked `json:"worked,omitempty"`
	// TokensUsed and Duration are what the run spent on the task.
	TokensUsed int   `json:"tokensUsed,omitempty"`
	Duration   int64 `json:"duration,omitempty"`
}

// Replans reports whether the change sets what the task is, and not only how far it has come.
func (c Change) Replans() bool {
	return c.Steps != nil || slices.ContainsFunc(fields, func(f field) bool { return (f.planned || f.name == "notes") && f.isSet(&c.Edit) })
}

// Worked holds the fields that are needed to put a removed task back.
type Worked struct {
	Title string `json:"title"`
	Mode  string `json:"mode"`
	// Fingerprints are set on a task that was only rewritten. It does not come back
	// if one of them is in [Plan.Removed].
	Fingerprints []string `json:"fingerprints,omitempty"`
}

// Diff returns the changes that lead from base to after.
func Diff(base, after *Plan) Changes {
	var changes Changes
	before, remaining := base.Graph().byID, after.Graph().byID
	outline := diffOutline(base, after)
	if outline != nil {
		changes = append(changes, Change{Outline: outline})
	}
	for _, t := range after.All() {
		old := before[t.ID]
		c, changed := diffTask(cmp.Or(old, &Task{}), t)
		switch {
		case !changed:
			continue
		case old == nil:
			c.Added, c.Base, c.Worked = true, nil, nil
		case outline != nil && c.Worked == nil && old.Regenerable() && !t.Status.Closed():
			c.Worked = &Worked{Title: t.Title, Mode: t.Mode, Fingerprints: []string{old.fingerprint(), old.quoteFingerprint()}}
		}
		changes = append(changes, c)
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
	if old.IsFeedback() && c.Edit.Status != nil {
		c.Basis = old.Basis
	}
	c.Edit.Branches, c.Edit.Commits = appended(old.Branches, t.Branches), appended(old.Commits, t.Commits)
	if t.IsEdited(stepsField) && (!old.IsEdited(stepsField) || !slices.Equal(old.Steps, t.Steps)) {
		c.Steps = append([]Step{}, t.Steps...)
	}
	if len(c.Edit.Commits) > 0 || t.Status == Complete && old.Status != Complete {
		c.Worked = &Worked{Title: t.Title, Mode: t.Mode}
	}
	if t.TokensUsed != old.TokensUsed || t.Duration != old.Duration {
		c.TokensUsed, c.Duration = max(0, t.TokensUsed), max(0, t.Duration)
	}
	isEdited := len(c.Base)+len(c.Edit.Branches)+len(c.Edit.Commits) > 0 || c.Steps != nil
	return c, isEdited || c.TokensUsed > 0 || c.Duration > 0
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
				shorter[i] = shorter[i].shortened(limit.chars, limit.items)
			}
			if !yield(shorter) {
				return
			}
		}
	}
}

// ProgressOnly returns only the statuses, the check's results, the branches and the commits
// of the tasks that the run neither added nor removed.
func (changes Changes) ProgressOnly() Changes {
	var bare Changes
	for _, c := range changes {
		if !c.Added && !c.Removed && c.Outline == nil {
			c.Steps, c.Edit = nil, Edit{Status: c.Edit.Status, Verification: c.Edit.Verification, Branches: c.Edit.Branches, Commits: c.Edit.Commits}
			bare = append(bare, c)
		}
	}
	return bare
}
