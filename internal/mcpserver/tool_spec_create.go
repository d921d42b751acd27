package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/spec"
)

var specCreateTool = tool{
	name:        "create",
	description: "Create a spec under the next number.",
	details:     "`path` is its folder, and `file` its README. Planning a `fromPlan` spec gives back the same tasks, statuses and dependencies.",
	effect:      adds,
	handler:     handle(specCreate),
}

type specCreateInput struct {
	Name        string   `json:"name" jsonschema:"such as rate-limits"`
	Title       string   `json:"title,omitempty"`
	Description string   `json:"description,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Priority    string   `json:"priority,omitempty" enum:"low,medium,high,critical"`
	Assignee    string   `json:"assignee,omitempty"`
	Template    string   `json:"template,omitempty"`
	FromPlan    bool     `json:"fromPlan,omitempty" jsonschema:"save the current plan as the spec"`
}

type specCreateOutput struct {
	specWriteOutput
	File string `json:"file"`
}

func specCreate(_ context.Context, s *orchestrate.Session, in specCreateInput) (out specCreateOutput, err error) {
	draft := spec.Draft{
		Name: in.Name, Title: in.Title, Description: in.Description,
		Tags: in.Tags, Priority: in.Priority, Assignee: in.Assignee, Template: in.Template,
	}
	if in.FromPlan {
		p, err := s.Plan()
		if err != nil {
			return out, err
		}
		draft.Plan = &p
	}
	err = editSpecs(s, func(e *spec.Editor) error {
		made, err := e.Create(draft)
		if err == nil {
			out = specCreateOutput{specWriteOutput{true, specText(made.Path), specText("Created " + made.File() + ".")}, specText(made.File())}
		}
		return err
	})
	return out, err
}
