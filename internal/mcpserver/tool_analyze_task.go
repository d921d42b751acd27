package mcpserver

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/plan"
	"github.com/baton-action/baton/internal/window"
)

var analyzeTaskTool = tool{
	name:        "analyze_task",
	description: "Rate a task's kind, complexity (1-10) and modes, and suggest steps.",
	details:     "It plans as `baton plan` does. `context` is added to `suggestedApproach`.",
	effect:      reads,
	handler:     handle(analyzeTask),
}

type analyzeTaskInput struct {
	Task    string         `json:"task"`
	Context map[string]any `json:"context,omitempty" jsonschema:"Facts such as the framework"`
}

func analyzeTask(_ context.Context, s *orchestrate.Session, in analyzeTaskInput) (plan.Analysis, error) {
	analysis, err := s.Analyze(in.Task)
	if err != nil {
		return plan.Analysis{}, err
	}
	var facts []string
	for _, key := range slices.Sorted(maps.Keys(in.Context)) {
		value, isText := in.Context[key].(string)
		if !isText {
			value = window.JSON(in.Context[key])
		}
		facts = append(facts, key+": "+value)
	}
	if len(facts) > 0 {
		analysis.SuggestedApproach += "\n\nContext: " + strings.Join(facts, ", ")
	}
	return viewAnalysis(analysis), nil
}
