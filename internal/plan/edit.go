package plan

import (
	"cmp"
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/mode"
)

// An Edit sets some of a task's fields. Nil leaves a field as it is.
type Edit struct {
	Title              *string   `json:"title,omitempty"`
	Description        *string   `json:"description,omitempty"`
	Mode               *string   `json:"mode,omitempty"`
	Status             *Status   `json:"status,omitempty"`
	Dependencies       *[]string `json:"dependencies,omitempty"`
	Acceptance         *[]string `json:"acceptance,omitempty"`
	Files              *[]string `json:"files,omitempty"`
	Summary            *string   `json:"summary,omitempty"`
	Notes              *string   `json:"notes,omitempty"`
	PlanningReferences *[]string `json:"planning_references,omitempty"`
	// Verification is set only by the server that ran the check.
	Verification *Verification `json:"verification,omitempty"`

	// Branches and Commits are added to the task's; each goes to the end.
	Branches []string `json:"branches,omitempty"`
	Commits  []string `json:"commits,omitempty"`
}

// Add appends the task under a new id and returns it as stored. A task that
// would break the plan is refused, and the plan stays as it was.
func (p *Plan) Add(t Task, now time.Time) (Task, error) {
	t = t.clone()
	t.ID = ID(p.highestID() + 1)
	t.Dependencies = lists.MoveToEnd([]string{}, t.Dependencies)
	t.CreatedAt, t.UpdatedAt = Timestamp(now), Timestamp(now)
	if t.Status == "" {
		t.Status = Pending
	}
	if err := p.setTasks(append(slices.Clip(p.Tasks), t)); err != nil {
		return Task{}, err
	}
	p.LastID = 0
	return t.clone(), nil
}

// AddAll adds the tasks of another plan under new ids, with their dependencies on
// each other, and returns them as stored. A task with no mode gets the default one.
// It adds all of them or none.
func (p *Plan) AddAll(tasks []Task, origin Origin, now time.Time) ([]Task, error) {
	ids, highest := make(map[string]string, len(tasks)), p.highestID()
	for i := range tasks {
		ids[tasks[i].ID] = ID(highest + 1 + i)
	}
	added := make([]Task, len(tasks))
	for i := range tasks {
		t := tasks[i].clone()
		t.ID, t.Origin, t.Key, t.Stated, t.Status = ids[t.ID], origin, "", "", cmp.Or(t.Status, Pending)
		t.Mode, t.CreatedAt, t.UpdatedAt = cmp.Or(t.Mode, mode.Default), Timestamp(now), Timestamp(now)
		for k, dependency := range t.Dependencies {
			t.Dependencies[k] = ids[dependency]
		}
		added[i] = t
	}
	if err := p.setTasks(slices.Concat(p.Tasks, added)); err != nil {
		return nil, err
	}
	p.LastID = p.lastIDToStore()
	return added, nil
}

// AdoptRequest takes over what another plan says about its request. It adds the
// constraints and the files. If p has never had a task it also takes the title, the
// language, the analysis and the specs, and then it reports true.
func (p *Plan) AdoptRequest(other *Plan) bool {
	p.Constraints = lists.Unique(slices.Concat(p.Constraints, other.Constraints))
	p.Enrich(Enrichment{Files: other.Files})
	if !p.IsBlank() {
		return false
	}
	p.Title, p.Language, p.Analysis, p.Specs = other.Title, other.Language, other.Analysis, other.Specs
	return true
}

// IsBlank reports whether the plan has no request and has never had a task.
func (p *Plan) IsBlank() bool { return p.Title == "" && p.highestID() == 0 }

