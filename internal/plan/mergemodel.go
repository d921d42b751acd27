package plan

import (
	"slices"
	"time"

	"github.com/baton-action/baton/internal/lists"
)

// mergeIntoModelPlan is [Merge] for a plan that the model wrote. That plan keeps its overview,
// its tasks and their order. Of the draft's tasks, only the author's new boxes are added, and
// a pull request's new review threads and failed checks.
// The draft must not join boxes into one task.
func mergeIntoModelPlan(old, draft *Plan, now time.Time) (Plan, Revision) {
	m := modelMerge{plan: old.Clone(), knownBoxes: old.Boxes, ids: map[string]string{}}
	p := &m.plan
	p.Title, p.Language, p.Analysis.Complexity, p.Analysis.Reasons = draft.Title, draft.Language, draft.Analysis.Complexity, draft.Analysis.Reasons
	p.Files, p.Places, p.Related, p.Specs, p.Warnings, p.Boxes = draft.Files, draft.Places, draft.Related, draft.Specs, nil, nil

	matched := make([]bool, len(old.Tasks))
	var withoutTask []Task
	for j, i := range Match(old.Tasks, draft.Tasks) {
		switch fresh := &draft.Tasks[j]; {
		case i >= 0 && (fresh.IsBox() || old.Tasks[i].Regenerable()):
			matched[i] = true
			m.follow(&p.Tasks[i], fresh)
		case fresh.IsBox():
			withoutTask = append(withoutTask, *fresh)
		case fresh.IsFeedback():
			fresh.Dependencies = []string{}
			m.add(*fresh, now)
		}
	}
	for i, t := range p.All()[:len(matched)] {
		if !matched[i] {
			t.loseAsk(&m.revision)
		}
	}
	m.addBoxes(withoutTask, now)
	m.followTicksInSteps()
	for _, id := range m.revision.Removed {
		p.drop(id)
	}
	p.LastID = p.lastIDToStore()
	return m.plan, m.revision
}

type modelMerge struct {
	plan     Plan
	revision Revision
	// knownBoxes are the boxes that had no task of their own before.
	knownBoxes []Box
	// ids maps the ids of the draft to those of the plan.
	ids map[string]string
}

// follow updates a task from the ask that it stands for. If the model wrote its steps,
// only the author's new items are added to them.
func (m *modelMerge) follow(t, fresh *Task) {
	m.ids[fresh.ID] = t.ID
	ask := fresh.clone()
	ask.Dependencies = t.Dependencies
	if t.IsEdited(stepsField) && fresh.IsBox() {
		for j, i := range m.matchKnown(lists.Map(fresh.Steps, func(s Step) Task { return Task{Title: s.Text} })) {
			step := fresh.Steps[j]
			isStep := slices.ContainsFunc(t.Steps, func(s Step) bool { return newPhrase(step.Text).isSaidBy(newPhrase(s.Text)) })
			if i < 0 && !isStep {
				t.Steps = append(t.Steps, step)
			}
			m.plan.addBoxes([]Box{step.box()})
		}
	}
	*t = revise(t, &ask, &m.revision)
}

// addBoxes adds a task for each of the boxes that the model has not seen. The others
// stay in [Plan.Boxes], with the items under them.
func (m *modelMerge) addBoxes(boxes []Task, now time.Time) {
	p, firstNew := &m.plan, len(m.plan.Tasks)
	for j, i := range m.matchKnown(boxes) {
		t := boxes[j]
		if i >= 0 {
			p.addBoxes(append([]Box{t.box()}, lists.Map(t.Steps, Step.box)...))
			continue
		}
		m.add(t, now)
	}
	for _, t := range p.All()[firstNew:] {
		ids := lists.Map(t.Dependencies, func(id string) string { return m.ids[id] })
		t.Dependencies = lists.Filter(ids, func(id string) bool { return id != "" })
	}
}

// add appends a task of the draft under the next id.
func (m *modelMerge) add(t Task, now time.Time) {
	m.ids[t.ID] = ID(m.plan.highestID() + 1)
	t.ID = m.ids[t.ID]
	t.enterPlan(now, &m.revision)
	m.plan.Tasks = append(m.plan.Tasks, t)
}

// matchKnown returns for each ask its index in knownBoxes, or -1. An ask whose text is
// listed twice is known both times.
func (m *modelMerge) matchKnown(asks []Task) []int {
	known := lists.Map(m.knownBoxes, func(b Box) Task { return Task{Title: b.Text, Quote: b.Text, Origin: FromRequest} })
	pair := Match(known, lists.Map(asks, func(t Task) Task { return Task{Title: t.Title, Quote: t.Quote} }))
	for j, i := range pair {
		if i < 0 {
			pair[j] = slices.IndexFunc(m.knownBoxes, func(b Box) bool { return b.Text == asks[j].Title })
		}
	}
	return pair
}

// followTicksInSteps ticks or unticks the steps that stand for a box whose tick has changed.
func (m *modelMerge) followTicksInSteps() {
	for _, box := range m.plan.Boxes {
		if !slices.Contains(m.knownBoxes, Box{Text: box.Text, Ticked: !box.Ticked}) {
			continue
		}
		words := newPhrase(box.Text)
		for _, t := range m.plan.All() {
			for i, step := range t.Steps {
				if t.IsEdited(stepsField) && words.isSaidBy(newPhrase(step.Text)) {
					t.Steps[i].Done = box.Ticked
				}
			}
		}
	}
}
