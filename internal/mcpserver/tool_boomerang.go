package mcpserver

import (
	"context"
	"time"

	"github.com/baton-action/baton/internal/orchestrate"
)

var boomerangTool = tool{
	name:        "boomerang",
	description: "Claim a task for a mode and get its brief. Give that to `agent` or do it, then call finish_task.",
	details: "Text that matches no open task becomes a new one. An unknown id is refused, and an interrupted task resumed. `tokensUsed` and " +
		"`duration` (ms) are the brief's.",
	effect:  adds,
	handler: handle(boomerang),
}

type boomerangInput struct {
	Task          string `json:"task" jsonschema:"A task id, or text for a new task" id:"task-or-text"`
	TargetMode    string `json:"targetMode" jsonschema:"Mode slug, usually the task's own"`
	ReturnContext bool   `json:"returnContext,omitempty" jsonschema:"Return to the current mode when the task ends"`
}

type boomerangOutput struct {
	Status     string `json:"status" enum:"delegated"`
	TaskID     string `json:"task_id"`
	Mode       string `json:"mode"`
	Agent      string `json:"agent"`
	Result     string `json:"result"`
	TokensUsed int    `json:"tokensUsed"`
	Duration   int64  `json:"duration"`
}

func boomerang(ctx context.Context, s *orchestrate.Session, in boomerangInput) (boomerangOutput, error) {
	start := time.Now()
	out, err := s.Delegate(ctx, in.Task, in.TargetMode, in.ReturnContext)
	return boomerangOutput{
		Status: "delegated", TaskID: out.Task, Mode: out.Mode, Agent: out.Agent,
		Result: out.Brief, TokensUsed: out.Tokens, Duration: max(1, time.Since(start).Milliseconds()),
	}, err
}
