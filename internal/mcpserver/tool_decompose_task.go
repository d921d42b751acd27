package mcpserver

import (
	"context"
	"errors"
	"fmt"

	"github.com/baton-action/baton/internal/orchestrate"
)

var decomposeTaskTool = tool{
	name:        "decompose_task",
	description: "Break a task into ordered subtasks. save adds them to the plan.",
	details: "It plans and warns as `baton plan` does, so `maxSubtasks` never shortens a task file. Saved tasks get the next ids, and by default the " +
		"mode `code`. The first text saved to an empty plan becomes its request.",
	effect:  adds,
	whole:   wholeTask,
	handler: handle(decomposeTask),
}

type decomposeTaskInput struct {
	Task            string `json:"task"`
	MaxSubtasks     int    `json:"maxSubtasks,omitempty" min:"1" jsonschema:"Default 10"`
	AutoAssignModes *bool  `json:"autoAssignModes,omitempty" jsonschema:"Default true"`
	Save            bool   `json:"save,omitempty"`
	Offset          int    `json:"offset,omitempty" min:"0"`
}

type decomposeTaskOutput struct {
	Subtasks []taskView `json:"subtasks"`
	Warnings []string   `json:"warnings,omitempty"`
	paging
}

func decomposeTask(ctx context.Context, s *orchestrate.Session, in decomposeTaskInput) (out decomposeTaskOutput, err error) {
	if in.Save && in.Offset > 0 {
		return out, errors.New("save would add the tasks a second time: page through saved tasks with list_tasks")
	}
	p, err := s.Decompose(ctx, in.Task, in.MaxSubtasks)
	if err != nil {
		return out, err
	}
	if in.AutoAssignModes != nil && !*in.AutoAssignModes {
		for i := range p.Tasks {
			p.Tasks[i].Mode = ""
		}
	}
	if in.Save {
		if p.Tasks, err = s.AddPlan(p, in.Task); err != nil {
			return out, err
		}
	}
	out.Warnings = cleanAll(p.Warnings)
	out.Subtasks, out.paging = page(out, p.Tasks, in.Offset, 0, taskViewer(s))
	if in.Save && out.NextOffset > 0 {
		out.paging = paging{Note: fmt.Sprintf("All %d were saved, and this page has %d. list_tasks has the rest.", len(p.Tasks), len(out.Subtasks))}
	}
	return out, nil
}
