package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
)

var getTaskTool = tool{
	name:        "get_task",
	description: "Get a task in full.",
	details:     "Empty fields are omitted, except `dependencies`.",
	effect:      reads,
	whole:       wholeTask,
	handler:     handle(getTask),
}

type getTaskInput struct {
	TaskID string `json:"task_id" id:"task"`
}

func getTask(_ context.Context, s *orchestrate.Session, in getTaskInput) (taskView, error) {
	task, err := s.Task(in.TaskID)
	return taskViewer(s)(task), err
}
