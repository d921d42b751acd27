package plan

import (
	"cmp"
	"slices"

	"github.com/baton-action/baton/internal/lists"
)

// This file has the steps by which a plan becomes the model's. [Plan.SetPlan] takes them
// on the agent's copy, and [Plan.ApplyChanges] on the plan as it is when the run ends.

// takeOver records the overview, and marks the open tasks so that planning again leaves
// their title, mode and order alone.
func (p *Plan) takeOver(overview Overview) {
	p.PlannedBy, p.Outdated, p.Rewrites = FromAgent, false, p.Rewrites+1
	p.Approach, p.Analysis.Questions, p.Analysis.NoContent = overview.Approach, slices.Clone(overview.Questions), false
	p.Warnings = nil // They were about the rules' plan.
	if overview.Kind != "" {
		p.Analysis.Kind, p.Analysis.KindIsCertain = overview.Kind, true
	}
	if overview.Constraints != nil {
		p.Constraints = slices.Clone(overview.Constraints)
	}
	for _, t := range p.All() {
		t.Pinned = t.pinned()
		if t.joinsBoxes() {
			t.markEdited(stepsField) // A draft for the model's plan joins no boxes, so it cannot give the steps back.
		}
		if t.Regenerable() && !t.Status.Closed() {
			t.markEdited("title", "mode", "dependencies")
		}
	}
}

// staysIfLeftOut reports whether the task stays in a plan that the model wrote without it.
func (t *Task) staysIfLeftOut() bool {
	hasWork := len(t.Commits) > 0 || t.ChangedFiles || t.Issue != 0
	return t.Status.Closed() || hasWork || t.IsFeedback() || len(t.SetByPerson()) > 0
}

// removeLeftOut removes tasks that the model's plan replaces. Unlike [Plan.Remove], it does not
// pass their dependencies on, because the model has set the order anew. It leaves the highest
// id so far in LastID.
func (p *Plan) removeLeftOut(ids []string) {
	isRemoved := lists.Set(ids)
	p.LastID = p.highestID()
	p.Tasks = lists.Filter(p.Tasks, func(t Task) bool { return !isRemoved[t.ID] })
	for _, t := range p.All() {
		t.Dependencies = lists.Filter(t.Dependencies, func(id string) bool { return !isRemoved[id] })
	}
}

// dropPinned takes the fields that a person set out of the edit. It returns those
// to which the edit would have given another value.
func (t *Task) dropPinned(e *Edit) (differing []Field) {
	pinned := t.SetByPerson()
	for _, f := range fields {
		if !slices.Contains(pinned, f.name) {
			continue
		}
		if f.apply(e, new(t.clone())) {
			differing = append(differing, f.name)
		}
		f.unset(e)
	}
	return differing
}

// leavePlaybook makes a playbook's task the model's own if the edit gives it another mode.
// It is other work then: a reproduction that became a fix must not be expected to fail the check.
func (t *Task) leavePlaybook(e Edit) {
	if t.Origin != FromPlaybook || e.Mode == nil || *e.Mode == t.Mode {
		return
	}
	if !t.IsEdited("description") {
		t.Description = ""
	}
	t.Origin, t.Key = FromAgent, ""
}

func (t *Task) setSteps(steps []Step) {
	t.Steps = steps
	t.markEdited(stepsField)
}

// sortTasks puts the tasks with the given ids first, in that order.
func (p *Plan) sortTasks(ids []string) {
	fromEnd := make(map[string]int, len(ids))
	for i, id := range ids {
		fromEnd[id] = len(ids) - i
	}
	slices.SortStableFunc(p.Tasks, func(a, b Task) int { return cmp.Compare(fromEnd[b.ID], fromEnd[a.ID]) })
}
