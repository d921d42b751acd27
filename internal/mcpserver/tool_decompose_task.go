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
	details: "Plans as `baton plan` does, so a task file keeps all its tasks whatever `maxSubtasks` is, and `warnings` are the plan's. " +
		"Saved tasks get the plan's next ids, " +
		"and the mode `code` if they have none. The first text saved to an empty plan becomes its request.",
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
	out.Subtasks, out.paging = page(out, p.Tasks, in.Offset, 0, viewTask)
	if in.Save && out.NextOffset > 0 {
		out.paging = paging{Note: fmt.Sprintf("All %d were saved, and this page has %d. list_tasks has the rest.", len(p.Tasks), len(out.Subtasks))}
	}
	return out, nil
}
