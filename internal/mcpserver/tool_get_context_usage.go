package mcpserver

import (
	"context"

	"github.com/baton-action/baton/internal/orchestrate"
)

var getContextUsageTool = tool{
	name:        "get_context_usage",
	description: "Tokens in Baton's window and, under agent, in your context.",
	details:     "`agent` needs Baton's hooks and a readable Claude Code transcript, and lags by up to a turn.",
	effect:      reads,
	handler:     handle(getContextUsage),
}

type getContextUsageOutput struct {
	orchestrate.Usage
	Agent *orchestrate.Usage `json:"agent,omitempty"`
}

func getContextUsage(_ context.Context, s *orchestrate.Session, _ struct{}) (getContextUsageOutput, error) {
	ours, model, err := s.Usage()
	return getContextUsageOutput{ours, model}, err
}
