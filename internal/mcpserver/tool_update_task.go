package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
)

var updateTaskTool = tool{
	name:        "update_task",
	description: "Edit or remove a task; lists are replaced. Finish one with status and summary.",
	details: "The edit is applied whole or refused whole. `branch` and `commit` are added to the task's. " +
		"Any status but `in-progress` brings a delegated task back, with its `tokensUsed` and `duration` (ms). " +
		"With `remove`, other fields are ignored, and what waited for the task now waits for what it waited for.",
	effect:  destroys,
	whole:   wholeTask,
	handler: handle(updateTask),
}

type updateTaskInput struct {
	TaskID  string       `json:"task_id"`
	Status  *plan.Status `json:"status,omitempty"`
	Summary *string      `json:"summary,omitempty" jsonschema:"What later tasks need to know, or why it is blocked"`
	Title   *string      `json:"title,omitempty"`
	taskFields
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
	Remove bool   `json:"remove,omitempty"`
}

type updateTaskOutput struct {
	taskView
	Removed bool `json:"removed,omitempty"`
}

func updateTask(_ context.Context, s *orchestrate.Session, in updateTaskInput) (updateTaskOutput, error) {
	if in.Remove {
		task, err := s.Remove(in.TaskID)
		return updateTaskOutput{viewTask(task), true}, err
	}
	e := in.edit(in.Title)
	e.Status, e.Summary = in.Status, in.Summary
	if in.Branch != "" {
		e.Branches = []string{in.Branch}
	}
	if in.Commit != "" {
		e.Commits = []string{in.Commit}
	}
	task, err := s.Update(in.TaskID, e)
	return updateTaskOutput{taskView: viewTask(task)}, err
}
