package mcpserver

import (
	"context"
	"strings"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/sanitize"
	"github.com/baton-action/baton/internal/shorten"
)

var setPlanTool = tool{
	name:        "set_plan",
	description: "Replace all open tasks. An id of the plan keeps that task; any other id names a new one, for dependencies.",
	details: "[The plan](runs.md#refine) is taken or refused whole. `note` names what stays (finished tasks and what people set) and the author's " +
		"unticked boxes that were left out.",
	effect:  destroys,
	whole:   "list_tasks pages through the plan.",
	handler: handle(setPlan),
}

type setPlanInput struct {
	Tasks       []writtenTask `json:"tasks"`
	Kind        plan.Kind     `json:"kind,omitempty" enum:"bug,feature,question,docs,refactor,chore"`
	Approach    string        `json:"approach,omitempty"`
	Constraints []string      `json:"constraints,omitempty"`
	Questions   []string      `json:"questions,omitempty"`
}

type writtenTask struct {
	ID           string    `json:"id,omitempty" id:"plain"`
	Title        string    `json:"title"`
	Mode         string    `json:"mode" jsonschema:"As code, test, docs or ask"`
	Description  *string   `json:"description,omitempty" empty:"clears"`
	Dependencies *[]string `json:"dependencies,omitempty" id:"plain"`
	Files        *[]string `json:"files,omitempty"`
	Steps        []string  `json:"steps,omitempty"`
	Acceptance   *[]string `json:"acceptance,omitempty"`
}

type setPlanOutput struct {
	Tasks []taskView `json:"tasks"`
	Note  string     `json:"note,omitempty"`
	Next  string     `json:"next,omitempty"`
}

func setPlan(ctx context.Context, s *orchestrate.Session, in setPlanInput) (setPlanOutput, error) {
	current, err := s.Plan()
	if err != nil {
		return setPlanOutput{}, err
	}
	for i := range in.Tasks {
		in.Tasks[i].usePlanIDs(&current)
	}
	overview := plan.Overview{Kind: in.Kind, Approach: in.Approach, Constraints: in.Constraints, Questions: in.Questions}
	written, err := s.SetPlan(ctx, overview, lists.Map(in.Tasks, func(t writtenTask) plan.WrittenTask {
		return plan.WrittenTask{ID: t.ID, Steps: t.Steps, Edit: plan.Edit{
			Title: &t.Title, Mode: &t.Mode, Description: t.Description, Dependencies: t.Dependencies, Files: t.Files, Acceptance: t.Acceptance,
		}}
	}))
	if err != nil {
		return setPlanOutput{}, err
	}
	return setPlanOutput{Tasks: lists.Map(written.Plan.Tasks, summarize), Note: setPlanNote(written), Next: written.Next}, nil
}

// usePlanIDs spells an id such as "T001" as the plan does. A bare number stays, because models
// number their new tasks from 1.
func (t *writtenTask) usePlanIDs(p *plan.Plan) {
	respell := func(name string) string {
		if task := p.Lookup(name); task != nil && strings.HasPrefix(strings.ToUpper(name), "T0") {
			return task.ID
		}
		return name
	}
	if t.ID = respell(t.ID); t.Dependencies != nil {
		t.Dependencies = new(lists.Map(*t.Dependencies, respell))
	}
}

// setPlanNote tells the model where the saved plan differs from the one that it wrote.
func setPlanNote(written orchestrate.NewPlan) string {
	const maxNamed, maxBoxChars = 20, 200
	var sentences []string
	if len(written.Kept) > 0 {
		sentences = append(sentences, "These tasks stay, because a person set them or they have work: "+shorten.List(written.Kept, maxNamed)+".")
	}
	if len(written.Refused) > 0 {
		sentences = append(sentences, "These stay as a person set them: "+shorten.List(written.Refused, maxNamed)+".")
	}
	boxes := lists.Map(written.Plan.LeftOut(), func(text string) string { return `"` + shorten.ToChars(sanitize.Clean(text), maxBoxChars) + `"` })
	if len(boxes) > 0 {
		sentences = append(sentences, "You left out these unticked boxes of the author's, and the plan comment will say so: "+shorten.List(boxes, maxNamed)+
			". If that was not meant, call set_plan again with each one's words as a task's title or as a step.")
	}
	return strings.Join(sentences, " ")
}
