package mcpserver

import (
	"context"
	"fmt"
	"strings"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/sanitize"
)

var createFeatureSpecPrompt = prompt{
	name:        "create-feature-spec",
	description: "Write a spec for a new feature.",
	arguments: []promptArgument{
		{name: "featureName", description: "The feature's name.", required: true},
		{name: "description", description: "What it is for."},
	},
	text: createFeatureSpec,
}

func createFeatureSpec(_ context.Context, _ *orchestrate.Session, arguments map[string]string) (string, error) {
	text := fmt.Sprintf("Write a spec for the feature \"%s\".\n\n"+
		"1. Call search to see whether a spec covers it already. If one does, say so and stop.\n"+
		"2. Call create, and fill in the new file: the problem, the design, a checklist of the work, and how to test it.\n"+
		"3. Call validate on it, and correct what that finds.", specText(arguments["featureName"]))
	if description := strings.TrimSpace(sanitize.Clean(arguments["description"])); description != "" {
		text += "\n\nThe feature:\n" + description
	}
	return text, nil
}
