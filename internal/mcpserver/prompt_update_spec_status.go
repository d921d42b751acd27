package mcpserver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/spec"
)

var updateSpecStatusPrompt = prompt{
	name:        "update-spec-status",
	description: "Move a spec to another status.",
	arguments: []promptArgument{
		{name: "specPath", description: "The spec's number, name or folder.", required: true},
		{name: "newStatus", description: "draft, planned, in-progress, complete or archived.", required: true},
	},
	text: updateSpecStatus,
}

func updateSpecStatus(_ context.Context, _ *orchestrate.Session, arguments map[string]string) (string, error) {
	status := enumValue(spec.Statuses(), strings.TrimSpace(arguments["newStatus"]))
	if !slices.Contains(spec.Statuses(), status) {
		return "", fmt.Errorf("unknown status %.40q: use one of %s", status, strings.Join(spec.Statuses(), ", "))
	}
	how := "update"
	if status == spec.Archived {
		how = "archive"
	}
	return fmt.Sprintf("Set the status of the spec \"%s\" to %s.\n\n"+
		"1. Call %s to do so.\n"+
		"2. Call deps, and say whether it still waits for another spec, and which specs depend on it.", specText(arguments["specPath"]), status, how), nil
}
