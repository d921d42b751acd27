package mcpserver

import (
	"context"
	"fmt"

	"github.com/baton-action/baton/internal/orchestrate"
)

var findRelatedSpecsPrompt = prompt{
	name:        "find-related-specs",
	description: "Find the specs on a topic, and how they depend on each other.",
	arguments:   []promptArgument{{name: "topic", description: "What to look for.", required: true}},
	text:        findRelatedSpecs,
}

func findRelatedSpecs(_ context.Context, _ *orchestrate.Session, arguments map[string]string) (string, error) {
	return fmt.Sprintf("Find the specs that relate to \"%s\".\n\n"+
		"1. Call search. Every word has to match, so try fewer or other words if it finds little.\n"+
		"2. Call deps on the best results.\n"+
		"3. List each related spec with its status and one line on how it relates.", specText(arguments["topic"])), nil
}