// Update applies the edit whole or not at all, and returns the task as stored.
// An edit that changes nothing does not set UpdatedAt.
func (p *Plan) Update(id string, e Edit, now time.Time) (Task, error) {
	i := slices.IndexFunc(p.Tasks, func(t Task) bool { return t.ID == id })
	if i < 0 {
		return Task{}, UnknownTaskError{id}
	}
	tasks := slices.Clone(p.Tasks)
	t := p.Tasks[i].clone()
	if e.apply(&t) {
		t.UpdatedAt = Timestamp(now)
	}
	tasks[i] = t
	if err := p.setTasks(tasks); err != nil {
		return Task{}, err
	}
	return t.clone(), nil
}

// Remove takes the task out and returns it. The tasks that depended on it inherit
// its dependencies, so their order stays the same.
func (p *Plan) Remove(id string) (Task, error) {
	t := p.Task(id)
	if t == nil {
		return Task{}, UnknownTaskError{id}
	}
	gone := t.clone()
	// The request may still have the task's ask, which must not bring it back.
	if gone.Regenerable() && !gone.IsEdited("title") {
		p.Removed = lists.MoveToEnd(p.Removed, []string{gone.fingerprint()})
	} else if gone.Regenerable() || gone.Quote != "" {
		p.Removed = lists.MoveToEnd(p.Removed, []string{gone.quoteFingerprint()})
	}
	p.drop(id)
	if !gone.Regenerable() { // The files came into the plan's list with the task.
		p.Files = lists.Filter(p.Files, func(f File) bool {
			listsFile := func(t Task) bool { return slices.Contains(t.Files, f.Path) }
			return !listsFile(gone) || slices.ContainsFunc(p.Tasks, listsFile)
		})
	}
	return gone, nil
}

// DropDrafted takes the matching tasks out of a draft, and numbers the others from T1 again.
func (p *Plan) DropDrafted(matches func(*Task) bool) {
	for _, id := range IDs(lists.Filter(p.All(), matches)) {
		p.drop(id)
	}
	p.LastID = 0
	renumber(p.Tasks, slices.Repeat([]int{-1}, len(p.Tasks)), &Plan{})
}

// NumberDraftedLast gives the matching tasks of a draft its highest ids. The tasks keep their order.
func (p *Plan) NumberDraftedLast(matches func(*Task) bool) {
	order := slices.Concat(slices.DeleteFunc(p.All(), matches), lists.Filter(p.All(), matches))
	renumber(p.Tasks, lists.Map(p.All(), func(t *Task) int { return slices.Index(order, t) }), new(p.Clone()))
}

func (p *Plan) drop(id string) {
	inherited := p.Task(id).Dependencies
	p.LastID = p.highestID()
	p.Tasks = slices.DeleteFunc(slices.Clone(p.Tasks), func(t Task) bool { return t.ID == id })
	p.LastID = p.lastIDToStore()
	for _, t := range p.All() {
		if at := slices.Index(t.Dependencies, id); at >= 0 {
			t.Dependencies = lists.MoveToEnd(slices.Delete(slices.Clone(t.Dependencies), at, at+1), inherited)
		}
	}
}

// setTasks replaces the tasks, unless the plan would then be invalid.
func (p *Plan) setTasks(tasks []Task) error {
	next := *p
	next.Tasks = tasks
	if err := next.Validate(); err != nil {
		return err
	}
	p.Tasks = tasks
	return nil
}

func (p *Plan) highestID() int {
	highest := p.LastID
	for i := range p.Tasks {
		highest = max(highest, Number(p.Tasks[i].ID))
	}
	return highest
}

// apply reports whether it changed the task.
func (e *Edit) apply(t *Task) bool {
	changed := false
	for _, f := range fields {
		if f.apply(e, t) {
			changed = true
			if f.planned && !t.IsEdited(f.name) {
				t.Edited = append(t.Edited, f.name)
			}
		}
	}
	branches, commits := lists.MoveToEnd(t.Branches, e.Branches), lists.MoveToEnd(t.Commits, e.Commits)
	changed = changed || !slices.Equal(branches, t.Branches) || !slices.Equal(commits, t.Commits)
	t.Branches, t.Commits = branches, commits
	return changed
}
