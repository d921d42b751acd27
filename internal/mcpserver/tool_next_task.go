package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
)

var nextTaskTool = tool{
	name:        "next_task",
	description: "Get the next ready task. claim marks it in progress.",
	details: "It waits for nothing and shares no file with a task in progress. If `task` is null, `reason` says why. `interrupted` lists tasks whose " +
		"server died, which `boomerang` resumes.",
	effect:  adds,
	whole:   wholeTask,
	handler: handle(nextTask),
}

type nextTaskInput struct {
	Claim bool `json:"claim,omitempty"`
}

type nextTaskOutput struct {
	Task        *taskView `json:"task"`
	Reason      string    `json:"reason,omitempty"`
	Interrupted []string  `json:"interrupted,omitempty"`
}

func nextTask(_ context.Context, s *orchestrate.Session, in nextTaskInput) (nextTaskOutput, error) {
	offer, err := s.Next(in.Claim)
	out := nextTaskOutput{Reason: offer.Reason, Interrupted: offer.Interrupted}
	if offer.Task != nil {
		out.Task = new(taskViewer(s)(*offer.Task))
	}
	return out, err
}
