package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
)

var createTaskTool = tool{
	name:        "create_task",
	description: "Add a task to the plan.",
	details:     "Baton chooses a missing `mode` by the title, and searches for missing `files`. In a run with no work left, `next` is its brief.",
	effect:      adds,
	whole:       wholeTask,
	handler:     handle(createTask),
}

type createTaskInput struct {
	Title string `json:"title"`
	taskFields
}

type createTaskOutput struct {
	taskView
	Next string `json:"next,omitempty"`
}

// taskFields are what both create_task and update_task can set.
type taskFields struct {
	Description        *string   `json:"description,omitempty" empty:"clears"`
	Mode               *string   `json:"mode,omitempty" jsonschema:"Mode slug"`
	Dependencies       *[]string `json:"dependencies,omitempty" jsonschema:"Task ids" id:"task"`
	Files              *[]string `json:"files,omitempty" jsonschema:"Repository paths"`
	Acceptance         *[]string `json:"acceptance,omitempty"`
	Notes              *string   `json:"notes,omitempty" empty:"clears"`
	PlanningReferences *[]string `json:"planning_references,omitempty"`
}

func (f taskFields) edit(title *string) plan.Edit {
	return plan.Edit{
		Title: title, Description: f.Description, Mode: f.Mode, Dependencies: f.Dependencies,
		Files: f.Files, Acceptance: f.Acceptance, Notes: f.Notes, PlanningReferences: f.PlanningReferences,
	}
}

func createTask(ctx context.Context, s *orchestrate.Session, in createTaskInput) (createTaskOutput, error) {
	task, err := s.Create(ctx, in.edit(&in.Title))
	if err != nil {
		return createTaskOutput{}, err
	}
	next, err := s.HandOut(ctx)
	return createTaskOutput{taskViewer(s)(task), next}, err
}
