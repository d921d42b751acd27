package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/gate"
	"github.com/baton-action/baton/internal/orchestrate"
)

var finishTaskTool = tool{
	name:        "finish_task",
	description: "Run the check, commit, push, complete the tasks and get the next brief. Name every task whose work is done.",
	details: "If [it refuses](runs.md#the-check), `finished` is empty and `reason` says what to do. `check.output` is the end of a failure. Each of " +
		"the `findings` becomes a task.",
	effect:  adds,
	whole:   wholeTask,
	handler: handle(finishTask),
}

type finishTaskInput struct {
	TaskIDs  []string `json:"task_ids" id:"task"`
	Summary  string   `json:"summary"`
	Findings []string `json:"findings,omitempty" jsonschema:"For a review"`
}

type finishTaskOutput struct {
	Finished []string     `json:"finished"`
	Reason   string       `json:"reason,omitempty"`
	Check    *gate.Result `json:"check,omitempty"`
	Commit   string       `json:"commit,omitempty"`
	Next     string       `json:"next,omitempty"`
}

func finishTask(ctx context.Context, s *orchestrate.Session, in finishTaskInput) (finishTaskOutput, error) {
	out, err := s.Finish(ctx, in.TaskIDs, in.Summary, in.Findings)
	return finishTaskOutput{append([]string{}, out.Finished...), out.Reason, out.Check, out.Commit, out.Next}, err
}
