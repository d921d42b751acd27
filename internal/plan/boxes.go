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
// in a task's title nor in a step.
func (p *Plan) LeftOut() []string {
	unticked := lists.Filter(p.Boxes, func(b Box) bool { return !b.Ticked })
	if len(unticked) == 0 {
		return nil
	}
	var planned []phrase
	for _, t := range p.All() {
		planned = append(planned, lists.Map(append(StepTexts(t.Steps, "", ""), t.Title), newPhrase)...)
	}
	var leftOut []string
	for _, box := range unticked {
		if !slices.ContainsFunc(planned, newPhrase(box.Text).isSaidBy) && !p.isRemovedByPerson(box.Text) {
			leftOut = append(leftOut, box.Text)
		}
	}
	return leftOut
}

// A phrase is a title, a step or a box, with the stems of its words.
type phrase struct {
	text  string
	stems []string
}

func newPhrase(text string) phrase { return phrase{text, stemsOf(text)} }

// isSaidBy reports whether the other phrase has all the words of this one in their
// order, or is the same but for a few words.
func (ph phrase) isSaidBy(other phrase) bool {
	if len(ph.stems) == 0 {
		return ph.text == other.text
	}
	return isSubsequence(ph.stems, other.stems) || addedSimilarity(&Task{}, &Task{}, other.stems, ph.stems) > 0
}

// stepsField stands in [Task.Edited] once the model has written the task's steps.
// An [Edit] cannot set them.
const stepsField Field = "steps"

// IsBox reports whether the author listed the task as work to tick off: in the
// request, in a comment or in a task file.
func (t *Task) IsBox() bool { return t.HasBox || t.CommentURL != "" || t.Imported != nil }

// MarkBoxes sets [Task.HasBox] from a draft of the same text, for a plan from before that field.
func (p *Plan) MarkBoxes(draft *Plan) {
	for j, i := range Match(p.Tasks, draft.Tasks) {
		if i >= 0 {
			p.Tasks[i].HasBox = draft.Tasks[j].HasBox
		}
	}
}

// joinsBoxes reports whether the task stands for several boxes, which are its steps.
func (t *Task) joinsBoxes() bool { return t.HasBox && !t.Matchable() && t.Imported == nil }

// box returns the task's box in the author's words.
func (t *Task) box() Box {
	if t.Quote != "" && !t.CanRegenerate("title") {
		return Box{Text: t.Quote, Ticked: t.Status.Closed()}
	}
	return Box{Text: t.Title, Ticked: t.Status.Closed()}
}

// boxesWithoutTask returns the boxes of the earlier plan that have no task or step of
// their own once the model has rewritten it.
func boxesWithoutTask(earlier, rewritten *Plan) []Box {
	var boxes []Box
	remaining := rewritten.Graph().byID
	for _, t := range lists.Filter(earlier.All(), (*Task).IsBox) {
		kept := remaining[t.ID]
		if kept == nil && !t.joinsBoxes() {
			boxes = append(boxes, t.box())
		}
		if !t.IsEdited(stepsField) && (kept == nil || kept.IsEdited(stepsField)) {
			boxes = append(boxes, lists.Map(t.Steps, Step.box)...)
		}
	}
	return boxes
}

func (s Step) box() Box { return Box{Text: s.Text, Ticked: s.Done} }

func (p *Plan) addBoxes(boxes []Box) {
	p.Boxes = lists.UniqueBy(slices.Concat(p.Boxes, boxes), func(b Box) string { return b.Text })
}
