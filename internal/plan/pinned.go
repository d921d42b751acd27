package plan

import (
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/shorten"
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

// MaxRemovedTitles bounds [Plan.RemovedTitles].
const MaxRemovedTitles = 30

// RemoveByPerson is [Plan.Remove] for a person's removal, which [Plan.SetPlan] does not undo.
func (p *Plan) RemoveByPerson(id string) error {
	gone, err := p.Remove(id)
	if err != nil {
		return err
	}
	titles := lists.Map([]string{gone.box().Text, gone.Title}, func(title string) string { return shorten.ToChars(title, MaxLineChars) })
	titles = lists.MoveToEnd(p.RemovedTitles, lists.Unique(titles))
	p.RemovedTitles = titles[max(0, len(titles)-MaxRemovedTitles):]
	return nil
}

// isRemovedByPerson reports whether a person removed a task with this title, but for articles,
// endings and synonyms. One more word can make it other work, as in "Add export tests".
func (p *Plan) isRemovedByPerson(title string) bool {
	stems := stemsOf(title)
	return slices.ContainsFunc(p.RemovedTitles, func(removed string) bool {
		return removed == title || len(stems) > 0 && slices.Equal(stemsOf(removed), stems)
	})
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
