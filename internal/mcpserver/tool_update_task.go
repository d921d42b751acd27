package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
)

var updateTaskTool = tool{
	name:        "update_task",
	description: "Edit, block, skip or remove a task; lists are replaced.",
	details: "The edit is applied or refused whole. `branch` and `commit` are appended. Any status but `in-progress` ends a delegation and records " +
		"`tokensUsed` and `duration` (ms). With a check, `complete` works like `finish_task`, and `skipped` needs a `summary`. In a run, `next` " +
		"is the new brief if the current tasks changed. `note` says what became of an abandoned task's changes. `remove` ignores other fields, " +
		"and passes the task's dependencies to its dependents.",
	effect:  destroys,
	whole:   wholeTask,
	handler: handle(updateTask),
}

type updateTaskInput struct {
	TaskID  string       `json:"task_id" id:"task"`
	Status  *plan.Status `json:"status,omitempty"`
	Summary *string      `json:"summary,omitempty" jsonschema:"The result, reason or question" empty:"clears"`
	Title   *string      `json:"title,omitempty"`
	taskFields
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
	Remove bool   `json:"remove,omitempty"`
}

type updateTaskOutput struct {
	taskView
	Removed bool   `json:"removed,omitempty"`
	Note    string `json:"note,omitempty"`
	Next    string `json:"next,omitempty"`
}

func updateTask(ctx context.Context, s *orchestrate.Session, in updateTaskInput) (updateTaskOutput, error) {
	edited, err := in.apply(s)
	if err != nil {
		return updateTaskOutput{}, err
	}
	next, err := s.HandOut(ctx)
	return updateTaskOutput{taskViewer(s)(edited.Task), in.Remove, edited.Note, next}, err
}

func (in updateTaskInput) apply(s *orchestrate.Session) (orchestrate.Edited, error) {
	if in.Remove {
		return s.Remove(in.TaskID)
	}
	e := in.edit(in.Title)
	e.Status, e.Summary = in.Status, in.Summary
	if in.Branch != "" {
		e.Branches = []string{in.Branch}
	}
	if in.Commit != "" {
		e.Commits = []string{in.Commit}
	}
	return s.Update(in.TaskID, e)
}
