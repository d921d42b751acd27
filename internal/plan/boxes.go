package plan

import (
	"slices"

	"github.com/baton-action/baton/internal/lists"
)

// A Box is one of the author's checkboxes, or an item nested under one.
type Box struct {
	Text   string `json:"text"`
	Ticked bool   `json:"ticked,omitempty"`
}

// LeftOut returns the author's unticked boxes that the model's plan has neither
// as a task nor as a step, in the same or nearly the same words.
func (p *Plan) LeftOut() []string {
	unticked := lists.Filter(p.Boxes, func(b Box) bool { return !b.Ticked })
	if len(unticked) == 0 {
		return nil
	}
	var planned, leftOut []string
	for _, t := range p.All() {
		planned = append(append(planned, t.Title), StepTexts(t.Steps, "", "")...)
	}
	for j, i := range matchTexts(planned, boxTexts(unticked)) {
		if i < 0 {
			leftOut = append(leftOut, unticked[j].Text)
		}
	}
	return leftOut
}

// isBox reports whether the author listed the task as work to tick off: in the
// request, in a comment or in a task file.
func (t *Task) isBox() bool { return t.HasBox || t.CommentURL != "" || t.Imported != nil }

// nestedBoxes returns the task's steps, if they are the author's items under a box.
func (t *Task) nestedBoxes() []Box {
	if !t.isBox() || t.IsEdited(stepsField) {
		return nil
	}
	return lists.Map(t.Steps, func(s Step) Box { return Box{Text: s.Text, Ticked: s.Done} })
}

// rememberBoxes adds to [Plan.Boxes].
func (p *Plan) rememberBoxes(boxes ...Box) {
	p.Boxes = lists.UniqueBy(slices.Concat(p.Boxes, boxes), func(b Box) string { return b.Text })
}

func boxTexts(boxes []Box) []string { return lists.Map(boxes, func(b Box) string { return b.Text }) }

// matchTexts is [Match] for lines of text.
func matchTexts(old, fresh []string) []int {
	asTask := func(text string) Task { return Task{Title: text, Origin: FromRequest} }
	return Match(lists.Map(old, asTask), lists.Map(fresh, asTask))
}

// stepsField stands in [Task.Edited] once the model has written the task's steps.
// An [Edit] cannot set them.
const stepsField Field = "steps"
