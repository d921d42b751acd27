package plan

import (
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// UpdateByPerson is [Plan.Update] for a person's edit. The fields that it sets are
// pinned, so that neither planning again nor [Plan.SetPlan] changes them or removes the task.
func (p *Plan) UpdateByPerson(id string, e Edit, now time.Time) (Task, error) {
	if t := p.Task(id); t != nil {
		t.Pinned = t.pinned()
	}
	if _, err := p.Update(id, e, now); err != nil {
		return Task{}, err
	}
	t := p.Task(id)
	for _, f := range fields {
		if f.isSet(&e) && (f.planned || f.name == "notes") {
			t.Pinned = lists.Unique(append(t.Pinned, f.name))
		}
		if f.isSet(&e) && f.planned {
			t.markEdited(f.name)
		}
	}
	return t.clone(), nil
}

// SetByPerson lists the task's fields that a person set, which include the title
// of a task that a person added.
func (t *Task) SetByPerson() []Field {
	if t.Origin == FromPerson {
		return lists.Unique(append(t.pinned(), "title"))
	}
	return t.pinned()
}

// pinned returns a copy of [Task.Pinned]. Plans from before that field have no pins. The
// mode was then all that a person could set, so a mode that is the only edit counts as pinned.
func (t *Task) pinned() []Field {
	if t.Origin != FromAgent && slices.Equal(t.Edited, []Field{"mode"}) {
		return lists.Unique(append(slices.Clone(t.Pinned), "mode"))
	}
	return slices.Clone(t.Pinned)
}

func (t *Task) markEdited(names ...Field) { t.Edited = lists.Unique(slices.Concat(t.Edited, names)) }
