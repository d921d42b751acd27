package plan

import (
	"github.com/baton-action/baton/internal/lists"
)

// An Outline is the part of a run's [Changes] that says that the model wrote the plan.
type Outline struct {
	Overview
	// Order has the ids of all tasks in the run's copy.
	Order []string `json:"order,omitempty"`
	// Boxes are those that lost their task or step in this run.
	Boxes []Box `json:"boxes,omitempty"`
	// Rewrites is [Plan.Rewrites] as the run found it.
	Rewrites int `json:"rewrites,omitempty"`
}

// Outline returns nil unless the model wrote the plan in this run.
func (changes Changes) Outline() *Outline {
	if c := lists.Find(changes, func(c Change) bool { return c.Outline != nil }); c != nil {
		return c.Outline
	}
	return nil
}

// AdoptRewrite records, in a vetted copy of the agent's tasks, that the model wrote them
// in place of those of the base plan.
func (p *Plan) AdoptRewrite(base *Plan, overview Overview) {
	p.takeOver(overview)
	p.addBoxes(boxesWithoutTask(base, p))
}

// diffOutline returns nil unless the model wrote the later plan.
func diffOutline(base, after *Plan) *Outline {
	if after.Rewrites == base.Rewrites {
		return nil
	}
	o := Outline{Order: IDs(after.All()), Boxes: boxesWithoutTask(base, after), Rewrites: base.Rewrites}
	o.Approach, o.Constraints, o.Questions = after.Approach, append([]string{}, after.Constraints...), after.Analysis.Questions
	if after.Analysis.KindIsCertain {
		o.Kind = after.Analysis.Kind
	}
	return &o
}

// applyOutline makes the plan the model's, and removes the tasks that the model's replace.
// Those include what the rules, or another run that wrote the plan, have added meanwhile.
// A box that the model has not seen stays.
func (p *Plan) applyOutline(o *Outline, changes Changes) {
	isWritten, removals := map[string]bool{}, map[string]Change{}
	for _, id := range o.Order {
		isWritten[id] = true
	}
	for _, c := range changes {
		if c.Added {
			delete(isWritten, c.ID) // The plan may have given this id to another task.
		} else if c.Removed {
			removals[c.ID] = c
		}
	}
	replaced := lists.Filter(p.All(), func(t *Task) bool {
		removal, wasSeen := removals[t.ID]
		switch {
		case isWritten[t.ID] || t.staysIfLeftOut():
			return false
		case wasSeen:
			return t.Status != InProgress || removal.Base["status"] == digest(string(InProgress))
		case t.Regenerable():
			return !t.IsBox() && t.Status == Pending
		}
		return p.Rewrites != o.Rewrites && t.Status == Pending
	})
	p.removeLeftOut(IDs(replaced))
	p.LastID = p.lastIDToStore()
	p.takeOver(o.Overview)
	p.addBoxes(o.Boxes)
}

// yieldToPeople prepares a change of a run in which the model wrote the plan. Its values replace
// those that the rules have planned meanwhile, but none that a person set and none of a
// task that is finished by now.
func (c *Change) yieldToPeople(t *Task) {
	t.dropPinned(&c.Edit)
	base := map[Field]string{}
	for _, f := range fields {
		if value, known := c.Base[f.name]; known && !f.planned {
			base[f.name] = value
		}
		if f.planned && t.Status.Closed() {
			f.unset(&c.Edit)
			c.Steps = nil
		}
	}
	c.Base = base
	t.leavePlaybook(c.Edit)
}
