package mcpserver

import (
	"context"
	"errors"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/spec"
)

var specUpdateTool = tool{
	name:        "update",
	description: "Set a spec's status, priority, tags or assignee.",
	details: "An empty `assignee` removes the key. Nothing else changes, except `updated_at`, `completed_at` and `transitions` where the spec keeps " +
		"them.",
	effect:  destroys,
	handler: handle(specUpdate),
}

type specUpdateInput struct {
	specPathInput
	Status   string    `json:"status,omitempty" enum:"draft,planned,in-progress,complete,archived"`
	Priority string    `json:"priority,omitempty" enum:"low,medium,high,critical"`
	Tags     *[]string `json:"tags,omitempty" jsonschema:"replaces the list"`
	Assignee *string   `json:"assignee,omitempty" empty:"clears"`
}

func specUpdate(_ context.Context, s *orchestrate.Session, in specUpdateInput) (out specWriteOutput, err error) {
	change := spec.Change{Status: in.Status, Priority: in.Priority, Tags: in.Tags, Assignee: in.Assignee}
	if change == (spec.Change{}) {
		return out, errors.New("nothing to update: give status, priority, tags or assignee")
	}
	err = editSpecs(s, func(e *spec.Editor) error {
		found, err := e.Find(in.SpecPath)
		if err != nil {
			return err
		}
		changed, err := e.Update(found, change)
		out = specWriteOutput{true, specText(found.Path), specText("Updated " + found.File() + ".")}
		if !changed {
			out.Message = specText(found.Name + " already has those values.")
		}
		return err
	})
	return out, err
}
